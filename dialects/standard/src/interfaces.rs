//! What loops, other ops with regions, and views have in common.

use opweave::interfaces::Addition;
pub use opweave::interfaces::{LoopLike, LoopLikeRef, LoopRange, ViewLike, ViewLikeRef};
use opweave::prelude::*;

use crate::arith::{AddIRef, Overflow};

/// One way in which control enters a region, passes between two, or leaves the op that holds them.
#[derive(Clone, Copy, Debug)]
pub struct Edge<'ir> {
    /// The op with the regions, or a terminator in them.
    pub from: OpRef<'ir>,
    /// What is passed: the last operands of `from`.
    pub values: Values<'ir>,
    /// What receives it: arguments of a region, or the results of the op.
    pub inputs: Values<'ir>,
}

impl<'ir> Edge<'ir> {
    /// The edges from each `return_like` terminator of `region` to `inputs`.
    pub fn returns(region: RegionRef<'ir>, inputs: Values<'ir>) -> impl Iterator<Item = Self> {
        let exits = region.blocks().filter_map(BlockRef::last_op).filter(|op| op.has(Traits::RETURN_LIKE));
        exits.map(move |from| Self { from, values: from.operands(), inputs })
    }
}

/// An op that runs its regions, and passes values into, between and out of them. Their types are verified.
#[op_interface(verify_regions = check_edges)]
pub trait RegionBranch<'ir> {
    /// Reports each edge along which values may pass. By default each region hands its results to the op.
    fn report_edges(self, report: &mut dyn FnMut(Edge<'ir>)) {
        let op = self.op();
        op.regions().iter().flat_map(|region| Edge::returns(region, op.results())).for_each(report);
    }
}

fn check_edges(op: RegionBranchRef<'_>) -> VerifyResult {
    let mut wrong = None;
    op.report_edges(&mut |edge| {
        wrong = wrong.or((!edge.values.types().eq(edge.inputs.types())).then_some(edge));
    });
    let Some(Edge { from, values, inputs }) = wrong else { return Ok(()) };
    let shown = |values: Values<'_>| op.show(values.types().collect::<Vec<_>>());
    let error =
        op.error(format_args!("passes `{}` to values of the types `{}`", shown(values), shown(inputs)));
    Err(if from == *op { error } else { error.note_at(op.ctx(), from.location(), "they are passed here") })
}

#[op_interface]
impl<'ir> Addition<'ir> for AddIRef<'ir> {
    fn exact_terms(self, is_unsigned: bool) -> Option<(Value, Value)> {
        let no_wrap = if is_unsigned { Overflow::Nuw } else { Overflow::Nsw };
        self.overflow().contains(no_wrap).then(|| (self.lhs(), self.rhs()))
    }
}

/// An op in `scf.forall.in_parallel`, which writes one thread's part of shared results.
#[op_interface]
pub trait ParallelCombining<'ir> {
    /// The arguments of the `scf.forall` that it writes to.
    fn destinations(self) -> Values<'ir>;
}
