//! Output for people: a reference of a dialect, and a drawing of a module.

mod docs;
mod dot;
mod markdown;
mod op_docs;

pub use docs::docs;
pub use dot::dot;
