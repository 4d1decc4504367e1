use opweave::prelude::*;

#[derive(Op)]
#[op(name = "t.sum", format = "attr-dict $body")]
pub struct Sum {
    #[region]
    body: Region,
}

pub fn user(op: SumRef<'_>) -> Id<Sum> {
    op.id()
}

fn main() {}
