use opweave::prelude::*;

#[derive(Op)]
#[op(name = "t.sum", format = "params attr-dict")]
pub struct Sum {
    #[attr]
    a: i64,
}

pub fn user(op: SumRef<'_>) -> Id<Sum> {
    op.id()
}

fn main() {}
