use opweave::prelude::*;

#[op_interface]
pub trait Cost<'ir> {
    const COST: u32;
}

fn main() {}
