use opweave::prelude::*;

#[derive(Op)]
#[op(name = "t.sum", format = "attr-dict (`:` type($result)^)?")]
pub struct Sum {
    #[result]
    result: Type,
}

pub fn user(op: SumRef<'_>) -> Id<Sum> {
    op.id()
}

fn main() {}
