use opweave::prelude::*;

#[derive(Op)]
#[op(name = "t.sum", format = "qualified(`a`) attr-dict")]
pub struct Sum {
}

pub fn user(op: SumRef<'_>) -> Id<Sum> {
    op.id()
}

fn main() {}
