use opweave::prelude::*;

#[derive(Op)]
#[op(name = "t.op", function)]
pub struct Example {
    #[attr]
    sym_name: SymbolName,
}

fn main() {}
