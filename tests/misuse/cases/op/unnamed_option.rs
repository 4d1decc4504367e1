use opweave::prelude::*;

#[derive(Op)]
#[op(name = "t.sum", "pure")]
pub struct Sum {
}

pub fn user(op: SumRef<'_>) -> Id<Sum> {
    op.id()
}

fn main() {}
