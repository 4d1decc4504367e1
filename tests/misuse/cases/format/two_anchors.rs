use opweave::prelude::*;

#[derive(Op)]
#[op(name = "t.sum", format = "(`with` $a^ `,` $b^)? attr-dict")]
pub struct Sum {
    #[operand(I32)]
    a: Option<Value>,
    #[operand(I32)]
    b: Option<Value>,
}

pub fn user(op: SumRef<'_>) -> Id<Sum> {
    op.id()
}

fn main() {}
