use opweave::prelude::*;

#[derive(Op)]
#[op(name = "t.sum")]
pub struct Sum {}

pub fn user(op: OpRef<'_>) -> bool {
    op.cast::<Sum>().is_some()
}

fn main() {}
