//! Reads text: tokens, then types and attributes, then ops, regions and files.

mod alias_table;
pub(super) mod checkpoint;
mod dictionary;
mod draft;
pub(super) mod entities;
mod errors;
mod fields;
pub(super) mod file;
pub(super) mod literal;
mod name_table;
pub(super) mod op;
mod opaque;
mod parallel;
pub(super) mod parser;
mod placeholders;
pub(super) mod region;
mod scopes;
