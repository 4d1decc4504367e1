//! The text of a dialect's types and attributes.

use std::any::Any;

use crate::attrs::{Attr, TypeAttr};
use crate::entity::{Child, Entity};
use crate::text::{Parameter, ParseResult, Parser, Printer, builtin};

/// How a dialect's type or attribute is written.
pub struct EntitySyntax {
    /// Reads what follows the name.
    pub(crate) parse: fn(&mut Parser<'_>) -> ParseResult<Child>,
    /// Prints what follows the name.
    pub(crate) print: fn(&dyn Any, &mut Printer<'_>),
    pub(crate) alias: Option<&'static str>,
}

impl EntitySyntax {
    /// The syntax of a derived type or attribute.
    pub const fn new<T: Parameter + 'static>(
        parse: fn(&mut Parser<'_>) -> ParseResult<Child>,
        alias: Option<&'static str>,
    ) -> Self {
        Self { parse, print: |value, p| _ = value.downcast_ref::<T>().map(|value| value.print(p)), alias }
    }
}

/// Prints a builtin type or attribute, or what follows the name of a dialect's.
pub(crate) fn print_body(value: &dyn Entity, p: &mut Printer<'_>) {
    match value.syntax().get::<EntitySyntax>() {
        Some(syntax) => (syntax.print)(value, p),
        None => builtin::print(value, p),
    }
}

/// The stem of the alias under which a file prints it: `map` gives `#map`, `#map1` and so on.
pub(crate) fn alias_of(value: &dyn Entity) -> Option<&'static str> {
    value.syntax().get::<EntitySyntax>().map_or_else(|| builtin::alias(value), |syntax| syntax.alias)
}

/// Reads a dialect's attribute, with or without its `#dialect.name`.
pub fn parse_stripped(
    p: &mut Parser<'_>,
    body: fn(&mut Parser<'_>) -> ParseResult<Child>,
) -> ParseResult<Attr> {
    if p.peek("#") {
        return p.attr();
    }
    Ok(match body(p)? {
        Child::Attr(attr) => attr,
        Child::Type(ty) => p.ctx().attr(TypeAttr(ty)),
    })
}

/// Reads `key = value, ...` in any order. `value` reads the value of the key at an index.
pub fn parse_struct(
    p: &mut Parser<'_>,
    keys: &[(&str, bool)],
    value: &mut dyn FnMut(&mut Parser<'_>, usize) -> ParseResult,
) -> ParseResult {
    let mut seen = vec![false; keys.len()];
    let mut has_more = p.peek_keyword().is_some();
    while has_more {
        let (start, key) = (p.mark(), p.keyword()?);
        let Some(index) = keys.iter().position(|&(other, _)| other == key) else {
            return Err(p
                .error_at(start, format_args!("there is no parameter `{key}`"))
                .suggest(key, keys.iter().map(|key| key.0)));
        };
        if std::mem::replace(&mut seen[index], true) {
            return Err(p.error_at(start, format_args!("`{key}` is given twice")));
        }
        p.expect("=")?;
        value(p, index)?;
        has_more = p.eat(",");
    }
    match keys.iter().zip(seen).find(|&(&(_, is_required), seen)| is_required && !seen) {
        Some(((key, _), _)) => Err(p.error(format_args!("the parameter `{key}` is missing"))),
        None => Ok(()),
    }
}
