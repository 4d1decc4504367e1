use opweave::prelude::*;

#[type_interface]
pub struct Plain;

fn main() {}
