use opweave::prelude::*;

#[derive(Op)]
#[op(name = "t.sum", format = "$a `,` $a attr-dict")]
pub struct Sum {
    #[operand(I32)]
    a: Value,
}

pub fn user(op: SumRef<'_>) -> Id<Sum> {
    op.id()
}

fn main() {}
