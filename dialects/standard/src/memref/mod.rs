//! `memref`: allocating memory, reading and writing it, and views of it.

mod access;
mod alloc;
mod atomic;
mod canonical;
mod cast;
mod control;
mod dma;
mod global;
mod query;
mod reshape;
mod rules;
pub(crate) mod stack;
mod subview;
mod variables;
mod view;

pub use access::*;
pub use alloc::*;
pub use atomic::*;
pub use canonical::{ranked_source, size_of, uncast};
pub use cast::*;
pub use dma::*;
pub use global::*;
pub use query::*;
pub use reshape::*;
pub use subview::*;
pub use view::*;

/// The `memref` dialect.
pub static DIALECT: opweave::Dialect = opweave::Dialect::new("memref").depends_on(&[&crate::arith::DIALECT]);
