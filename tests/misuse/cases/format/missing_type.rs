use opweave::prelude::*;

#[derive(Op)]
#[op(name = "t.sum", format = "$a `,` $b attr-dict")]
pub struct Sum {
    #[operand(Float)]
    a: Value,
    #[operand(same_as = a)]
    b: Value,
    #[result(same_as = a)]
    result: Inferred,
}

pub fn user(op: SumRef<'_>) -> Id<Sum> {
    op.id()
}

fn main() {}
