//! `arith`: arithmetic on integers and floats, and element by element on vectors and tensors of those.

mod attrs;
mod cast;
mod compare;
mod constant;
mod float;
mod fold;
mod integer;
mod ranges;
mod semantics;
mod speculation;

pub use attrs::*;
pub use cast::*;
pub use compare::*;
pub use constant::*;
pub use float::*;
pub(crate) use fold::{complement_of, folders};
pub use integer::*;
pub(crate) use semantics::float_semantics;

/// The `arith` dialect.
pub static DIALECT: opweave::Dialect = opweave::Dialect::new("arith").constants(constant::materialize);
