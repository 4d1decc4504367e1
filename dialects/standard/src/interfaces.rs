//! What loops, other ops with regions, and views have in common.

use opweave::interfaces::Addition;
pub use opweave::interfaces::{
    Edge, LoopLike, LoopLikeRef, LoopRange, RegionBranch, RegionBranchRef, ViewLike, ViewLikeRef,
};
use opweave::prelude::*;

use crate::arith::{AddIRef, Overflow};

#[op_interface]
impl<'ir> Addition<'ir> for AddIRef<'ir> {
    fn exact_terms(self, is_unsigned: bool) -> Option<(Value, Value)> {
        let no_wrap = if is_unsigned { Overflow::Nuw } else { Overflow::Nsw };
        self.overflow().contains(no_wrap).then(|| (self.lhs(), self.rhs()))
    }
}

/// An item in the mapping of an `scf.forall`, which says what of a device runs a dimension.
#[attr_interface]
pub trait DeviceMapping {
    /// Whether it stands for no dimension, and says which threads take part.
    fn is_mask(&self) -> bool {
        false
    }
}

/// An op in `scf.forall.in_parallel`, which writes one thread's part of shared results.
#[op_interface]
pub trait ParallelCombining<'ir> {
    /// The arguments of the `scf.forall` that it writes to.
    fn destinations(self) -> Values<'ir>;
}
