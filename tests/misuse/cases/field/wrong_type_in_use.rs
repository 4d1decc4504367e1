use opweave::prelude::*;

#[derive(Op)]
#[op(name = "t.sum")]
pub struct Sum {
    #[operand]
    a: u32,
}

pub fn user(b: &mut Builder<'_, '_>) {
    b.insert(Sum::new(1));
}

fn main() {}
