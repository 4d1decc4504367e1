use opweave::prelude::*;

#[op_interface(verfy = check)]
pub trait Cost<'ir> {
    fn cost(self) -> u32;
}

fn main() {}
