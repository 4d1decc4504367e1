//! Positions of lanes, and constants whose lanes are moved about.

use opweave::prelude::*;
use smallvec::SmallVec;

use super::repeated_scalar;
use crate::shapes::dims_of;

/// An index for each of the leading dimensions of a vector.
pub(super) type Position = SmallVec<[i64; 4]>;

/// The row-major number of the first lane at a position. The vector's lanes must be countable.
pub(super) fn lane_at(dims: &[Dim], position: impl IntoIterator<Item = i64>) -> i64 {
    let indices = position.into_iter().chain(std::iter::repeat(0));
    dims.iter().zip(indices).fold(0, |lane, (dim, index)| lane * dim.size() + index)
}

/// The position of the lane with a row-major number.
pub(super) fn position_of(dims: &[Dim], mut lane: i64) -> Position {
    let mut position: Position = dims.iter().map(|dim| dim.size()).collect();
    for size in position.iter_mut().rev() {
        (*size, lane) = (lane % *size, lane / *size);
    }
    position
}

/// The number of lanes, unless that depends on the hardware or overflows.
pub(super) fn fixed_lanes(dims: &[Dim]) -> Option<i64> {
    Dim::product(dims).filter(|_| !dims.iter().any(|dim| dim.is_scalable()))
}

/// The lanes of a constant vector.
pub(super) fn dense_of<'c>(ir: &Ir<'c>, value: Value) -> Option<&'c DenseElements> {
    ir.constant_of(value)?.get(ir.ctx())
}

/// The constant that a scalar is, or that all lanes of a vector are.
pub(super) fn uniform_constant(ir: &Ir<'_>, value: Value) -> Option<Attr> {
    let (ctx, constant) = (ir.ctx(), ir.constant_of(value)?);
    match constant.get::<DenseElements>(ctx) {
        Some(dense) => dense.element(ctx, 0).filter(|_| dense.is_splat()),
        None => (constant.is::<IntegerAttr>(ctx) || constant.is::<FloatAttr>(ctx)).then_some(constant),
    }
}

/// Whether all lanes of both values are known to be one and the same scalar.
pub(super) fn are_one_splat(ir: &Ir<'_>, a: Value, b: Value) -> bool {
    uniform_constant(ir, a).is_some_and(|constant| uniform_constant(ir, b) == Some(constant))
        || repeated_scalar(ir, a).is_some_and(|scalar| repeated_scalar(ir, b) == Some(scalar))
}

/// The constant result of an op, from the attribute of each lane or of all.
pub(super) fn constant_result(op: OpRef<'_>, lanes: impl IntoIterator<Item = Attr>) -> Option<Folded> {
    let (ctx, ty) = (op.ctx(), op.type_of(op.results().at(0)));
    match ty.is::<VectorType>(ctx) {
        true => Some(ctx.attr(DenseElements::from_attrs(ctx, ty, lanes)?).into()),
        false => lanes.into_iter().next().map(Folded::from),
    }
}

/// Folds an op whose lanes all come from `source`, if that is poison or has one constant in all lanes.
pub(super) fn fold_uniform(op: OpRef<'_>, source: Value) -> Option<Folded> {
    if op.is_poison(source) {
        return Some(Folded::Poison);
    }
    constant_result(op, [uniform_constant(op.ir(), source)?])
}

/// Folds an op that takes some lanes of a constant `source`. `origin` gives the lane there for each of the result.
pub(super) fn fold_moved(op: OpRef<'_>, source: Value, origin: impl Fn(i64) -> i64) -> Option<Folded> {
    fold_uniform(op, source).or_else(|| {
        let (ctx, ty) = (op.ctx(), op.type_of(op.results().at(0)));
        let dense = dense_of(op.ir(), source).filter(|dense| !dense.is_splat())?;
        let Some(dims) = ty.dims(ctx) else { return Some(dense.element(ctx, origin(0) as u64)?.into()) };
        let bytes =
            (0..fixed_lanes(dims)?).flat_map(|lane| lane_bytes(dense, origin(lane))).copied().collect();
        Some(ctx.attr(DenseElements::from_bytes(ctx, ty, bytes)?).into())
    })
}

/// Each insert into a constant makes a new one, so a chain of them needs a bound.
const MOST_LANES_TO_COPY: u64 = 1024;

/// Folds an op that writes its first operand into the trailing dimensions of its second, from a position on.
pub(super) fn fold_overwritten(op: OpRef<'_>, start: impl IntoIterator<Item = i64>) -> Option<Folded> {
    let (ctx, ir, value, dest) = (op.ctx(), op.ir(), op.operands().at(0), op.operands().at(1));
    let old = dense_of(ir, dest).filter(|old| !old.is_splat() && old.len() <= MOST_LANES_TO_COPY)?;
    ir.constant_of(value)?;
    let (part, whole) = (dims_of(ir, value), dims_of(ir, dest));
    let (first, uniform) = (lane_at(whole, start), uniform_constant(ir, value));
    let mut lanes: Vec<_> = (0..old.len()).map(|lane| old.element(ctx, lane)).collect::<Option<_>>()?;
    for lane in 0..fixed_lanes(part)? {
        let offset = lane_at(&whole[whole.len() - part.len()..], position_of(part, lane));
        lanes[(first + offset) as usize] =
            uniform.or_else(|| dense_of(ir, value)?.element(ctx, lane as u64))?;
    }
    constant_result(op, lanes)
}

/// The stored bytes of one lane.
pub(super) fn lane_bytes(dense: &DenseElements, lane: i64) -> &[u8] {
    let size = dense.element_size();
    &dense.bytes()[if dense.is_splat() { 0 } else { lane as usize * size }..][..size]
}
