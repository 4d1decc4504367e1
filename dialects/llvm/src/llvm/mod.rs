//! `llvm`: the instructions, globals and metadata of LLVM IR.
//!
//! The ops and types are here, the intrinsics in [`intr`], and debug information in [`di`].

mod attrs;
pub mod intr;
mod ops;
mod passes;
mod table;
mod types;

pub use attrs::*;
pub use ops::*;
pub use types::*;

/// The `llvm` dialect. As in MLIR, an op that it does not define is accepted in generic form.
pub static DIALECT: opweave::Dialect = opweave::Dialect::new("llvm")
    .unknown_ops()
    .verifies_attributes(attrs::check_attribute)
    .function_modes(passes::FUNCTION_MODES)
    .formats(&[crate::emit::FORMAT])
    .constants(ops::materialize)
    .own_poison(|b, result| b.emit(Poison::new(result)));
