//! MLIR's `vector` dialect, with the text and the rules of MLIR 22.

mod mask;

pub use mask::*;
use opweave::Dialect;

/// The `vector` dialect.
pub static DIALECT: Dialect = Dialect::new("vector").depends_on(&[&opweave_standard::arith::DIALECT]);
