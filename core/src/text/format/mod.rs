//! What a declaration says of its text, and the code that reads and prints by it.

pub(super) mod attr_syntax;
pub(super) mod directive;
pub(super) mod element;
pub(super) mod entity;
pub(super) mod entity_format;
pub(super) mod enumeration;
pub(super) mod handles;
pub(super) mod interpreter;
pub(super) mod keyed;
mod limits;
pub(super) mod op;
pub(super) mod parameter;
mod property;
pub(super) mod spelling;
