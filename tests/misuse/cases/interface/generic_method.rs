use opweave::prelude::*;

#[op_interface]
pub trait Cost<'ir> {
    fn cost<T>(self, _: T) -> u32;
}

fn main() {}
