//! What an op tells the general analyses and passes, which know no op by name.
//!
//! An op that implements none of these is left as it is, and what it might do is taken into account.

mod channel;
mod control;
mod loops;
mod ranges;
mod signature;
mod speculation;
mod variables;
mod view;

pub use channel::*;
pub use control::*;
pub use loops::*;
pub use ranges::*;
pub use signature::*;
pub use speculation::*;
pub use variables::*;
pub use view::*;
