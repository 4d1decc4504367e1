use opweave::prelude::*;

#[derive(Pass, Default)]
#[pass(name = "unroll")]
pub struct Unroll {}

fn main() {}
