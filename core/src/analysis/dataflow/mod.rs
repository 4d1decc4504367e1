//! Solvers for dataflow problems: give a [`Lattice`] and a transfer function, and get the fixed point.
//!
//! | | Facts about | Flow |
//! |---|---|---|
//! | [`SparseForward`] | values | from operands to results |
//! | [`SparseBackward`] | values | from results to operands |
//! | [`DenseForward`] | the state between two ops | with control |
//! | [`DenseBackward`] | the state between two ops | against control |
//!
//! All follow branches, the regions of a [`RegionBranch`](crate::interfaces::RegionBranch) and, if the root is a
//! module, direct calls. All callers of a function share its facts. Edges that [`Constants`](super::Constants) rule
//! out are left out. Where an op does not say how control goes, the facts are those for the unknown.

mod backward;
mod dense;
mod forward;
pub(crate) mod graph;
pub(crate) mod hops;
pub(crate) mod order;

pub use backward::{Demands, SparseBackward};
pub use dense::{DenseBackward, DenseForward, States};
pub(crate) use forward::solve_forward;
pub use forward::{Facts, SparseForward};

/// What an analysis may know, ordered from the most precise to the least.
pub trait Lattice: Clone + PartialEq {
    /// How often the fact of one value may change before a sparse solver gives it up as unknown. This bounds the
    /// solver's time by a multiple of the size of the IR.
    const MAX_CHANGES: u16 = 40;

    /// The most precise fact that holds wherever one of the two does.
    fn join(&self, other: &Self) -> Self;

    /// A fact that covers `next`, to which this one has grown on a cycle. A lattice with long chains skips ahead
    /// here, so that the fact soon stops growing.
    fn widen(&self, next: Self) -> Self {
        next
    }
}

/// Whether something may be so.
impl Lattice for bool {
    fn join(&self, other: &Self) -> Self {
        *self || *other
    }
}

/// What may be so, of a finite number of things.
impl<T: Clone + Ord> Lattice for std::collections::BTreeSet<T> {
    fn join(&self, other: &Self) -> Self {
        self | other
    }
}

/// After so many changes, a fact is widened where control goes back.
const CHANGES_ON_A_CYCLE: u16 = 2;
/// After so many, it is widened wherever it changes.
const CHANGES_ANYWHERE: u16 = 16;

/// What `old` becomes when `new` arrives, unless it covers that. It has changed so many times before.
#[inline]
fn grow<L: Lattice>(old: &L, new: &L, changes: u16, goes_back: bool) -> Option<L> {
    let joined = Some(old.join(new)).filter(|joined| joined != old)?;
    let patience = if goes_back { CHANGES_ON_A_CYCLE } else { CHANGES_ANYWHERE };
    Some(if changes >= patience { old.widen(joined) } else { joined })
}
