use opweave::prelude::*;

#[derive(Op)]
#[op(name = "t.make")]
pub struct Make {
    #[result(Float)]
    result: Inferred,
}

fn main() {}
