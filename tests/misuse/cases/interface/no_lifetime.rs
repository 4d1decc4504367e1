use opweave::prelude::*;

#[derive(Op)]
#[op(name = "t.sum")]
pub struct Sum {}

#[op_interface]
pub trait Cost {
    fn cost(self) -> u32;
}

#[op_interface]
impl<'ir> Cost for SumRef<'ir> {
    fn cost(self) -> u32 {
        1
    }
}

pub fn user(op: CostRef<'_>) -> u32 {
    op.cost()
}

fn main() {}
