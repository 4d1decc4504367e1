//! Shaders, from the level of their source down to SPIR-V binaries for Vulkan.
//!
//! - [`shader`] says what `arith`, `math`, `vector`, `func` and `scf` cannot: resources, pointers, matrices,
//!   early exits and builtin functions.
//! - [`spv`] has one op, which stands for one SPIR-V instruction.

pub mod shader;
mod signature;
pub mod spv;

use opweave::Dialect;

/// Both dialects of this crate, and those that shaders use besides.
pub static DIALECT: Dialect = Dialect::bundle(&[&shader::DIALECT, &spv::DIALECT]);
