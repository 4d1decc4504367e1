//! Output other than MLIR: a reference of a dialect, a drawing of a module, and the formats that dialects add.

mod docs;
mod dot;
mod format;
mod markdown;
mod op_docs;

pub use docs::docs;
pub use dot::dot;
pub use format::Format;
