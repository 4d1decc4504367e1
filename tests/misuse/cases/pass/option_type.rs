use opweave::prelude::*;

#[derive(Pass, Default)]
#[pass(name = "unroll")]
pub struct Unroll {
    pub factor: char,
}

impl Pass for Unroll {
    fn run(&self, _: &mut Ir<'_>, _: Op) -> PassResult {
        Ok(())
    }
}

fn main() {}
