//! Integers of any width and floats of any format, as attributes hold them, with exact arithmetic.

mod convert;
mod decimal;
mod float;
mod float_ops;
mod int;
mod int_ops;
mod range;
mod range_ops;

pub use float::{ApFloat, FloatFormat};
pub use int::ApInt;
pub use num_bigint::{BigInt, BigUint};
pub use range::{Bounds, IntRange};
pub use range_ops::{NoWrap, Quotient};
pub use rustc_apfloat::Round;
