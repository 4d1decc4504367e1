//! MLIR's declarative format language: read, and checked against the fields that it names.
//!
//! The derives of `opweave` compile a format that passes. A program that writes such derives, as `opweave-import`
//! does, asks the same checks beforehand. What depends on a field's Rust type is not known here, so a check gives
//! [`Demand`]s, whose [`Condition`]s its caller decides.

mod ambiguity;
mod condition;
mod entity;
mod op;
mod parse;
mod scope;
mod suggest;

use std::ops::Range;

pub use self::condition::Condition;
pub use self::entity::{EntityField, EntityFormat, ParameterFact};
pub use self::parse::{Element, Fault, Kind, parse, parse_foreign};
pub use self::scope::{OpField, Role, Scope};
pub use self::suggest::alternatives;

/// What must hold, and the error if it does not.
pub struct Demand {
    /// What must hold.
    pub holds: Condition,
    /// The error.
    pub message: String,
    /// What the error points at.
    pub about: Subject,
}

/// What an error points at.
#[derive(Clone)]
pub enum Subject {
    /// The whole format.
    Format,
    /// These bytes of it.
    Piece(Range<usize>),
    /// The field with this name.
    Field(String),
}

/// All that must hold for `elements` to be the format of an op with these fields, and to be read back.
pub fn check_op(scope: Scope<'_>, elements: &[Element]) -> Vec<Demand> {
    let mut demands = op::check(scope, elements);
    demands.extend(ambiguity::check(scope, elements));
    demands
}
