use opweave::prelude::*;

#[derive(Op)]
#[op(name = "t.sum", format = "(`with` $a)? attr-dict")]
pub struct Sum {
    #[operand(I32)]
    a: Option<Value>,
}

pub fn user(op: SumRef<'_>) -> Id<Sum> {
    op.id()
}

fn main() {}
