//! Shuffle masks as plain slices. Every answer is that of LLVM's `ShuffleVectorInst`.
//!
//! ```
//! use opweave_vector::shuffles::ShuffleMask;
//!
//! let mask = ShuffleMask::new(&[7, -1, 5, 4], 4).unwrap();
//! assert!(mask.is_reverse());
//! assert_eq!(mask.commuted(), [3, -1, 1, 0]);
//! assert_eq!(mask.kinds()[0].to_string(), "single_source");
//! ```

mod constant;
mod kinds;
mod mask;

pub use constant::{from_constant, to_constant};
pub use kinds::{AnnotateShuffleKinds, ShuffleKind};
pub use mask::ShuffleMask;
