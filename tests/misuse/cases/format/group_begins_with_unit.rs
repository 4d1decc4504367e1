use opweave::prelude::*;

#[derive(Op)]
#[op(name = "t.sum", format = "($a^ `fast`)? attr-dict")]
pub struct Sum {
    #[attr(unit)]
    a: bool,
}

pub fn user(op: SumRef<'_>) -> Id<Sum> {
    op.id()
}

fn main() {}
