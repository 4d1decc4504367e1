//! The values that each integer may have.

use super::dataflow::{Facts, Lattice, SparseForward};
use super::{Analysis, Constants};
use crate::Context;
use crate::interfaces::{InferRangeRef, LoopLikeRef, LoopRange};
use crate::ir::{BlockRef, Mixed, OpRef, Value, ValueRef};
use crate::number::IntRange;
use crate::semantics::Datum;
use crate::types::{TensorType, VectorType};

/// The range of each integer or index of up to 64 bits, and of the elements of each vector or tensor of those.
///
/// It starts from [`Constants`] and the bounds of loops, and asks each op's
/// [`InferRange`](crate::interfaces::InferRange).
#[derive(Debug)]
pub struct IntRanges(Facts<Option<IntRange>>);

impl Analysis for IntRanges {
    fn compute(root: OpRef<'_>) -> Self {
        Self(Inference { ctx: root.ctx(), constants: &root.analysis::<Constants>() }.solve(root))
    }
}

impl IntRanges {
    /// The range that a value lies in unless it is poison. One that is never computed has none.
    #[inline]
    pub fn get(&self, value: Value) -> Option<IntRange> {
        *self.0.get(value)?
    }
}

/// `None` is for what has no range.
impl Lattice for Option<IntRange> {
    #[inline]
    fn join(&self, other: &Self) -> Self {
        Some((*self)?.union((*other)?))
    }

    fn widen(&self, next: Self) -> Self {
        Some((*self)?.widened(next?))
    }
}

struct Inference<'a> {
    ctx: &'a Context,
    constants: &'a Constants,
}

impl Inference<'_> {
    fn range_of_constant(&self, value: Value) -> Option<IntRange> {
        let datum = self.constants.datum(value);
        let element = |index| IntRange::constant(datum.element(self.ctx, index).as_int()?);
        let count = Some(datum.listed_len(self.ctx).unwrap_or(1)).filter(|&count| count > 0)?;
        (1..count).try_fold(element(0)?, |all, index| Some(all.union(element(index)?)))
    }
}

impl SparseForward for Inference<'_> {
    type Fact = Option<IntRange>;

    #[inline]
    fn unknown(&self, value: ValueRef<'_>) -> Self::Fact {
        let ty = value.ty();
        let has_elements =
            !ty.is_number() && (ty.is::<VectorType>(self.ctx) || ty.is::<TensorType>(self.ctx));
        let scalar = if has_elements { ty.element(self.ctx) } else { ty };
        let has_range = |width: &u32| scalar.is_int_or_index() && (1..=IntRange::MAX_WIDTH).contains(width);
        scalar.storage_width().filter(has_range).map(IntRange::full)
    }

    fn transfer(&self, op: OpRef<'_>, operands: &[Self::Fact], results: &mut [Self::Fact]) {
        // A masked op leaves some elements out.
        let inference = op.cast::<InferRangeRef<'_>>().filter(|_| !op.is_pinned());
        for ((position, value), result) in op.results().iter().enumerate().zip(results) {
            let Some(full) = *result else { continue };
            let found = self.range_of_constant(value).or_else(|| inference?.result_range(position, operands));
            *result = found.filter(|found| found.width() == full.width()).or(*result);
        }
    }

    fn argument(
        &self,
        argument: ValueRef<'_>,
        _: Option<OpRef<'_>>,
        fact_of: &dyn Fn(Value) -> Self::Fact,
    ) -> Self::Fact {
        let full = self.unknown(argument)?;
        let owner = argument.block().and_then(BlockRef::parent).and_then(OpRef::cast::<LoopLikeRef<'_>>);
        let range =
            owner.into_iter().flat_map(LoopLikeRef::ranges).find(|range| range.variable == argument.id());
        Some(range.and_then(|range| induction_range(range, full.width(), fact_of)).unwrap_or(full))
    }

    fn constant(&self, fact: &Self::Fact) -> Datum {
        fact.and_then(IntRange::as_constant).into()
    }
}

fn induction_range(
    range: LoopRange,
    width: u32,
    fact_of: &dyn Fn(Value) -> Option<IntRange>,
) -> Option<IntRange> {
    let bounds = |item| match item {
        Mixed::Static(number) => Some([number.into(); 2]),
        Mixed::Dynamic(value) => fact_of(value).map(|fact| fact.bounds(!range.is_unsigned)),
    };
    let (lower, upper, step) = (bounds(range.lower)?, bounds(range.upper)?, bounds(range.step)?);
    (step[0] > 0).then_some(())?;
    let stride = if lower[0] == lower[1] && step[0] == step[1] { step[0] } else { 1 };
    // If the loop never runs, any range is right.
    let length = (upper[1] - 1 - lower[0]).max(0);
    Some(IntRange::wrapping(width, [lower[0], lower[0] + length / stride * stride]))
}
