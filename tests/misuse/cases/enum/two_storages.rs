use opweave::prelude::*;

#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "t.mode", integer = 32)]
pub enum Mode {
    Fast,
}

fn main() {}
