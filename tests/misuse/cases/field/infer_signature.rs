use opweave::prelude::*;

fn any(_: SumRef<'_>) -> Type {
    Type::I1
}

#[derive(Op)]
#[op(name = "t.sum")]
pub struct Sum {
    #[result(infer = any)]
    result: Inferred,
}

pub fn user(op: SumRef<'_>) -> Id<Sum> {
    op.id()
}

fn main() {}
