use opweave::prelude::*;

#[op_interface]
pub struct Cost;

fn main() {}
