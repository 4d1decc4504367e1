//! MLIR's declarative format language: read, checked, and turned into data.
//!
//! What depends on a field's Rust type is not known to a macro. Such checks become [`Condition`]s, which the
//! compiler evaluates as constants.

mod ambiguity;
mod check;
mod condition;
mod excerpt;
mod lower;
mod parse;
mod spacing;

use std::ops::Range;

use proc_macro2::{Span, TokenStream};
use syn::{Ident, LitStr};

pub(crate) use self::condition::{Condition, assertion};
pub(crate) use self::excerpt::with_excerpt;
pub(crate) use self::lower::lower_entity;
pub(crate) use self::parse::{Element, Kind, parse};
use self::spacing::Spacing;
use crate::errors::Errors;
use crate::op::{Field, Role};
use crate::paths::Crate;

/// What must hold, and the error if it does not.
struct Demand {
    holds: Condition,
    message: String,
    about: Subject,
}

/// What an error points at.
#[derive(Clone)]
enum Subject {
    Format,
    Piece(Range<usize>),
    /// A field that the format leaves out.
    Field(Span),
}

/// The fields that a format may name.
#[derive(Clone, Copy)]
struct Scope<'a>(&'a [Field<'a>]);

impl<'a> Scope<'a> {
    fn own(self, name: &str) -> Option<&'a Field<'a>> {
        self.0.iter().find(|field| field.name == name)
    }

    /// The role of a field, unless it is in a group or lacks one.
    fn role(self, name: &str) -> Option<Role> {
        self.own(name)?.role
    }

    /// Whether it is a `#[prop(unit)]`, which has a text even outside an optional group.
    fn is_unit_property(self, name: &str) -> bool {
        self.own(name).is_some_and(|field| field.is_property && field.role == Some(Role::Unit))
    }

    fn with_role(self, role: Role) -> impl Iterator<Item = &'a Field<'a>> {
        self.0.iter().filter(move |field| field.role == Some(role))
    }

    fn has_groups(self) -> bool {
        self.with_role(Role::Group).next().is_some()
    }

    /// The fields that `$name`, `operands` and so on stand for, also inside `type(...)` and its kin.
    fn names(self, element: &Element) -> Vec<String> {
        match &element.kind {
            Kind::Variable(name) => vec![name.clone()],
            Kind::All(role) => self.with_role(*role).map(|field| field.name.clone()).collect(),
            _ => element.children().flat_map(|child| self.names(child)).collect(),
        }
    }
}

/// The elements of an op's format and the constants that check it, or `None` if it has errors.
pub(crate) fn compile_op(
    krate: &Crate,
    owner: &Ident,
    text: &LitStr,
    fields: &[Field<'_>],
    errors: &mut Errors,
) -> Option<(TokenStream, TokenStream)> {
    let elements = parse(text, errors)?;
    let (scope, before) = (Scope(fields), errors.len());
    let mut demands = check::check(scope, &elements);
    demands.extend(ambiguity::check(scope, &elements));
    let mut assertions = TokenStream::new();
    let format = text.value();
    for Demand { holds, message, about } in demands {
        let (span, message) = match about {
            Subject::Format => (text.span(), message),
            Subject::Piece(range) => (text.span(), with_excerpt(&message, &format, &range)),
            Subject::Field(span) => (span, message),
        };
        match holds {
            Condition::Known(true) => {}
            Condition::Known(false) => errors.add_at(span, message),
            holds => assertions.extend(assertion(krate, span, &holds, &message)),
        }
    }
    let is_sound = errors.len() == before && fields.iter().all(|field| field.role.is_some());
    is_sound.then(|| (lower::lower(krate, owner, scope, &elements, text.span()), assertions))
}
