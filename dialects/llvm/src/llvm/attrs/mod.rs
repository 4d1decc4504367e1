//! The attributes: keywords of instructions, constants without a number, and metadata.

pub mod di;
mod enums;
mod loops;
mod memory;
mod module;
mod named;
mod parameters;

pub use enums::*;
pub use loops::*;
pub use memory::*;
pub use module::*;
pub(super) use named::check_attribute;
pub use parameters::*;
