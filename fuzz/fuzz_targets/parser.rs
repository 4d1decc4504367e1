//! Any bytes give an error, or IR that reads back.
#![no_main]

use opweave::prelude::*;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (ctx, source) = (opweave_fuzz::context(), Source::new("fuzz.mlir", bytes));
    match Ir::parse(&ctx, source) {
        Ok(ir) => opweave_fuzz::check_round_trip(&ir),
        Err(errors) => assert!(errors.render(source, false).contains("error: ")),
    }
});
