//! Positions of lanes, and vectors whose lanes are all the same.

use opweave::prelude::*;
use opweave::semantics::Datum;
use smallvec::SmallVec;

use super::repeated_scalar;

/// An index for each of the leading dimensions of a vector.
pub(crate) type Position = SmallVec<[i64; 4]>;

/// The row-major number of the first lane at a position. The vector's lanes must be countable.
pub(crate) fn lane_at(dims: &[Dim], position: impl IntoIterator<Item = i64>) -> i64 {
    let indices = position.into_iter().chain(std::iter::repeat(0));
    dims.iter().zip(indices).fold(0, |lane, (dim, index)| lane * dim.size() + index)
}

/// The position of the lane with a row-major number.
pub(crate) fn position_of(dims: &[Dim], mut lane: i64) -> Position {
    let mut position: Position = dims.iter().map(|dim| dim.size()).collect();
    for size in position.iter_mut().rev() {
        (*size, lane) = (lane % *size, lane / *size);
    }
    position
}

/// The number of lanes, unless that depends on the hardware or overflows.
pub(crate) fn fixed_lanes(dims: &[Dim]) -> Option<i64> {
    Dim::product(dims).filter(|_| !dims.iter().any(|dim| dim.is_scalable()))
}

/// Whether all lanes of both values are known to be one and the same scalar.
pub(super) fn are_one_splat(ir: &Ir<'_>, a: Value, b: Value) -> bool {
    let number = |value| {
        let datum = Datum::of(ir.ctx(), ir.constant_of(value)?);
        matches!(datum, Datum::Int(_) | Datum::Float(_)).then_some(datum)
    };
    number(a).is_some_and(|constant| number(b) == Some(constant))
        || repeated_scalar(ir, a).is_some_and(|scalar| repeated_scalar(ir, b) == Some(scalar))
}
