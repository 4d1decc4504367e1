//! `tensor`: arrays as values. Making them, reading and replacing their parts, and changing their shapes.

mod access;
mod canonical;
mod cast;
mod gather;
mod make;
mod pad;
mod reshape;
mod slice;

pub use access::*;
pub(crate) use canonical::look_through_casts;
pub use canonical::{cast_to, size_of, uncast};
pub use cast::*;
pub use gather::*;
pub use make::*;
pub use pad::*;
pub use reshape::*;
pub use slice::*;

/// The `tensor` dialect.
pub static DIALECT: opweave::Dialect =
    opweave::Dialect::new("tensor").depends_on(&[&opweave_standard::arith::DIALECT]);
