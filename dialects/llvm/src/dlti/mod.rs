//! `dlti`: the sizes and alignments of a target's types, and other facts about the target.

mod attrs;
mod rules;

pub use attrs::*;
pub(crate) use rules::check_alignments;
pub use rules::{HasLayout, layouts_around, numbers_of};

/// The `dlti` dialect.
pub static DIALECT: opweave::Dialect =
    opweave::Dialect::new("dlti").verifies_attributes(rules::check_attribute);
