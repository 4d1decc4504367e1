use opweave::prelude::*;

impl Verify for SumRef<'_> {}

#[derive(Op)]
#[op(name = "t.sum")]
pub struct Sum {
    #[operand(I32)]
    a: Value,
}

pub fn user(op: SumRef<'_>) -> Id<Sum> {
    op.id()
}

fn main() {}
