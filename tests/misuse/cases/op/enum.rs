use opweave::prelude::*;

#[derive(Op)]
#[op(name = "t.sum")]
pub enum Sum {
    A,
}

pub fn user(op: SumRef<'_>) -> Location {
    op.location()
}

fn main() {}
