//! Shaders, from the level of their source down to SPIR-V binaries for Vulkan.
//!
//! - [`shader`] says what `arith`, `math`, `vector`, `func` and `scf` cannot: resources, pointers, matrices,
//!   early exits and builtin functions.
//! - [`spv`] has one op, which stands for one SPIR-V instruction.
//! - [`LowerToSpvIntrinsics`] goes from the first to the second, and [`emit`](mod@emit) writes the binary.
//!   [`compile`] does both.
//! - [`target`] has the versions and capabilities.
//!
//! ```
//! use opweave::prelude::*;
//!
//! let ctx = Context::new(&[&opweave_spirv::DIALECT]);
//! let text = "func.func @main() { return }  shader.entry_point compute @main workgroup_size [64, 1, 1]";
//! let words = opweave_spirv::compile(&mut Ir::parse(&ctx, text)?)?;
//! assert_eq!(words[0], opweave_spirv::spirv::MAGIC_NUMBER);
//! # Ok::<(), Diagnostics>(())
//! ```

pub mod emit;
mod lower;
pub mod shader;
mod signature;
pub mod spv;
pub mod target;

pub use lower::LowerToSpvIntrinsics;
use opweave::prelude::*;
pub use spirv;

/// Both dialects of this crate, and those that shaders use besides.
pub static DIALECT: Dialect = Dialect::bundle(&[&shader::DIALECT, &spv::DIALECT]);

/// Lowers a valid module in place, and gives the words of its binary.
pub fn compile(ir: &mut Ir<'_>) -> Result<Vec<u32>, Diagnostics> {
    LowerToSpvIntrinsics {}.run(ir, ir.root().id())?;
    emit::emit(ir)
}
