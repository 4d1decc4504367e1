//! `linalg`: nests of loops over tensors and memrefs, as one op each.
//!
//! Most ops are [`Structured`]: a map for each operand says which of its elements a point of the nest uses, and a body
//! computes on those. `linalg.generic` spells both out; a [`Named`] op implies them.

mod aggregate;
mod attrs;
mod canonical;
mod generic;
mod layout;
mod maps;
mod named;
mod pack;
mod simple;
mod structured;
mod syntax;

pub use aggregate::*;
pub use attrs::*;
pub use generic::*;
pub use layout::*;
pub use named::*;
use opweave_standard::{complex, math, memref};
pub use pack::*;
pub use simple::*;
pub use structured::{Structured, StructuredRef};

/// The `linalg` dialect.
pub static DIALECT: opweave::Dialect = opweave::Dialect::new("linalg").depends_on(&[
    &crate::tensor::DIALECT,
    &complex::DIALECT,
    &math::DIALECT,
    &memref::DIALECT,
]);
