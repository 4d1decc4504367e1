use opweave::prelude::*;

#[derive(Op)]
#[op(name = "t.sum")]
pub struct Sum {
    #[operand]
    a: Valeu,
}

pub fn user(op: SumRef<'_>) -> Id<Sum> {
    op.id()
}

fn main() {}
