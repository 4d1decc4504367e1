//! The intrinsics that have ops of their own. Others are called with [`CallIntrinsic`](super::CallIntrinsic).
//!
//! The operands and the integer attributes of each op are declared in the order in which LLVM takes them.

mod coroutine;
mod float;
mod hint;
mod integer;
mod memory;
mod predicated;
mod vector;

pub use coroutine::*;
pub use float::*;
pub use hint::*;
pub use integer::*;
pub use memory::*;
pub use predicated::*;
pub use vector::*;
