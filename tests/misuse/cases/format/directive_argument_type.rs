use opweave::prelude::*;

#[derive(Directive)]
struct Count {
    number: AttrField<i64>,
}

impl DirectiveSyntax for Count {
    fn parse(&self, p: &mut OpParser<'_, '_>) -> ParseResult {
        p.field(self.number)
    }

    fn print(&self, p: &mut Printer<'_>, op: OpRef<'_>) {
        p.integer(op.get(self.number));
    }
}

#[derive(Op)]
#[op(name = "t.op", format = "custom<Count>($a) attr-dict")]
pub struct Example {
    #[attr]
    a: String,
}

fn main() {}
