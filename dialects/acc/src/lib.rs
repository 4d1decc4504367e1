//! MLIR's OpenACC dialect, with the text and the rules of MLIR 22.

mod clauses;
mod compute;

pub use clauses::*;
pub use compute::*;
use opweave::Dialect;

/// The `acc` dialect.
pub static DIALECT: Dialect = Dialect::new("acc");
