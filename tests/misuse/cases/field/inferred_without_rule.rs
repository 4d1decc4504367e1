use opweave::prelude::*;

#[derive(Op)]
#[op(name = "t.make", format = "attr-dict")]
pub struct Make {
    #[result]
    result: Inferred,
}

fn main() {}
