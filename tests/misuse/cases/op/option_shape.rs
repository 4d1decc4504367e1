use opweave::prelude::*;

#[derive(Op)]
#[op(name = "t.sum", traits = "pure")]
pub struct Sum {
}

pub fn user(op: SumRef<'_>) -> Id<Sum> {
    op.id()
}

fn main() {}
