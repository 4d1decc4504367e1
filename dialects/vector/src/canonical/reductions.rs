//! A reduction with nothing to reduce is an elementwise op, and a sum goes into a contraction that began at zero.

use opweave::prelude::*;
use opweave::schema::Flags;
use opweave_standard::arith::{AddF, AddI, FastMath};

use super::forward;
use crate::CombiningKind::Add;
use crate::shapes::{dims_of, element_type};
use crate::*;

rules! {
    // In another block the sum may run more often than the contraction did.
    sum @ AddI(product @ once Contract(a, b, const 0, indexing_maps = maps, iterator_types = loops, kind = Add), acc)
        if product.block() == sum.block() => Contract(a, b, acc, indexing_maps = maps, iterator_types = loops);
    /// The terms are added in another order, which the sum must allow.
    sum @ AddF(product @ once Contract(a, b, const c as ApFloat, indexing_maps = maps, iterator_types = loops, kind = Add), acc)
        if c.is_zero() && sum.fastmath().contains(FastMath::Reassoc | FastMath::Nsz) && product.block() == sum.block()
        => Contract(a, b, acc, indexing_maps = maps, iterator_types = loops);
}

canonical_forms!(reduction_of_one_lane, multi_reduction_of_unit_dims);

/// Whether an op is a reduction that combines each lane with its accumulator and with no other lane.
pub(super) fn is_elementwise_reduction(op: OpRef<'_>) -> bool {
    let dims = || dims_of(op.ir(), op.operands().at(0));
    let kind = if let Some(reduction) = op.cast::<ReductionRef<'_>>() {
        dims().iter().all(|&dim| dim == Dim::Fixed(1)).then(|| reduction.kind())
    } else {
        let reduction = op.cast::<MultiReductionRef<'_>>();
        reduction
            .filter(|op| op.dims().iter().all(|&dim| dims()[dim as usize] == Dim::Fixed(1)))
            .map(|op| op.kind())
    };
    kind.is_some_and(|kind| kind.has_arithmetic(element_type(op.ir(), op.operands().at(0))))
}

/// `source` without its dimensions of one lane that `ty` lacks.
fn squeeze(b: &mut Builder<'_, '_>, source: Value, ty: Type) -> Value {
    if b.type_of(source) == ty {
        source
    } else if ty.is::<VectorType>(b.ctx()) {
        b.emit(ShapeCast::new(source, ty))
    } else {
        let origin = vec![Mixed::Static(0); dims_of(b, source).len()];
        b.emit(Extract::new(source, origin, ty))
    }
}

fn reduction_of_one_lane(id: Id<Reduction>, b: &mut Builder<'_, '_>) -> Rewrite {
    let op = b.get(id);
    require(is_elementwise_reduction(*op))?;
    let (kind, source, acc, fastmath, ty) =
        (op.kind(), op.source(), op.acc(), op.fastmath(), b.type_of(op.result()));
    let lane = squeeze(b, source, ty);
    let result = acc.map_or(lane, |acc| kind.combine(b, acc, lane, fastmath));
    forward(b, id, result)
}

fn multi_reduction_of_unit_dims(id: Id<MultiReduction>, b: &mut Builder<'_, '_>) -> Rewrite {
    let op = b.get(id);
    require(is_elementwise_reduction(*op))?;
    let (kind, source, acc, ty) = (op.kind(), op.source(), op.acc(), b.type_of(op.result()));
    let lanes = squeeze(b, source, ty);
    let result = kind.combine(b, acc, lanes, Flags::NONE);
    forward(b, id, result)
}
