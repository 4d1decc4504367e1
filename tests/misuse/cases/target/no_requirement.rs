use opweave::prelude::*;

#[derive(Op)]
#[op(name = "t.add", requires = true)] // mistake
pub struct Add {}

#[derive(Op)]
#[op(name = "t.sub", requires = "simd")] // mistake
pub struct Sub {}

fn main() {}
