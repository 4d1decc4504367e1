//! Facts that are worked out from the IR, and the cache that shares them between passes.
//!
//! Ask an op for an [`Analysis`] of all that it holds, or a region for a [`RegionAnalysis`] of its blocks. The result
//! is computed once, and again only after an edit. It borrows the IR, so nothing can be edited while it is in use: a
//! pass first decides what to change, and then changes it.

mod cache;

pub use cache::{Analysis, Cached, RegionAnalysis};
