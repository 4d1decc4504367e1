//! The syntax of a dialect's types and attributes.

use std::any::Any;
use std::borrow::Cow;

use crate::Context;
use crate::attrs::{Attr, TypeAttr};
use crate::entity::{Child, Entity, TypeDef};
use crate::text::read::entities::EntityForm;
use crate::text::{Checkpoint, ParseResult, Parser, Printer, builtin};

/// The stem of an alias, if there is one: `map` gives `#map`, `#map1` and so on.
pub type AliasStem = Option<Cow<'static, str>>;

/// How a dialect's type or attribute is written.
pub struct EntitySyntax {
    /// Reads what follows the name.
    pub parse: fn(&mut Parser<'_>) -> ParseResult<Child>,
    /// Prints what follows the name.
    pub print: fn(&dyn Any, &mut Printer<'_>),
    /// The alias under which a file prints it.
    pub alias: fn(&dyn Any, &Context) -> AliasStem,
    /// Whether its text always ends with a `>`, so that reading it never looks at what follows.
    pub ends_at_bracket: bool,
}

/// Interns a type that was read from `start` on, and gives it its body if it has one.
pub fn intern_type(p: &Parser<'_>, start: Checkpoint, value: impl TypeDef) -> ParseResult<Child> {
    // A chunk that is read ahead may not count, and so must leave no body behind.
    let defined = p.ctx().intern_with_body(value, !p.is_speculative);
    defined.map(Child::Type).map_err(|why| p.error_at(start, why))
}

/// Prints a builtin type or attribute, or what follows the name of a dialect's.
pub(crate) fn print_contents(value: &dyn Entity, p: &mut Printer<'_>) {
    match value.syntax().get::<EntitySyntax>() {
        Some(syntax) => (syntax.print)(value, p),
        None => builtin::print(value, p),
    }
}

/// The alias under which a file prints a type or an attribute.
pub(crate) fn alias_of(ctx: &Context, value: &dyn Entity) -> AliasStem {
    match value.syntax().get::<EntitySyntax>() {
        Some(syntax) => (syntax.alias)(value, ctx).filter(|stem| !stem.is_empty()),
        None => builtin::alias(value).map(Cow::Borrowed),
    }
}

/// Whether a dialect has files print it under an alias.
pub(crate) fn has_dialect_alias(ctx: &Context, child: Child) -> bool {
    let value = ctx.interner.entry_of(child).map(|entry| &*entry.value);
    value.is_some_and(|value| value.name().is_some() && alias_of(ctx, value).is_some())
}

/// Reads a dialect's attribute, with or without its `#dialect.name`.
pub fn parse_stripped(
    p: &mut Parser<'_>,
    body: fn(&mut Parser<'_>) -> ParseResult<Child>,
) -> ParseResult<Attr> {
    if p.peek("#") {
        return p.attr();
    }
    let start = p.mark();
    p.entity_form = EntityForm::Stripped;
    let child = p.limited(body)?;
    Ok(match p.with_self_type(start, child, false)? {
        Child::Attr(attr) => attr,
        Child::Type(ty) => p.ctx().attr(TypeAttr(ty)),
    })
}
