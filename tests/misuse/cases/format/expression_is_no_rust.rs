use opweave::prelude::*;

#[derive(Op)]
#[op(name = "t.op", format = r#"custom<Count>("1 +") attr-dict"#)]
pub struct Example {
}

fn main() {}
