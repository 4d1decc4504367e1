use opweave::prelude::*;

fn same(_: &Context, ty: Type) -> Type {
    ty
}

#[derive(Op)]
#[op(name = "t.sum")]
pub struct Sum {
    #[operand(I32)]
    a: Value,
    #[result(from(a, same))]
    result: Inferred,
}

pub fn user(op: SumRef<'_>) -> Id<Sum> {
    op.id()
}

fn main() {}
