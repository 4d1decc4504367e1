//! MLIR's `vector` dialect, with the text and the rules of MLIR 22.
//!
//! [`Masking`] and [`Maskable`] say how a mask switches off lanes of an op, for ours and for any other.

mod kind;
mod mask_state;
mod masking;
mod ops;
mod shapes;

pub use kind::CombiningKind;
pub use mask_state::MaskState;
pub use masking::*;
pub use ops::*;
use opweave::Dialect;

/// The `vector` dialect.
pub static DIALECT: Dialect = Dialect::new("vector").depends_on(&[&opweave_standard::arith::DIALECT]);
