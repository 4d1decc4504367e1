//! The cases in `tests/programs`. Each has a function `@kernel`, a line `// arg:` for each argument, and either a
//! line `// after:` for each memref or a line `// error:` with part of the message.

use std::fs;

use opweave::pass::OptionValue;
use opweave::prelude::*;
use opweave_acc::DeviceType;

use crate::{Shape, compile, context, device, with_shape};

fn check(file: &str, shapes: &[Option<Shape>]) {
    let (ctx, device, mut failures) = (context(), device(), Vec::new());
    for case in fs::read_to_string(format!("tests/programs/{file}.mlir")).unwrap().split("// -----") {
        let lines = |key| {
            case.lines()
                .filter_map(move |line| line.strip_prefix("// ")?.strip_prefix(key)?.strip_prefix(": "))
        };
        let attrs = |key| lines(key).map(|text| Attr::parse(&ctx, text).unwrap()).collect::<Vec<_>>();
        let device_type =
            lines("device").next().map_or(DeviceType::Star, |name| OptionValue::parse(name).unwrap());
        for &shape in shapes {
            let program = compile(&ctx, &with_shape(case, shape), device_type, &device);
            let got = match (program.run(&device, "kernel", &attrs("arg")), lines("error").next()) {
                (Ok(outcome), None) if outcome.memrefs == attrs("after") => continue,
                (Err(error), Some(expected)) if error.to_string().contains(expected) => continue,
                (Ok(outcome), _) => {
                    outcome.memrefs.iter().map(|&memref| format!("\n  {}", ctx.show(memref))).collect()
                }
                (Err(error), _) => error.to_string(),
            };
            failures.push(format!("{} with the shape {shape:?} gave {got}", lines("case").next().unwrap()));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

/// The default, one thread, only gangs, only lanes, and odd numbers of each.
const SHAPES: &[Option<Shape>] = &[None, Some([1, 1, 1]), Some([3, 1, 1]), Some([1, 1, 4]), Some([2, 3, 5])];

macro_rules! files {
    ($($name:ident: $file:literal, $shapes:expr;)*) => {$(
        #[test]
        #[ignore = "needs a Vulkan driver and spirv-val"]
        fn $name() {
            check($file, $shapes);
        }
    )*};
}

files! {
    common_kernels: "kernels", &[None];
    data_clauses: "data", &[None];
    sections_and_their_counts: "sections", &[None];
    memrefs_through_regions_and_calls: "aliases", &[None];
    failures_on_the_host: "failures", &[None];
    serial_code: "serial", &[None];
    atomics_in_any_shape: "any_shape/atomics", SHAPES;
    loops_in_any_shape: "any_shape/loops", SHAPES;
    private_values_and_reductions_in_any_shape: "any_shape/private", SHAPES;
    scalars_without_a_clause_in_any_shape: "any_shape/scalars", SHAPES;
    accesses_out_of_bounds_in_any_shape: "any_shape/out_of_bounds", SHAPES;
    vectors_in_any_shape: "any_shape/vectors", SHAPES;
}
