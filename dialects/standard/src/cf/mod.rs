//! `cf`: branches between blocks.

mod branch;
mod canonical;
mod control;
mod switch;

pub use branch::*;
pub use switch::*;

/// The `cf` dialect.
pub static DIALECT: opweave::Dialect = opweave::Dialect::new("cf").depends_on(&[&crate::arith::DIALECT]);
