use opweave::prelude::*;

#[derive(Op)]
#[op(name = "t.sum", traits(puer))] // mistake
#[op(format = "$a `,` $c attr-dict")] // mistake
pub struct Sum {
    #[operand(same_as = z)] // mistake
    a: Value,
    #[operand(I32, mni = 1)] // mistake
    b: Vec<Value>,
    #[result]
    result: Value, // mistake
}

fn main() {}
