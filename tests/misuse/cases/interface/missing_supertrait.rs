use opweave::prelude::*;

#[derive(Op)]
#[op(name = "t.sum")]
pub struct Sum {}

#[op_interface]
pub trait Base<'ir> {}

#[op_interface]
pub trait Cost<'ir>: Base<'ir> {
    fn cost(self) -> u32;
}

#[op_interface]
impl<'ir> Cost<'ir> for SumRef<'ir> {
    fn cost(self) -> u32 {
        1
    }
}

fn main() {}
