//! Integers of any width and floats of any format, as attributes hold them.

mod float;
mod int;

pub use float::{ApFloat, FloatFormat};
pub use int::ApInt;
pub use num_bigint::{BigInt, BigUint};
