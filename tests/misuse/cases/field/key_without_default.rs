use opweave::prelude::*;

#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "t.key")]
pub enum Key {
    Any,
}

#[derive(Op)]
#[op(name = "t.sum")]
pub struct Sum {
    #[operand]
    a: Keyed<Key, Value>,
}

pub fn user(op: SumRef<'_>) -> Id<Sum> {
    op.id()
}

fn main() {}
