//! `func`: functions and calls.

mod call;
mod function;
mod signature;

pub use call::*;
pub use function::*;
pub use signature::Signature;

/// The `func` dialect.
pub static DIALECT: opweave::Dialect = opweave::Dialect::new("func");
