use opweave::prelude::*;

#[derive(Group)]
pub struct Shared {
    #[operand(I32)]
    x: Value,
}

#[derive(Op)]
#[op(name = "t.sum")]
pub struct Sum {
    #[group]
    shared: Shared,
    #[result(same_as = y)]
    result: Inferred,
}

pub fn user(op: SumRef<'_>) -> Id<Sum> {
    op.id()
}

fn main() {}
