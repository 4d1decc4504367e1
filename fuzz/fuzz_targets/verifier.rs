//! A changed case gives an error, or IR that reads back.
#![no_main]

use opweave::Ir;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let ctx = opweave_fuzz::context();
    if let Ok(ir) = Ir::parse(&ctx, &opweave_fuzz::mutated_case(&ctx, bytes)) {
        opweave_fuzz::check_round_trip(&ir);
    }
});
