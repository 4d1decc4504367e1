use opweave::prelude::*;

fn is_good(_: OpRef<'_>) -> bool {
    true
}

#[derive(Op)]
#[op(name = "t.sum", checks(is_good))]
pub struct Sum {
    #[operand(I32)]
    a: Value,
}

pub fn user(op: SumRef<'_>) -> Id<Sum> {
    op.id()
}

fn main() {}
