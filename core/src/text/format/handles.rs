//! Types and attributes that a constraint narrows to one kind, so that their text may leave its name out.

use crate::Context;
use crate::attrs::Attr;
use crate::constraints::Constraint;
use crate::entity::{Child, Sigil};
use crate::text::print::entity::Form;
use crate::text::{Parameter, ParseResult, Parser, Printer};
use crate::types::Type;

/// A [`Type`] or an [`Attr`].
pub trait Handle: Copy + Into<Child> + 'static {
    /// Reads it in full, or else as what follows `name`.
    fn parse_unqualified(p: &mut Parser<'_>, name: Option<&str>) -> ParseResult<Self>;
}

impl Handle for Type {
    fn parse_unqualified(p: &mut Parser<'_>, name: Option<&str>) -> ParseResult<Self> {
        let Some(name) = name.filter(|_| !p.peek("!")) else { return p.ty() };
        p.unqualified_entity(Sigil::Type, name)?.as_type().ok_or_else(|| p.expected("a type"))
    }
}

impl Handle for Attr {
    fn parse_unqualified(p: &mut Parser<'_>, name: Option<&str>) -> ParseResult<Self> {
        let Some(name) = name.filter(|_| !p.peek("#")) else { return p.attr() };
        p.unqualified_entity(Sigil::Attr, name)?.as_attr().ok_or_else(|| p.expected("an attribute"))
    }
}

impl Printer<'_> {
    /// Writes a type or an attribute without its name, if that is `name`.
    pub(crate) fn unqualified(&mut self, child: Child, name: Option<&str>) {
        let is_implied = name.is_some_and(|name| child.is_named(self.ctx(), name));
        self.entity(child, if is_implied { Form::Stripped } else { Form::Plain });
    }
}

/// A parameter that may have a constraint.
#[diagnostic::on_unimplemented(
    message = "a parameter of the type `{Self}` cannot have a constraint",
    note = "that is for a `Type`, an `Attr`, and an `Option` or `Vec` of one; check others with `verify = function`"
)]
pub trait Handles<H>: Parameter {
    /// The types or attributes that it holds.
    fn handles(&self) -> &[H];

    /// Reads it, and each handle with `read`.
    fn parse_with(p: &mut Parser<'_>, read: &dyn Fn(&mut Parser<'_>) -> ParseResult<H>) -> ParseResult<Self>;
}

#[diagnostic::do_not_recommend]
impl<H: Handle + Parameter> Handles<H> for H {
    fn handles(&self) -> &[H] {
        std::slice::from_ref(self)
    }

    fn parse_with(p: &mut Parser<'_>, read: &dyn Fn(&mut Parser<'_>) -> ParseResult<H>) -> ParseResult<Self> {
        read(p)
    }
}

#[diagnostic::do_not_recommend]
impl<H: Handle + Parameter> Handles<H> for Option<H> {
    fn handles(&self) -> &[H] {
        self.as_slice()
    }

    fn parse_with(p: &mut Parser<'_>, read: &dyn Fn(&mut Parser<'_>) -> ParseResult<H>) -> ParseResult<Self> {
        read(p).map(Some)
    }
}

#[diagnostic::do_not_recommend]
impl<H: Handle + Parameter> Handles<H> for Vec<H> {
    fn handles(&self) -> &[H] {
        self
    }

    fn parse_with(p: &mut Parser<'_>, read: &dyn Fn(&mut Parser<'_>) -> ParseResult<H>) -> ParseResult<Self> {
        if matches!(p.byte(), b')' | b']' | b'}' | b'>') { Ok(Vec::new()) } else { p.comma_separated(read) }
    }
}

/// Checks a parameter against its constraint.
pub fn check_handles<H: Handle>(
    ctx: &Context,
    parameter: &impl Handles<H>,
    constraint: &dyn Constraint<H>,
) -> Result<(), String> {
    parameter.handles().iter().try_for_each(|&handle| check(ctx, handle, constraint))
}

fn check<H: Handle>(ctx: &Context, handle: H, constraint: &dyn Constraint<H>) -> Result<(), String> {
    if constraint.accepts(ctx, handle) {
        return Ok(());
    }
    let found = match handle.into() {
        Child::Type(ty) => ctx.show(ty).to_string(),
        Child::Attr(attr) => ctx.show(attr).to_string(),
    };
    Err(format!("expected {}, found `{found}`", constraint.describe()))
}

/// The text of a parameter that has a constraint.
pub struct HandleText<'a, H> {
    constraint: &'a dyn Constraint<H>,
    /// The name that the text leaves out.
    name: Option<&'static str>,
    /// Whether a list needs brackets.
    is_delimited: bool,
}

impl<'a, H: Handle> HandleText<'a, H> {
    /// The text that the options of a parameter and its place in the format ask for.
    pub fn new(constraint: &'a dyn Constraint<H>, is_unqualified: bool, is_delimited: bool) -> Self {
        Self { constraint, name: constraint.name().filter(|_| is_unqualified), is_delimited }
    }

    /// Reads the parameter.
    pub fn parse<T: Handles<H>>(self, p: &mut Parser<'_>) -> ParseResult<T> {
        let read = |p: &mut Parser<'_>| {
            let (start, handle) = (p.mark(), H::parse_unqualified(p, self.name)?);
            check(p.ctx(), handle, self.constraint).map(|()| handle).map_err(|why| p.error_at(start, why))
        };
        if self.is_delimited && T::IS_LIST {
            p.enclosed("[", "]", |p| T::parse_with(p, &read))
        } else {
            T::parse_with(p, &read)
        }
    }

    /// Prints the parameter.
    pub fn print<T: Handles<H>>(self, parameter: &T, p: &mut Printer<'_>) {
        let [open, close] = if self.is_delimited && T::IS_LIST { ["[", "]"] } else { ["", ""] };
        p.text(open).list(parameter.handles(), |p, &handle| {
            p.unqualified(handle.into(), self.name);
            p
        });
        p.text(close);
    }
}
