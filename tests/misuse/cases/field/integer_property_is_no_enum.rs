use opweave::prelude::*;

#[derive(Op)]
#[op(name = "t.op")]
pub struct Example {
    #[prop(integer = 32)]
    a: i64,
}

fn main() {}
