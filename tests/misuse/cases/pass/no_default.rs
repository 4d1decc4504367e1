use opweave::prelude::*;

#[derive(Pass)]
#[pass(name = "unroll")]
pub struct Unroll {}

impl Pass for Unroll {
    fn run(&self, _: &mut Ir<'_>, _: Op) -> PassResult {
        Ok(())
    }
}

fn main() {}
