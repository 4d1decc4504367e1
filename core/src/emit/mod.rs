//! Output other than MLIR: the formats that dialects add and, with the feature `driver`, a reference of a dialect and
//! a drawing of a module.

#[cfg(feature = "driver")]
mod docs;
#[cfg(feature = "driver")]
mod dot;
mod format;
#[cfg(feature = "driver")]
mod markdown;
#[cfg(feature = "driver")]
mod op_docs;

pub use self::format::Format;
#[cfg(feature = "driver")]
pub use self::{docs::docs, dot::dot};
