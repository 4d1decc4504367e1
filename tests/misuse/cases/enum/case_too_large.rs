use opweave::prelude::*;

#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(integer = 8)]
pub enum Mode {
    Fast = 256,
}

fn main() {}
