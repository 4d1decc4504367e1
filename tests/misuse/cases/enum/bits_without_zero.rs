use opweave::prelude::*;

#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "t.mode", flags = "|")]
pub enum Mode {
    Fast = 1,
}

fn main() {}
