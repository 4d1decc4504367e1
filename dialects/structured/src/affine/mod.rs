//! `affine`: loops, conditions and accesses whose indices are affine expressions.
//!
//! An expression is over *symbols*, which stay the same while the function around them runs its loops, and
//! *dimensions*, which may also be the variables of `affine` loops. See [`is_symbol`] and [`is_dim`].

mod access;
mod apply;
mod canonical;
mod condition;
mod dma;
mod expr;
mod for_loop;
mod linear;
mod parallel;
mod scope;
mod syntax;

pub use access::*;
pub use apply::*;
pub use canonical::Application;
pub use condition::*;
pub use dma::*;
pub(crate) use expr::uses_dim;
pub use expr::{evaluate, substitute};
pub use for_loop::*;
pub use linear::*;
pub use parallel::*;
pub use scope::{is_dim, is_symbol};

/// The `affine` dialect.
pub static DIALECT: opweave::Dialect =
    opweave::Dialect::new("affine").depends_on(&[&opweave_standard::memref::DIALECT]);
