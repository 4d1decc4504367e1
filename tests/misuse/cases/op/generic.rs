use opweave::prelude::*;

#[derive(Op)]
#[op(name = "t.sum")]
pub struct Sum<T> {
    #[attr]
    a: T,
}

pub fn user(op: SumRef<'_>) -> Location {
    op.location()
}

fn main() {}
