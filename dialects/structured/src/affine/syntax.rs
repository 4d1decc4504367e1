//! The text of a map or a set with its operands: `#map(%i, %j)[%n]`.

use opweave::prelude::*;

/// Reads `(dimensions)[symbols]` into a field. The second list may be left out.
pub(super) fn parse_operands(
    p: &mut OpParser<'_, '_>,
    field: impl Into<Field>,
    dims: u32,
    symbols: u32,
) -> ParseResult {
    let field = field.into();
    let mut list = |open, close, wanted: u32, noun| {
        let before = p.operand_count(field);
        if open == "(" || p.peek(open) {
            p.each_in(open, close, |p| p.operand(field))?;
        }
        let found = p.operand_count(field) - before;
        p.push_types(field, std::iter::repeat_n(Type::INDEX, found));
        let wrong =
            || p.op_error(format_args!("needs an operand for each of {wanted} {noun}, but has {found}"));
        if found == wanted as usize { Ok(()) } else { Err(wrong()) }
    };
    list("(", ")", dims, "dimensions")?;
    list("[", "]", symbols, "symbols")
}

pub(super) fn print_operands(p: &mut Printer<'_>, operands: Values<'_>, dims: u32) {
    let dims = dims as usize;
    p.text("(").values(operands.slice(..dims)).text(")");
    if operands.len() > dims {
        p.text("[").values(operands.slice(dims..)).text("]");
    }
}

/// A map and what it is applied to.
#[derive(Directive)]
pub(super) struct Applied {
    pub(super) map: AttrField<AffineMap>,
    pub(super) operands: OperandField<Vec<Value>>,
}

impl DirectiveSyntax for Applied {
    fn parse(&self, p: &mut OpParser<'_, '_>) -> ParseResult {
        let (start, attr) = (p.mark(), p.attr()?);
        let map =
            attr.get::<AffineMap>(p.ctx()).ok_or_else(|| p.error_at(start, "expected an affine map"))?;
        p.set_attr(self.map, attr);
        parse_operands(p, self.operands, map.dims, map.symbols)
    }

    fn print(&self, p: &mut Printer<'_>, op: OpRef<'_>) {
        print_operands(p.field(op, self.map), op.get(self.operands), op.get(self.map).dims);
    }
}

/// `(%n, 4)`
#[derive(Directive)]
pub(super) struct Parenthesized {
    items: OperandField<Vec<Mixed>>,
}

impl DirectiveSyntax for Parenthesized {
    fn parse(&self, p: &mut OpParser<'_, '_>) -> ParseResult {
        p.mixed(self.items, "(", ")").map(drop)
    }

    fn print(&self, p: &mut Printer<'_>, op: OpRef<'_>) {
        p.text("(").mixed(op.get(self.items)).text(")");
    }
}
