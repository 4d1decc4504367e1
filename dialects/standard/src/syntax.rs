//! Pieces of text that ops of several dialects share.

use opweave::prelude::*;
use opweave::text::{Argument, ArrowTypes, RegionStyle};

/// Nothing, or ` -> (types)`. One type may be read without parentheses.
#[derive(Directive)]
pub struct Results {
    /// The results that have the types.
    pub results: ResultField<Vec<Type>>,
}

impl DirectiveSyntax for Results {
    fn parse(&self, p: &mut OpParser<'_, '_>) -> ParseResult {
        ArrowTypes { values: self.results.into() }.parse(p)
    }

    fn print(&self, p: &mut Printer<'_>, op: OpRef<'_>) {
        let results = op.get(self.results);
        if !results.is_empty() {
            p.text(" -> (").types(results.types()).text(")");
        }
    }
}

/// Reads `(%i, %j)`, as arguments of type `index`.
pub fn parse_variables<'a>(p: &mut OpParser<'a, '_>) -> ParseResult<Vec<Argument<'a>>> {
    let mut variables = Vec::new();
    p.each_in("(", ")", |p| p.argument(Type::INDEX).map(|variable| variables.push(variable)))?;
    Ok(variables)
}

/// Reads `(%a = %x, %b = %y)`: an argument and an operand of `field` for each.
pub(crate) fn parse_assignments<'a>(
    p: &mut OpParser<'a, '_>,
    field: Field,
) -> ParseResult<Vec<Argument<'a>>> {
    let mut arguments = Vec::new();
    p.each_in("(", ")", |p| {
        arguments.push(p.argument(Type::NONE)?);
        p.expect("=")?;
        p.operand(field)
    })?;
    Ok(arguments)
}

/// Gives the types to both sides of what [`parse_assignments`] read.
pub(crate) fn type_assignments(
    p: &mut OpParser<'_, '_>,
    field: Field,
    arguments: &mut [Argument<'_>],
    types: &[Type],
) -> ParseResult {
    if arguments.len() != types.len() {
        let (values, types) = (arguments.len(), opweave::diagnostic::count(types.len(), "type"));
        return Err(
            p.op_error(format_args!("needs a type for each initial value, but has {types} for {values}"))
        );
    }
    arguments.iter_mut().zip(types).for_each(|(argument, &ty)| argument.ty = ty);
    p.push_types(field, types.iter().copied());
    Ok(())
}

/// Reads `keyword(%a = %x) -> (type)` if it comes next: values that a loop begins with and gives back.
pub fn parse_carried<'a>(
    p: &mut OpParser<'a, '_>,
    keyword: &str,
    [operands, results]: [Field; 2],
) -> ParseResult<Vec<Argument<'a>>> {
    if !p.eat(keyword) {
        return Ok(Vec::new());
    }
    let mut arguments = parse_assignments(p, operands)?;
    p.expect("->")?;
    let types = p.result_types()?;
    p.push_types(results, types.iter().copied());
    type_assignments(p, operands, &mut arguments, &types).map(|()| arguments)
}

/// Prints `prefix(%a = %x, %b = %y)`, unless there is no value.
pub fn print_assignments(p: &mut Printer<'_>, prefix: &str, arguments: Values<'_>, values: Values<'_>) {
    if !values.is_empty() {
        let pairs = arguments.iter().zip(values);
        p.text(prefix)
            .text("(")
            .list(pairs, |p, (argument, value)| p.value(argument).text(" = ").value(value));
        p.text(")");
    }
}

/// Prints a space and a body whose arguments have been named. Its terminator is left out if it says nothing.
pub fn print_body(p: &mut Printer<'_>, owner: OpRef<'_>, body: RegionRef<'_>) {
    let says_something = |last: OpRef<'_>| last.attrs().next().is_some() || last.walk().nth(1).is_some();
    let terminators =
        !owner.results().is_empty() || body.entry().and_then(BlockRef::last_op).is_some_and(says_something);
    p.text(" ").region(body, RegionStyle { terminators, ..RegionStyle::BODY });
}

/// A `bool` as one of two keywords: ``custom<Keywords>($is_write, `read`, `write`)``.
#[derive(Directive)]
pub struct Keywords {
    flag: AttrField<bool>,
    no: &'static str,
    yes: &'static str,
}

impl DirectiveSyntax for Keywords {
    fn parse(&self, p: &mut OpParser<'_, '_>) -> ParseResult {
        let value = p.eat(self.yes);
        if !value && !p.eat(self.no) {
            return Err(p.expected_here(format_args!("`{}` or `{}`", self.no, self.yes)));
        }
        p.set(self.flag, value);
        Ok(())
    }

    fn print(&self, p: &mut Printer<'_>, op: OpRef<'_>) {
        p.text(if op.get(self.flag) { self.yes } else { self.no });
    }
}
