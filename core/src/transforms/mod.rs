//! The passes that every context has. They know ops only by their traits and interfaces.

mod canonicalize;

pub use canonicalize::{Canonicalize, RegionSimplify};
