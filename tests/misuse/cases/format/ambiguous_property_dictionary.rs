use opweave::prelude::*;

#[derive(Op)]
#[op(name = "t.op", format = "prop-dict `<` `>` attr-dict")]
pub struct Example {
}

fn main() {}
