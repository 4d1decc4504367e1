use opweave::prelude::*;

#[type_interface]
pub trait Plain {}

impl Plain for VectorType {}

fn main() {}
