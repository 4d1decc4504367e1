//! The enums.

use opweave::prelude::*;

/// How threads cross.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(integer = 32)]
pub enum Weave {
    Plain = 0,
    Twill = 1,
    Satin5 = 5,
}

/// What is done to cloth afterwards.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "loom.finish", flags = ", ")]
pub enum Finish {
    None = 0,
    Washed = 1,
    Pressed = 2,
}

/// A side of the cloth.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "loom.edge", bare)]
pub enum Edge {
    Near,
    Far,
}

/// The direction of a thread's twist.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(integer = 32)]
pub enum Twist {
    S,
    Z,
}
