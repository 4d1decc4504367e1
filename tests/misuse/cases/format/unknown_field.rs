use opweave::prelude::*;

#[derive(Op)]
#[op(name = "t.sum", format = "$lsh attr-dict")]
pub struct Sum {
    #[operand(I32)]
    lhs: Value,
}

pub fn user(op: SumRef<'_>) -> Id<Sum> {
    op.id()
}

fn main() {}
