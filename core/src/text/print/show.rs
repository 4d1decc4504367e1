//! What [`Context::show`] can display.

use std::fmt;

use super::file::into_string;
use crate::Context;
use crate::attrs::{Attr, Location, Name};
use crate::entity::{Child, Show};
use crate::text::Printer;
use crate::types::Type;

/// Something that has MLIR text, which [`Context::show`] then displays.
pub trait Print {
    /// Writes the text.
    fn print(&self, p: &mut Printer<'_>);
}

impl Print for Type {
    fn print(&self, p: &mut Printer<'_>) {
        p.ty(*self);
    }
}

impl Print for Attr {
    fn print(&self, p: &mut Printer<'_>) {
        p.attr(*self);
    }
}

impl Print for Child {
    fn print(&self, p: &mut Printer<'_>) {
        p.child(*self);
    }
}

/// As a symbol: `@name`.
impl Print for Name {
    fn print(&self, p: &mut Printer<'_>) {
        p.symbol(*self);
    }
}

impl Print for Location {
    fn print(&self, p: &mut Printer<'_>) {
        p.attr(self.to_attr(p.ctx()));
    }
}

/// In parentheses: `(i32, f32)`.
impl Print for [Type] {
    fn print(&self, p: &mut Printer<'_>) {
        p.text("(").types(self.iter().copied()).text(")");
    }
}

impl Print for Vec<Type> {
    fn print(&self, p: &mut Printer<'_>) {
        self[..].print(p);
    }
}

impl<T: Print + ?Sized> Print for &T {
    fn print(&self, p: &mut Printer<'_>) {
        (**self).print(p);
    }
}

#[diagnostic::do_not_recommend]
impl<T: Print + ?Sized> Show for T {
    fn fmt_in(&self, ctx: &Context, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut printer = Printer::new(ctx);
        self.print(&mut printer);
        f.write_str(&into_string(printer.out))
    }
}
