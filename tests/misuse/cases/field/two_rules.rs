use opweave::prelude::*;

#[derive(Op)]
#[op(name = "t.sum")]
pub struct Sum {
    #[operand(I32)]
    a: Value,
    #[result(same_as = a, from(a, bool_like))]
    result: Inferred,
}

pub fn user(op: SumRef<'_>) -> Id<Sum> {
    op.id()
}

fn main() {}
