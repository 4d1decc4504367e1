//! Which values are constants, and which code can run, found together.

use super::Analysis;
use super::dataflow::graph::{FlowGraph, OUTSIDE, Point, Step};
use super::dataflow::hops::Hop;
use super::dataflow::{Facts, Lattice, SparseForward, solve_forward};
use crate::interfaces::{Known, RegionBranchRef};
use crate::ir::{Block, BlockRef, Op, OpRef, Value, ValueRef};
use crate::rewrite::{Folded, has_early_use};
use crate::schema::Traits;
use crate::semantics::{self, Datum, SemanticsRef};

/// Sparse conditional constant propagation: the values that always hold one constant, and the code that may run.
///
/// It asks each op's [`Semantics`](semantics::Semantics). An op's [`Fold`](crate::rewrite::Fold) is asked too, but
/// sees only the constants that are in the IR.
#[derive(Debug)]
pub struct Constants(Facts<Datum>);

impl Analysis for Constants {
    fn compute(root: OpRef<'_>) -> Self {
        let graph = FlowGraph::new(root);
        let is_tangled = |step: &Step<'_>| match step {
            Step::Start(block) => block.region().is_some_and(has_early_use),
            _ => false,
        };
        let propagation = Propagation { asks_folders: !graph.steps.iter().any(is_tangled) };
        Self(solve_forward(&propagation, graph, root.ir(), None))
    }
}

impl Constants {
    /// What a value always holds, or else [`Datum::Unknown`]. Where it may be poison, it may be taken to hold this.
    #[inline]
    pub fn datum(&self, value: Value) -> &Datum {
        self.0.get(value).unwrap_or(&Datum::Unknown)
    }

    /// Whether control may get to an op.
    pub fn reaches(&self, op: Op) -> bool {
        self.0.reaches(op)
    }

    /// Whether control may get to a block.
    pub fn reaches_block(&self, block: Block) -> bool {
        self.0.reaches_block(block)
    }

    pub(super) fn facts(&self) -> &Facts<Datum> {
        &self.0
    }

    /// Replaces `hops` by those from a step that the constants allow. `graph` has the same root.
    pub(super) fn live_hops<'ir>(&self, graph: &FlowGraph<'ir>, point: Point, hops: &mut Vec<Hop<'ir>>) {
        graph.hops_from(point, Known::new(&|value| self.datum(value).clone()), hops);
        let is_reached = |point| point == OUTSIDE || self.0.reaches_point(point);
        hops.retain(|hop| is_reached(hop.to) && hop.needs.is_none_or(is_reached));
    }
}

/// Poison may be taken for any constant.
impl Lattice for Datum {
    #[inline]
    fn join(&self, other: &Self) -> Self {
        match (self, other) {
            (Self::Poison, either) | (either, Self::Poison) => either.clone(),
            _ if self == other => self.clone(),
            _ => Self::Unknown,
        }
    }
}

struct Propagation {
    /// No folder expects a value that depends on itself, as one in a graph may.
    asks_folders: bool,
}

impl SparseForward for Propagation {
    type Fact = Datum;

    #[inline]
    fn unknown(&self, _: ValueRef<'_>) -> Datum {
        Datum::Unknown
    }

    fn transfer(&self, op: OpRef<'_>, operands: &[Datum], results: &mut [Datum]) {
        if op.schema().traits().intersects(Traits::CONSTANT | Traits::POISON) {
            return results.fill(Datum::of_constant(op));
        }
        let has_semantics = op.cast::<SemanticsRef<'_>>().is_some();
        if has_semantics && !operands.is_empty() && operands.iter().all(is_unknown) || op.is_pinned() {
            return;
        }
        if has_semantics {
            results.iter_mut().zip(semantics::fold(op, operands)).for_each(|(result, datum)| *result = datum);
        }
        if self.asks_folders && results.iter().all(is_unknown) {
            let Some(folded) = op.folded() else { return };
            for (result, part) in results.iter_mut().zip(folded.parts()) {
                *result = datum_of(op, part, operands);
            }
        }
    }

    fn argument(
        &self,
        argument: ValueRef<'_>,
        from: Option<OpRef<'_>>,
        datum_of: &dyn Fn(Value) -> Datum,
    ) -> Datum {
        let owner = argument.block().and_then(BlockRef::parent).and_then(OpRef::cast::<RegionBranchRef<'_>>);
        let Some((owner, from)) = owner.zip(from) else { return Datum::Unknown };
        owner.computed_argument(from, argument.id(), Known::new(datum_of))
    }

    #[inline]
    fn constant(&self, datum: &Datum) -> Datum {
        datum.clone()
    }
}

#[inline]
fn is_unknown(datum: &Datum) -> bool {
    matches!(datum, Datum::Unknown)
}

fn datum_of(op: OpRef<'_>, folded: &Folded, operands: &[Datum]) -> Datum {
    match *folded {
        Folded::Constant(attr) => Datum::of(op.ctx(), attr),
        Folded::Value(value) => match op.operands().iter().position(|operand| operand == value) {
            Some(position) => operands[position].clone(),
            None => op.ir().value(value).defining_op().map_or(Datum::Unknown, Datum::of_constant),
        },
        Folded::Poison => Datum::Poison,
        Folded::Each(_) => Datum::Unknown,
    }
}
