use opweave::prelude::*;

#[derive(Pass, Default)]
pub struct Unroll {}

impl Pass for Unroll {
    fn run(&self, _: &mut Ir<'_>, _: Op) -> PassResult {
        Ok(())
    }
}

fn main() {}
