//! MLIR's `llvm` dialect with its intrinsics, and `dlti`, which describes a target's data layout.
//!
//! ```
//! use opweave::prelude::*;
//! use opweave_llvm::llvm;
//!
//! let ctx = Context::new(&[&opweave_llvm::DIALECT]);
//! let ir = Ir::parse(&ctx, "llvm.func @printf(!llvm.ptr, ...) -> i32").unwrap();
//! let printf = ir.body().first_op().and_then(OpRef::cast::<llvm::FuncRef<'_>>).unwrap();
//! assert!(printf.signature_type().is_variadic);
//! ```

pub mod dlti;
mod emit;
pub mod llvm;

pub use emit::to_llvm_ir;
use opweave::Dialect;

/// Both dialects of this crate.
pub static DIALECT: Dialect = Dialect::bundle(&[&dlti::DIALECT, &llvm::DIALECT]);
