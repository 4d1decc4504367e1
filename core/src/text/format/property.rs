//! The text that a `#[prop]` has in a format where that of an `#[attr]` would be left out.

use super::attr_syntax::FieldSyntax;
use crate::attrs::Attr;
use crate::ir::OpRef;
use crate::schema::Field;
use crate::text::{OpParser, ParseResult, Printer};

impl OpParser<'_, '_> {
    /// Reads `unit` or `unit_absent`.
    pub(crate) fn unit_keyword(&mut self, field: Field) -> ParseResult {
        if self.eat("unit") {
            self.set_attr(field, Attr::UNIT);
        } else if !self.eat("unit_absent") {
            return Err(self.expected_here("`unit` or `unit_absent`"));
        }
        Ok(())
    }

    /// Reads `none`, `some<value>` or the value alone.
    pub(crate) fn optional_property(&mut self, value: impl FnOnce(&mut Self) -> ParseResult) -> ParseResult {
        if self.eat("some") {
            self.expect("<")?;
            value(self)?;
            self.expect(">")
        } else if self.eat("none") {
            Ok(())
        } else {
            value(self)
        }
    }
}

impl Printer<'_> {
    pub(crate) fn unit_keyword(&mut self, op: OpRef<'_>, field: Field) {
        self.text(if op.field_attr(field).is_some() { "unit" } else { "unit_absent" });
    }

    /// Prints `none` or the value. One that begins with `none` or `some` itself goes into `some<...>`.
    pub(crate) fn optional_property(&mut self, value: Option<Attr>, syntax: &FieldSyntax) {
        let Some(value) = value else {
            self.text("none");
            return;
        };
        let start = self.out.len();
        (syntax.print)(self, value);
        let first_word =
            self.out[start..].split(|&byte| !byte.is_ascii_alphanumeric() && byte != b'_').next();
        if matches!(first_word, Some(b"none" | b"some")) {
            self.out.truncate(start);
            (syntax.print)(self.text("some<"), value);
            self.text(">");
        }
    }
}
