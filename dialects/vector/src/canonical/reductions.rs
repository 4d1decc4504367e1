//! A reduction with nothing to reduce is an elementwise op, and a sum goes into a contraction that began at zero.

use opweave::prelude::*;
use opweave::schema::Flags;
use opweave_standard::arith::{AddF, AddI, FastMath};

use super::{forward, replace};
use crate::shapes::{dims_of, element_type};
use crate::*;

canonical_forms!(
    reduction_of_one_lane,
    multi_reduction_of_unit_dims,
    integer_sum_into_contraction,
    float_sum_into_contraction
);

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

fn integer_sum_into_contraction(id: Id<AddI>, b: &mut Builder<'_, '_>) -> Rewrite {
    sum_into_contraction(id.into(), b, |ir, acc| ir.splat_of::<ApInt>(acc).is_some_and(|acc| acc.is_zero()))
}

/// The terms are added in another order, which the sum must allow.
fn float_sum_into_contraction(id: Id<AddF>, b: &mut Builder<'_, '_>) -> Rewrite {
    require(b.get(id).fastmath().contains(FastMath::Reassoc | FastMath::Nsz))?;
    sum_into_contraction(id.into(), b, |ir, acc| ir.splat_of::<ApFloat>(acc).is_some_and(ApFloat::is_zero))
}

fn sum_into_contraction(sum: Op, b: &mut Builder<'_, '_>, is_zero: fn(&Ir<'_>, Value) -> bool) -> Rewrite {
    let (op, terms) = (b.op(sum), b.op(sum).operands());
    let (contract, acc) = [(0, 1), (1, 0)].into_iter().find_map(|(own, other)| {
        let contract = b.defined_by::<ContractRef<'_>>(terms.at(own))?;
        let is_plain_sum = contract.kind() == CombiningKind::Add && is_zero(b, contract.acc());
        // In another block the sum may run more often than the contraction did.
        let can_move = b.value(contract.result()).has_one_use() && contract.block() == op.block();
        (is_plain_sum && can_move).then(|| (contract, terms.at(other)))
    })?;
    let (maps, loops) =
        (AttrValue::from_view(contract.indexing_maps()), AttrValue::from_view(contract.iterator_types()));
    let fused = Contract::new(contract.lhs(), contract.rhs(), acc, maps, loops);
    replace(b, sum, fused)
}
