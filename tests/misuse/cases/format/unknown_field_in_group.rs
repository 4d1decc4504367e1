use opweave::prelude::*;

#[derive(Group)]
pub struct Shared {
    #[operand(I32)]
    x: Value,
}

#[derive(Op)]
#[op(name = "t.sum", format = "$x $y attr-dict")]
pub struct Sum {
    #[group]
    shared: Shared,
}

pub fn user(op: SumRef<'_>) -> Id<Sum> {
    op.id()
}

fn main() {}
