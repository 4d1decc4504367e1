use opweave::prelude::*;

#[derive(Op)]
#[op(name = "t.op", format = r#""1" attr-dict"#)]
pub struct Example {
}

fn main() {}
