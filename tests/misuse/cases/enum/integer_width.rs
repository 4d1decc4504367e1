use opweave::prelude::*;

#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(integer = 128)]
pub enum Mode {
    Fast,
}

fn main() {}
