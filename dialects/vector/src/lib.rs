//! MLIR's `vector` dialect, with the text and the rules of MLIR 22.
//!
//! [`Masking`] and [`Maskable`] say how a mask switches off lanes of an op, for ours and for any other.
//! [`shuffles`] says what kind of shuffle a list of lanes describes.

mod canonical;
mod kind;
mod masking;
mod ops;
mod semantics;
mod shapes;
pub mod shuffles;

pub use kind::CombiningKind;
pub use masking::*;
pub use ops::*;
use opweave::Dialect;

/// The `vector` dialect.
pub static DIALECT: Dialect = Dialect::new("vector").depends_on(&[
    &opweave_standard::arith::DIALECT,
    &opweave_standard::scf::DIALECT,
    &opweave_standard::ub::DIALECT,
]);
