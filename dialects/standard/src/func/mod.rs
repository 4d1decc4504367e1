//! `func`: functions and calls.

mod call;
mod float_class;
mod function;
mod inline;
mod signature;

pub use call::*;
pub use float_class::*;
pub use function::*;
pub use signature::Signature;

/// The `func` dialect.
pub static DIALECT: opweave::Dialect = opweave::Dialect::new("func").depends_on(&[&crate::cf::DIALECT]);
