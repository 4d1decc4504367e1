//! Facts that are worked out from the IR, and the cache that shares them between passes.
//!
//! Ask an op for an [`Analysis`] of all that it holds, or a region for a [`RegionAnalysis`] of its blocks. The result
//! is computed once, and again only after an edit. It borrows the IR, so nothing can be edited while it is in use: a
//! pass first decides what to change, and then changes it.

mod aliases;
mod cache;
mod call_graph;
mod constants;
pub mod dataflow;
mod liveness;
mod loops;
mod post_dominance;
mod ranges;

pub use aliases::{Aliases, Origin};
pub use cache::{Analysis, Cached, RegionAnalysis};
pub use call_graph::{CallGraph, CalleesFirst};
pub use constants::Constants;
pub use liveness::Liveness;
pub use loops::Loops;
pub use post_dominance::PostDominatorTree;
pub use ranges::IntRanges;

pub use crate::dominance::DominatorTree;
