use opweave::prelude::*;

#[derive(Op)]
#[op(name = "t.sum", format = "$a, $b attr-dict")]
pub struct Sum {
    #[operand(I32)]
    a: Value,
    #[operand(I32)]
    b: Value,
}

pub fn user(op: SumRef<'_>) -> Id<Sum> {
    op.id()
}

fn main() {}
