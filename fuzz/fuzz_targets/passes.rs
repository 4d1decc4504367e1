//! Passes keep a changed case valid, and what they leave reads back.
#![no_main]

use opweave::Ir;
use opweave::pass::Pipeline;

/// Each pipeline, and whether it may refuse valid IR.
const PIPELINES: &[(&str, bool)] = &[
    ("canonicalize", false),
    ("cse", false),
    ("inline,symbol-dce", false),
    ("func.func(canonicalize,cse)", false),
    ("annotate-shuffle-kinds", false),
    ("lower-vector-mask,canonicalize", true),
    ("acc-specialize-device-type{device-type=nvidia}", true),
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, bytes)) = bytes.split_first() else { return };
    let (ctx, (passes, may_refuse)) =
        (opweave_fuzz::context(), PIPELINES[usize::from(choice) % PIPELINES.len()]);
    let Ok(mut ir) = Ir::parse(&ctx, &opweave_fuzz::mutated_case(&ctx, bytes)) else { return };
    let pipeline = Pipeline::parse(&ctx, &format!("builtin.module({passes})")).unwrap().verify_each(false);
    match pipeline.run(&mut ir) {
        Ok(()) => {
            ir.verify().unwrap_or_else(|errors| panic!("{passes} left invalid IR: {errors}"));
            opweave_fuzz::check_round_trip(&ir);
        }
        Err(errors) => assert!(may_refuse, "{passes} failed: {errors}"),
    }
});
