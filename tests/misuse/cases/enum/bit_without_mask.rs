use opweave::prelude::*;

#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "t.mode", flags = "|")]
pub enum Mode {
    None = 0,
    Fast,
}

fn main() {}
