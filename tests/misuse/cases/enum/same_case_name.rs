use opweave::prelude::*;

#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "t.mode")]
pub enum Mode {
    Fast,
    #[attr(name = "fast")]
    Quick,
}

fn main() {}
