use opweave::prelude::*;

pub struct Pair;

impl Directive<2> for Pair {
    fn parse(_: &mut OpParser<'_, '_>, _: [Field; 2]) -> ParseResult {
        Ok(())
    }

    fn print(_: &mut Printer<'_>, _: OpRef<'_>, _: [Field; 2]) {}
}

#[derive(Op)]
#[op(name = "t.sum", format = "custom<Pair>($a, `,`) attr-dict")]
pub struct Sum {
    #[operand(I32)]
    a: Value,
}

pub fn user(op: SumRef<'_>) -> Id<Sum> {
    op.id()
}

fn main() {}
