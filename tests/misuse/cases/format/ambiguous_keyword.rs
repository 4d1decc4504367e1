use opweave::prelude::*;

#[derive(Enum, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[attr(name = "t.key")]
pub enum Key {
    #[default]
    Any,
}

#[derive(Op)]
#[op(name = "t.sum", format = "(`on` $a^)? `(` $b `)` attr-dict")]
pub struct Sum {
    #[operand]
    a: Keyed<Key, Option<Value>>,
    #[operand(I32)]
    b: Value,
}

pub fn user(op: SumRef<'_>) -> Id<Sum> {
    op.id()
}

fn main() {}
