use opweave::prelude::*;

#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "t.mode")]
pub enum Mode {
    Fast,
    Level(u8),
}

fn main() {}
