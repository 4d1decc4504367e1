//! `toy`: arithmetic on small matrices. It shows each part of a dialect once.
//!
//! | Part | Where |
//! |---|---|
//! | a type, an attribute, an enum | [`Tile`], [`Clamp`], [`Device`] |
//! | an interface | [`Cost`] |
//! | inferred result types | [`Transpose`], [`MatMul`] |
//! | segmented operands | [`Sum`] |
//! | keyed operands, a region | [`Launch`] |
//! | a tool | `src/bin/toy-opt.rs` |
//!
//! ```
//! use opweave::prelude::*;
//! use opweave_toy::{Fill, Tile, Transpose, total_cost};
//!
//! let ctx = Context::new(&[&opweave_toy::DIALECT]);
//! let mut ir = Ir::new(&ctx);
//! let mut b = ir.builder();
//! let ones = b.emit(Fill::new(1, ctx.ty(Tile { rows: 2, columns: 3 })));
//! b.emit(Transpose::new(ones));
//! ir.verify()?;
//! assert!(ir.to_string().contains("%1 = toy.transpose %0 : !toy.tile<2, 3>"));
//! assert_eq!(total_cost(ir.root()), 12);
//! # Ok::<(), Diagnostics>(())
//! ```

mod arithmetic;
mod cost;
mod launch;
mod types;

pub use arithmetic::*;
pub use cost::*;
pub use launch::*;
pub use types::*;

/// The `toy` dialect.
pub static DIALECT: opweave::Dialect = opweave::Dialect::new("toy").shares_namespace();
