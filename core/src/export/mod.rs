//! Output for people: the reference of a dialect, and a drawing of a module.

mod docs;
mod dot;
mod markdown;
mod op_docs;

pub use self::docs::docs;
pub use self::dot::dot;
