use opweave::prelude::*;

#[type_interface(verify)]
pub trait Plain {}

fn main() {}
