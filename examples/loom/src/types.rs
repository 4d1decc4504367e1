//! The types.

use opweave::prelude::*;
use opweave::text::Verbatim;

/// What carries a thread across.
#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "loom.shuttle")]
pub struct ShuttleType;

/// A thread of numbers.
#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "loom.thread", format = "`<` $fibre_type (`,` $plies^)? `>`")]
pub struct ThreadType {
    #[param(Float)]
    pub fibre_type: Type,
    /// How many strands it has.
    #[param(default = 1)]
    pub plies: u32,
}

// TODO: It is kept as text, since its syntax is C++. Its parameters were `shape: ::llvm::ArrayRef<int64_t>`,
// `threadType: ::mlir::Type`.
/// Woven threads.
#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "loom.cloth", format = "`` $text")]
pub struct ClothType {
    pub text: Verbatim,
}
