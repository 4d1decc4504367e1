//! A compiler IR with MLIR's model and MLIR 22's text, whose dialects are annotated Rust structs.
//!
//! - A dialect author starts at [`derive(Op)`](macro@Op), [`op_interface`] and [`Dialect`].
//! - A compiler starts at [`Context`], [`Ir`] and [`Builder`].
//! - [`prelude`] imports what both need.

// The macros name this crate by its public name.
extern crate self as opweave;

mod adjacency;
pub mod analysis;
pub mod attrs;
pub mod builtin;
pub mod constraints;
mod context;
pub mod diagnostic;
mod dialect;
pub mod dominance;
#[cfg(feature = "driver")]
pub mod driver;
pub mod effects;
pub mod entity;
#[cfg(feature = "driver")]
pub mod export;
mod extensions;
pub mod function;
pub mod interface;
pub mod interfaces;
mod intern;
pub mod ir;
pub mod limits;
pub mod number;
mod paged_vec;
mod parallel;
pub mod pass;
pub mod prelude;
mod registry;
pub mod rewrite;
mod room;
pub mod rules;
pub mod schema;
pub mod semantics;
pub mod symbols;
pub mod target;
#[cfg(feature = "driver")]
pub mod testing;
pub mod text;
pub mod transforms;
pub mod types;
mod union_find;
pub mod verify;

pub use context::Context;
pub use dialect::{Dialect, Format};
pub use extensions::Extension;
pub use ir::{Builder, Ir};
pub use opweave_macros::{
    Attr, Directive, Enum, Group, Op, Pass, Type, attr_interface, op_interface, rules, type_interface,
};

/// What generated code refers to. Not part of the API.
#[doc(hidden)]
pub mod __private {
    pub use crate::function::expansion::*;
    pub use crate::interface::{EntityImplementation, Implementation, InterfaceTable, OpImplementation};
    pub use crate::pass::expansion::*;
    pub use crate::registry::{EntityDocs, EntityRegistration, OpRegistration};
    pub use crate::schema::expansion::*;
    pub use crate::text::expansion::*;
    pub use crate::verify::hooks::Hooks;
    pub use inventory;
}
