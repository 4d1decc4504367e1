//! `math`: elementary functions, and element by element those of vectors and tensors.

mod canonical;
mod float;
mod integer;
mod semantics;

pub use float::*;
pub use integer::*;

/// The `math` dialect.
pub static DIALECT: opweave::Dialect = opweave::Dialect::new("math").depends_on(&[&crate::arith::DIALECT]);
