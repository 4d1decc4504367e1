//! What flang makes of the programs in `fortran/` passes through us, and still means the same to `fir-opt`.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

use opweave::prelude::*;
use opweave::testing::same_text;
use opweave_acc::{DeviceType, SpecializeDeviceType};
use opweave_tests::{llvm, run_with_input};

const GENERIC: &str = "--mlir-print-op-generic";
/// The ops that flang's lowering never builds.
const NOT_FROM_FLANG: [&str; 7] = [
    "acc.declare",
    "acc.firstprivate_map",
    "acc.get_extent",
    "acc.get_lowerbound",
    "acc.get_stride",
    "acc.get_upperbound",
    "acc.kernel_environment",
];

fn output(command: &mut Command, input: &str) -> Result<String, String> {
    let done = run_with_input(command, input);
    let [out, errors] = [done.stdout, done.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    if done.status.success() { Ok(out) } else { Err(errors) }
}

fn compile(program: &Path) -> String {
    let modules = tempfile::tempdir().unwrap();
    let flags = ["-fc1", "-fopenacc", "-emit-hlfir", "-mmlir", GENERIC, "-o", "-", "-module-dir"];
    output(llvm("flang").args(flags).arg(modules.path()).arg(program), "").unwrap()
}

/// The generic form according to `fir-opt`, without the empty lists that reading a clause adds.
fn meaning(text: &str) -> Result<String, String> {
    let mut text = output(llvm("fir-opt").arg(GENERIC), text)?;
    for empty in ["gang", "gangOperandsArgType", "gangOperandsDeviceType", "waitOnly"]
        .into_iter()
        .chain(["bindIdName", "bindIdNameDeviceType", "bindStrName", "bindStrNameDeviceType"])
        .map(|name| format!("{name} = []"))
        .chain(["gangOperandsSegments = array<i32>".into()])
    {
        text = text.replace(&format!("{empty}, "), "").replace(&format!(", {empty}"), "");
    }
    Ok(text)
}

fn generic(ir: &Ir<'_>) -> String {
    ir.to_text(PrintOptions { generic: true, ..PrintOptions::default() })
}

#[test]
#[ignore = "needs flang and fir-opt"]
fn flang_output_is_written_back_with_nothing_lost() {
    let ctx = opweave_tests::context();
    let mut unseen: BTreeSet<_> =
        ctx.ops().map(|op| op.name()).filter(|name| name.starts_with("acc.")).collect();
    for program in std::fs::read_dir("fortran").unwrap().map(|entry| entry.unwrap().path()) {
        println!("{}", program.display());
        let text = compile(&program);
        let mut ir = Ir::parse(&ctx, &text).unwrap_or_else(|errors| panic!("{errors}"));
        ir.root().walk().for_each(|op| _ = unseen.remove(op.schema().name()));
        let again = Ir::parse(&ctx, &ir.to_string()).unwrap_or_else(|errors| panic!("{errors}"));
        same_text(&meaning(&generic(&again)).unwrap(), &meaning(&text).unwrap()).unwrap();

        // `fir-opt` misreads some clauses for named devices, even its own text for them, but reads all default ones.
        let root = ir.root().id();
        SpecializeDeviceType { device_type: DeviceType::Nvidia }.run(&mut ir, root).unwrap();
        same_text(&meaning(&ir.to_string()).unwrap(), &meaning(&generic(&ir)).unwrap()).unwrap();
    }
    assert_eq!(Vec::from_iter(unseen), NOT_FROM_FLANG);
}
