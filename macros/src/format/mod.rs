//! Turns a format into data, once `opweave_format` has read and checked it.
//!
//! What depends on a field's Rust type is not known to a macro. Such checks become [`Condition`]s, which the
//! compiler evaluates as constants.

mod condition;
mod excerpt;
mod lower;
mod spacing;

pub(crate) use opweave_format::Condition;
use opweave_format::{Demand, Element, Scope, Subject};
use proc_macro2::TokenStream;
use syn::{Ident, LitStr};

pub(crate) use self::condition::{assertion, lacks_type_constant};
pub(crate) use self::excerpt::with_excerpt;
pub(crate) use self::lower::lower_entity;
use self::spacing::Spacing;
use crate::errors::Errors;
use crate::op::Field;
use crate::paths::Crate;

pub(crate) fn parse(format: &LitStr, errors: &mut Errors) -> Option<Vec<Element>> {
    let text = format.value();
    let elements = opweave_format::parse(&text);
    elements.map_err(|fault| errors.add(format, with_excerpt(&fault.message, &text, &fault.range))).ok()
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
    let facts: Vec<_> = fields.iter().map(Field::facts).collect();
    let (scope, before) = (Scope(&facts), errors.len());
    let mut assertions = TokenStream::new();
    let format = text.value();
    for Demand { holds, message, about } in opweave_format::check_op(scope, &elements) {
        let (span, message) = match about {
            Subject::Format => (text.span(), message),
            Subject::Piece(range) => (text.span(), with_excerpt(&message, &format, &range)),
            Subject::Field(name) => {
                let field = fields.iter().find(|field| field.name == name);
                (field.map_or(text.span(), |field| field.ident.span()), message)
            }
        };
        match holds {
            Condition::Known(true) => {}
            Condition::Known(false) => errors.add_at(span, message),
            holds => assertions.extend(condition::assertion_on(krate, fields, span, &holds, &message)),
        }
    }
    let is_sound = errors.len() == before && fields.iter().all(|field| field.role.is_some());
    is_sound.then(|| (lower::lower(krate, owner, scope, &elements, text.span()), assertions))
}
