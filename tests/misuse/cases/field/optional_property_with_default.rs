use opweave::prelude::*;

#[derive(Op)]
#[op(name = "t.op")]
pub struct Example {
    #[prop(default = 4)]
    a: Option<i64>,
}

fn main() {}
