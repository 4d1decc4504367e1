//! The operations, one family in each file.

mod cast;
mod contract;
mod element;
mod gather;
mod load;
mod make_mask;
mod mask;
mod masked_memory;
mod misc;
mod product;
mod reduce;
mod shuffle;
mod slice;
mod transfer;

pub use cast::*;
pub use contract::*;
pub use element::*;
pub use gather::*;
pub use load::*;
pub use make_mask::*;
pub use mask::*;
pub use masked_memory::*;
pub use misc::*;
pub use product::*;
pub use reduce::*;
pub use shuffle::*;
pub use slice::*;
pub use transfer::*;
