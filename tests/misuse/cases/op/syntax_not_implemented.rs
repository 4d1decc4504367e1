use opweave::prelude::*;

#[derive(Op)]
#[op(name = "t.sum", syntax)]
pub struct Sum {
    #[operand(I32)]
    a: Value,
}

pub fn user(op: SumRef<'_>) -> Id<Sum> {
    op.id()
}

fn main() {}
