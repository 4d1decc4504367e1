use opweave::prelude::*;

#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq)]
#[attr(name = "t.mode")]
pub enum Mode {
    Fast,
}

fn main() {}
