//! Compiles OpenACC's compute constructs to compute shaders.
//!
//! [`ConvertAccToShader`] leaves an entry point for each construct, and in its place a [`Launch`], which says all
//! that a runtime must know. This crate is the only one that knows both `acc` and `shader`.

mod convert;
mod device;
mod host;
mod implicit;
mod launch;
mod plan;
mod variables;
mod window;

pub use convert::ConvertAccToShader;
pub use launch::*;
use opweave::Dialect;
pub use window::{Arithmetic, Window};

/// The `kernel` dialect, and all that its pass reads and writes.
pub static DIALECT: Dialect = Dialect::new("kernel").shares_namespace().depends_on(&[
    &opweave_acc::DIALECT,
    &opweave_spirv::DIALECT,
    &opweave_standard::DIALECT,
    &opweave_vector::DIALECT,
]);
