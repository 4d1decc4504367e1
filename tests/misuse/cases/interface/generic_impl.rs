use opweave::prelude::*;

#[derive(Op)]
#[op(name = "t.sum")]
pub struct Sum {}

#[op_interface]
pub trait Cost<'ir> {
    fn cost(self) -> u32;
}

#[op_interface]
impl<'ir, T: OpView<'ir>> Cost<'ir> for T {
    fn cost(self) -> u32 {
        1
    }
}

fn main() {}
