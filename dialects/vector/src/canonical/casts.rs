//! Broadcasts, casts and transposes: chains become one op, and those that change nothing go.

use opweave::prelude::*;

use super::Scalar;
use super::lanes::fixed_lanes;
use crate::*;

rules! {
    for Op in [Broadcast, ShapeCast, BitCast, ExtractStridedSlice] {
        Op(x: t): t => x;
    }
    Transpose(x, permutation = order) if order.is_sorted() => x;

    Broadcast(Broadcast(x)) => Broadcast(x);
    ShapeCast(ShapeCast(x)) => ShapeCast(x);
    /// Through a type of unknown width, the two ends need not agree.
    BitCast(BitCast(x): middle) if middle.element(ctx).is_number() => BitCast(x);
    Transpose(Transpose(x, permutation = first), permutation = second)
        => Transpose(x, permutation = second.iter().map(|&dim| first[dim as usize]).collect());

    /// A broadcast adds leading dimensions of one lane by itself.
    Broadcast(ShapeCast(x: from): to) if to.dims(ctx)?.ends_with(from.dims(ctx)?) => Broadcast(x);
    /// A broadcast that repeats nothing only changes the shape.
    ShapeCast(Broadcast(x: from): to) if long_dims(from.get(ctx)?).eq(long_dims(to.get(ctx)?)) => ShapeCast(x);
    /// Moving only dimensions of one lane keeps the order of the lanes.
    Transpose(x: t, permutation = order) if keeps_lanes_in_order(t.dims(ctx)?, order) => ShapeCast(x);

    for Op in [ShapeCast, Transpose, ExtractStridedSlice] {
        /// Moving the lanes of a repeated scalar only gives it another shape.
        Op(Broadcast(x: Scalar)) => Broadcast(x);
    }
}

fn long_dims(vector: &VectorType) -> impl Iterator<Item = &Dim> {
    vector.dims.iter().filter(|&&dim| dim != Dim::Fixed(1))
}

fn keeps_lanes_in_order(dims: &[Dim], order: &[i64]) -> bool {
    fixed_lanes(dims).is_some()
        && order.iter().filter(|&&dim| dims[dim as usize] != Dim::Fixed(1)).is_sorted()
}
