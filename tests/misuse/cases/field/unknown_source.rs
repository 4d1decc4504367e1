use opweave::prelude::*;

#[derive(Op)]
#[op(name = "t.sum", format = "$lhs attr-dict")]
pub struct Sum {
    #[operand(I32)]
    lhs: Value,
    #[result(same_as = lsh)]
    result: Inferred,
}

pub fn user(op: SumRef<'_>) -> Id<Sum> {
    op.id()
}

fn main() {}
