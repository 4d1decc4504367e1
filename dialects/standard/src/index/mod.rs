//! `index`: arithmetic on `index` whose width the target has yet to choose.
//!
//! A program is run with 64 bits. Folds, rules and ranges hold for 32 bits too, where a constant stands for its low
//! half.

mod canonical;
mod ops;
mod ranges;
mod semantics;

pub use ops::*;

/// The `index` dialect.
pub static DIALECT: opweave::Dialect = opweave::Dialect::new("index").constants(ops::materialize);

/// The width of `index` on the narrowest targets.
const NARROW: u32 = 32;
/// The width of `index` on the widest targets, and in the IR.
const WIDE: u32 = 64;
