//! What the elements of a format mean for a type or an attribute, whose fields are its parameters.

use smallvec::{SmallVec, smallvec};

use super::element::Element;
use super::interpreter::{self, FieldPrinter, FieldReader};
use crate::diagnostic::Diagnostic;
use crate::schema::Field;
use crate::text::{ParseResult, Parser, Printer};

/// The format of a type or an attribute.
pub struct EntityFormat {
    /// What follows the name.
    pub elements: &'static [Element],
    /// For each parameter, its key in a `struct`, and whether it is required there.
    pub keys: &'static [(&'static str, bool)],
}

impl EntityFormat {
    /// Reads the text. `read` reads the parameter at an index, and keeps it.
    pub fn parse(&self, p: &mut Parser<'_>, read: &mut ReadParameter<'_>) -> ParseResult {
        interpreter::parse(&mut ParameterReader { format: self, p, read }, self.elements)
    }

    /// Prints the text. `print` prints the parameter at an index, and `is_set` says which may not be left out.
    pub fn print(&self, p: &mut Printer<'_>, is_set: &[bool], print: &dyn Fn(&mut Printer<'_>, usize)) {
        interpreter::print(p, ParameterPrinter { format: self, is_set, print }, self.elements);
    }

    fn key(&self, field: Field) -> &'static str {
        self.keys[usize::from(field.0)].0
    }

    fn is_required(&self, field: Field) -> bool {
        self.keys[usize::from(field.0)].1
    }
}

type ReadParameter<'f> = dyn FnMut(&mut Parser<'_>, usize) -> ParseResult + 'f;

struct ParameterReader<'r, 'f, 'a> {
    format: &'r EntityFormat,
    p: &'r mut Parser<'a>,
    read: &'r mut ReadParameter<'f>,
}

impl<'a> FieldReader<'a> for ParameterReader<'_, '_, 'a> {
    fn parser(&mut self) -> &mut Parser<'a> {
        self.p
    }

    fn read_element(&mut self, element: &Element) -> ParseResult {
        match *element {
            Element::Field(field, _) => (self.read)(self.p, field.0.into()),
            Element::Struct(fields) => self.read_struct(fields),
            _ => unreachable!("the format of a type or attribute has no such element"),
        }
    }

    fn at_element(&self, _: &Element) -> bool {
        !matches!(self.p.byte(), b')' | b']' | b'}' | b'>' | b',')
    }

    fn clause_error(&self, text: String) -> Diagnostic {
        self.p.error(text)
    }
}

impl ParameterReader<'_, '_, '_> {
    /// Reads `key = value, ...` in any order.
    fn read_struct(&mut self, fields: &[Field]) -> ParseResult {
        let Self { format, p, read } = self;
        let mut seen: SmallVec<[bool; 32]> = smallvec![false; fields.len()];
        let mut has_more = p.peek_keyword().is_some();
        while has_more {
            let start = p.mark();
            let key = p.keyword()?;
            let Some(position) = fields.iter().position(|&field| format.key(field) == key) else {
                let known = fields.iter().map(|&field| format.key(field));
                return Err(p
                    .error_at(start, format_args!("there is no parameter `{key}`"))
                    .suggest(key, known));
            };
            if std::mem::replace(&mut seen[position], true) {
                return Err(p.error_at(start, format_args!("`{key}` is given twice")));
            }
            p.expect("=")?;
            read(p, fields[position].0.into())?;
            has_more = p.eat(",");
        }
        match fields.iter().zip(seen).find(|&(&field, seen)| format.is_required(field) && !seen) {
            Some((&field, _)) => {
                Err(p.error(format_args!("the parameter `{}` is missing", format.key(field))))
            }
            None => Ok(()),
        }
    }
}

#[derive(Clone, Copy)]
struct ParameterPrinter<'r> {
    format: &'r EntityFormat,
    is_set: &'r [bool],
    print: &'r dyn Fn(&mut Printer<'_>, usize),
}

impl FieldPrinter for ParameterPrinter<'_> {
    fn print_element(self, p: &mut Printer<'_>, element: &Element) {
        match *element {
            // The text is the same wherever it stands, so it takes no indentation.
            Element::Newline => _ = p.text("\n"),
            Element::Field(field, spaced) => {
                (self.print)(p.text(if spaced { " " } else { "" }), field.0.into())
            }
            Element::Struct(fields) => {
                p.list(fields.iter().filter(|&&field| self.holds_something(field)), |p, &field| {
                    (self.print)(p.text(self.format.key(field)).text(" = "), field.0.into());
                    p
                });
            }
            _ => unreachable!("the format of a type or attribute has no such element"),
        }
    }

    fn holds_something(self, field: Field) -> bool {
        self.is_set[usize::from(field.0)]
    }
}
