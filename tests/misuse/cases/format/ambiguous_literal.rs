use opweave::prelude::*;

#[derive(Op)]
#[op(name = "t.sum", format = "$b (`,` $a^)? `,` $c attr-dict")]
pub struct Sum {
    #[operand(I32)]
    a: Option<Value>,
    #[operand(I32)]
    b: Value,
    #[operand(I32)]
    c: Value,
}

pub fn user(op: SumRef<'_>) -> Id<Sum> {
    op.id()
}

fn main() {}
