//! `shader`: shaders at the level of their source.
//!
//! Integers are signless, as in `arith`. A sign appears in a type only where it decides something that no op
//! says: in an atomic, in the texels of a texture, and in a stage's inputs and outputs.

mod builtin;
mod composite;
mod control;
mod edges;
mod global;
mod layout;
mod matrix;
mod memory;
mod texture;
mod types;

pub use builtin::*;
pub use composite::*;
pub use control::*;
pub use global::*;
pub use layout::*;
pub use matrix::*;
pub use memory::*;
pub use texture::*;
pub use types::*;

/// The `shader` dialect.
pub static DIALECT: opweave::Dialect = opweave::Dialect::new("shader")
    .shares_namespace()
    .function_modes(&[crate::emit::PRECISE])
    .depends_on(&[&opweave_standard::DIALECT, &opweave_vector::DIALECT]);
