//! `arith`: arithmetic on integers and floats, and element by element on vectors and tensors of those.

mod attrs;
mod canonical;
mod cast;
mod compare;
mod constant;
mod float;
mod integer;
pub mod meaning;
pub(crate) mod ranges;
pub(crate) mod semantics;
mod speculation;

pub use attrs::*;
pub(crate) use canonical::complement_of;
pub use cast::*;
pub use compare::*;
pub use constant::*;
pub use float::*;
pub use integer::*;
pub(crate) use semantics::float_semantics;

/// The `arith` dialect.
pub static DIALECT: opweave::Dialect = opweave::Dialect::new("arith").constants(constant::materialize);
