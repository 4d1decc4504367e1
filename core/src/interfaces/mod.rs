//! What an op tells the general analyses and passes, which know no op by name.
//!
//! An op that implements none of these is left as it is, and what it might do is taken into account.

mod loops;
mod view;

pub use loops::*;
pub use view::*;
