//! Lanes of two vectors, in a new order.

use opweave::prelude::*;

use crate::POISON_INDEX;
use crate::shapes::{FixedVector, RankedVector, expect_same_elements, vector_of};

/// Picks along the first dimension from two vectors that are laid end to end.
///
/// ```mlir
/// %a = vector.step : vector<2xindex>
/// %0 = vector.shuffle %a, %a [3, -1, 0] : vector<2xindex>, vector<2xindex>
/// ```
#[derive(Op)]
#[op(
    name = "vector.shuffle",
    traits(pure, speculatable),
    format = "$lhs `,` $rhs $mask attr-dict `:` type($lhs) `,` type($rhs)"
)]
pub struct Shuffle {
    /// The first vector. One of rank 0 counts as one lane.
    #[operand(FixedVector)]
    pub lhs: Value,
    /// The second, which may differ in its first dimension.
    #[operand(FixedVector)]
    pub rhs: Value,
    /// Where each part of the result comes from, or [`POISON_INDEX`].
    #[attr]
    pub mask: Vec<i64>,
    /// Its first dimension is the length of the mask.
    #[result(infer = shuffled)]
    pub result: Inferred,
}

impl ShuffleRef<'_> {
    /// How many parts each operand offers.
    pub fn lengths(self) -> [i64; 2] {
        let length = |value| self.type_as::<VectorType>(value).dims.first().map_or(1, |dim| dim.size());
        [self.lhs(), self.rhs()].map(length)
    }
}

fn shuffled(op: ShuffleRef<'_>) -> Result<Type, Diagnostic> {
    expect_same_elements(*op, op.lhs(), op.rhs())?;
    let [lhs, rhs] = [op.lhs(), op.rhs()].map(|value| op.type_as::<VectorType>(value));
    ensure!(
        op,
        lhs.dims.get(1..) == rhs.dims.get(1..),
        "needs operands that differ only in their first dimension"
    );
    ensure!(op, !op.mask().is_empty(), "needs at least one lane in its mask");
    let [left, right] = op.lengths();
    let limit = left.saturating_add(right);
    if let Some(lane) = op.mask().iter().find(|lane| !(POISON_INDEX..limit).contains(lane)) {
        return Err(op.error(format_args!("picks lane {lane}, which is neither -1 nor below {limit}")));
    }
    let dims = [Dim::Fixed(op.mask().len() as i64)].into_iter().chain(lhs.dims.iter().copied().skip(1));
    Ok(vector_of(op.ctx(), dims, lhs.element))
}

/// Alternates the lanes of two vectors, along the last dimension.
///
/// ```mlir
/// %a = vector.step : vector<[2]xindex>
/// %0 = vector.interleave %a, %a : vector<[2]xindex> -> vector<[4]xindex>
/// ```
#[derive(Op)]
#[op(
    name = "vector.interleave",
    traits(pure, speculatable),
    format = "$lhs `,` $rhs attr-dict `:` type($lhs) `->` type($result)"
)]
pub struct Interleave {
    /// The even lanes.
    #[operand(AnyVector)]
    pub lhs: Value,
    /// The odd lanes.
    #[operand(same_as = lhs)]
    pub rhs: Value,
    /// Twice as long.
    #[result(from(lhs, doubled))]
    pub result: Inferred,
}

/// Parts the even lanes from the odd ones, along the last dimension.
///
/// ```mlir
/// %a = vector.step : vector<4xindex>
/// %even, %odd = vector.deinterleave %a : vector<4xindex> -> vector<2xindex>
/// ```
#[derive(Op)]
#[op(
    name = "vector.deinterleave",
    traits(pure, speculatable),
    format = "$source attr-dict `:` type($source) `->` type($even)"
)]
pub struct Deinterleave {
    /// A vector whose last dimension is even.
    #[operand(RankedVector)]
    pub source: Value,
    /// The even lanes.
    #[result(from(source, halved), name = "res1")]
    pub even: Inferred,
    /// The odd lanes.
    #[result(same_as = even, name = "res2")]
    pub odd: Inferred,
}

fn doubled(ctx: &Context, ty: Type) -> Option<Type> {
    resize_rows(ctx, ty, |size| size.checked_mul(2))
}

fn halved(ctx: &Context, ty: Type) -> Option<Type> {
    resize_rows(ctx, ty, |size| (size % 2 == 0).then_some(size / 2))
}

fn resize_rows(ctx: &Context, ty: Type, resize: fn(i64) -> Option<i64>) -> Option<Type> {
    let mut vector = ty.get::<VectorType>(ctx)?.clone();
    let row = match vector.dims.pop().unwrap_or(Dim::Fixed(1)) {
        Dim::Scalable(size) => Dim::Scalable(resize(size)?),
        row => Dim::Fixed(resize(row.size())?),
    };
    vector.dims.push(row);
    Some(ctx.ty(vector))
}
