//! Runs the format of an op, a type or an attribute.
//!
//! Literals, spaces and groups mean the same for all of them, and are handled here. What stands for a field is
//! left to the [`FieldReader`] and the [`FieldPrinter`]. The macros have checked the format and have worked out
//! the spaces, so nothing here can fail but the input.

use super::element::Element;
use crate::diagnostic::Diagnostic;
use crate::schema::Field;
use crate::text::print::buffer::push_short;
use crate::text::{ParseResult, Parser, Printer};

/// Takes what is read for the fields of an op, a type or an attribute.
pub(crate) trait FieldReader<'a> {
    fn parser(&mut self) -> &mut Parser<'a>;

    /// Reads an element that stands for fields.
    fn read_element(&mut self, element: &Element) -> ParseResult;

    /// Whether the text of such an element comes next.
    fn at_element(&self, element: &Element) -> bool;

    /// The error for a clause that is given twice.
    fn clause_error(&self, text: String) -> Diagnostic;
}

/// An op, a type or an attribute whose fields are printed.
pub(crate) trait FieldPrinter: Copy {
    /// Prints an element that stands for fields, or a line break.
    fn print_element(self, p: &mut Printer<'_>, element: &Element);

    /// Whether a field holds something other than its default.
    fn holds_something(self, field: Field) -> bool;
}

pub(crate) fn parse<'a>(reader: &mut impl FieldReader<'a>, elements: &[Element]) -> ParseResult {
    for element in elements {
        match *element {
            Element::Space | Element::Newline => {}
            Element::Literal(token) => reader.parser().expect(token)?,
            Element::Optional { then, otherwise, .. } => {
                let group = if is_next(reader, then) { then } else { otherwise };
                if !group.is_empty() {
                    parse(reader, group)?;
                }
            }
            Element::Oilist(clauses) => parse_oilist(reader, clauses)?,
            _ => reader.read_element(element)?,
        }
    }
    Ok(())
}

pub(crate) fn print(p: &mut Printer<'_>, subject: impl FieldPrinter, elements: &[Element]) {
    for element in elements {
        match *element {
            Element::Space => p.out.push(b' '),
            Element::Literal(token) => push_short(&mut p.out, token.as_bytes()),
            Element::Optional { anchors, then, otherwise } => {
                let is_taken = anchors.iter().any(|&field| subject.holds_something(field));
                let group = if is_taken { then } else { otherwise };
                if !group.is_empty() {
                    print(p, subject, group);
                }
            }
            Element::Oilist(clauses) => print(p, subject, clauses),
            _ => subject.print_element(p, element),
        }
    }
}

/// Whether the text of an optional group comes next.
#[inline(always)]
fn is_next<'a>(reader: &mut impl FieldReader<'a>, group: &[Element]) -> bool {
    match group.iter().find(|element| !matches!(element, Element::Space | Element::Newline)) {
        Some(Element::Literal(token)) => reader.parser().peek(token),
        Some(element) => reader.at_element(element),
        None => false,
    }
}

fn parse_oilist<'a>(reader: &mut impl FieldReader<'a>, clauses: &[Element]) -> ParseResult {
    let bodies =
        clauses.iter().map(|clause| if let Element::Optional { then, .. } = *clause { then } else { &[] });
    let mut seen = 0_u128;
    while let Some((index, body)) = bodies.clone().enumerate().find(|(_, body)| is_next(reader, body)) {
        if seen >> index & 1 == 1 {
            let keyword = reader.parser().peek_keyword().unwrap_or_default();
            return Err(reader.clause_error(format!("the clause `{keyword}` is given twice")));
        }
        seen |= 1 << index;
        parse(reader, body)?;
    }
    Ok(())
}
