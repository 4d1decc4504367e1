use opweave::prelude::*;

#[derive(Op)]
#[op(name = "t.sum")]
pub struct Sum {}

#[op_interface]
pub trait Cost<'ir> {
    fn cost() -> u32;
}

#[op_interface]
impl<'ir> Cost<'ir> for SumRef<'ir> {
    fn cost() -> u32 {
        1
    }
}

fn main() {}
