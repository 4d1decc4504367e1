use opweave::prelude::*;

#[derive(Op)]
#[op(name = "t.sum", traits(terminator))]
pub struct Sum {
    #[successor(operands = a)]
    targets: Vec<Block>,
    #[operand]
    a: Vec<Value>,
}

pub fn user(op: SumRef<'_>) -> Id<Sum> {
    op.id()
}

fn main() {}
