use opweave::prelude::*;

#[derive(Op)]
#[op(name = "t.sum")]
pub struct Sum {
    #[result]
    result: Type,
}

pub fn user(ir: &mut Ir<'_>, op: Id<Sum>) {
    ir.set(op, Sum::RESULT, Type::I1);
}

fn main() {}
