//! The instructions, constants and globals.

mod aggregate;
mod arithmetic;
mod atomic;
mod branch;
mod call;
mod call_syntax;
mod cast;
mod constant;
mod exception;
mod function;
mod global;
mod linking;
mod memory;
mod symbol;

pub use aggregate::*;
pub use arithmetic::*;
pub use atomic::*;
pub use branch::*;
pub use call::*;
pub(crate) use call_syntax::Bundles;
pub use cast::*;
pub use constant::*;
pub use exception::*;
pub use function::*;
pub use global::*;
pub use linking::*;
pub use memory::*;
pub use symbol::*;
