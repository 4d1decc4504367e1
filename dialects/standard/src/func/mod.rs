//! `func`: functions and calls.

mod call;
mod float_class;
mod function;
mod inline;
mod prune;

pub use call::*;
pub use float_class::*;
pub use function::*;

/// The `func` dialect.
pub static DIALECT: opweave::Dialect = opweave::Dialect::new("func").depends_on(&[&crate::cf::DIALECT]);
