//! The constraints and the arithmetic on shapes that several ops share.

use opweave::diagnostic::count;
use opweave::prelude::*;
use opweave::types::Dims;

fn is_vector(ctx: &Context, ty: Type, test: impl FnOnce(&VectorType) -> bool) -> bool {
    ty.get(ctx).is_some_and(test)
}

constraint! {
    /// Any vector but one of rank 0.
    pub(crate) RankedVector: Type = "a vector of rank 1 or more", |ctx, ty| is_vector(ctx, ty, |v| v.rank() > 0);
    /// Vectors without a scalable dimension.
    pub(crate) FixedVector: Type = "a vector that is not scalable", |ctx, ty| is_vector(ctx, ty, |v| !v.is_scalable());
    /// Vectors of one dimension.
    pub(crate) Row: Type = "a vector of rank 1", |ctx, ty| is_vector(ctx, ty, |v| v.rank() == 1);
    /// Vectors of one dimension, which is scalable.
    pub(crate) ScalableRow: Type = "a scalable vector of rank 1",
        |ctx, ty| matches!(ty.get::<VectorType>(ctx).map(|v| &v.dims[..]), Some([Dim::Scalable(_)]));
    /// What can switch lanes off.
    pub(crate) LaneMask: Type = "a vector of `i1`, of rank 1 or more",
        |ctx, ty| is_vector(ctx, ty, |v| v.rank() > 0 && v.element == Type::I1);
    /// Tensors whose rank is known.
    pub(crate) RankedTensor: Type = "a ranked tensor", |ctx, ty| ty.is::<TensorType>(ctx) && ty.dims(ctx).is_some();
}

/// What a vector can be read from and written to.
pub(crate) const BUFFER: AnyOf<RankedMemRef, RankedTensor> = AnyOf(RankedMemRef, RankedTensor);

/// The vector type with these dimensions.
pub(crate) fn vector_of(ctx: &Context, dims: impl IntoIterator<Item = Dim>, element: Type) -> Type {
    ctx.ty(VectorType { dims: dims.into_iter().collect(), element })
}

/// The vector type with these dimensions, or the element type itself if there are none.
pub(crate) fn vector_or_scalar(ctx: &Context, dims: impl IntoIterator<Item = Dim>, element: Type) -> Type {
    let dims: Dims = dims.into_iter().collect();
    if dims.is_empty() { element } else { ctx.ty(VectorType { dims, element }) }
}

/// The dimensions of a value; none for a scalar.
pub(crate) fn dims_of<'c>(ir: &Ir<'c>, value: Value) -> &'c [Dim] {
    ir.type_of(value).dims(ir.ctx()).unwrap_or_default()
}

/// The type of the lanes or elements of a value, or that of a scalar itself.
pub(crate) fn element_type(ir: &Ir<'_>, value: Value) -> Type {
    ir.type_of(value).element(ir.ctx())
}

/// The type of a mask with a lane for each lane of `value`.
pub(crate) fn mask_type_of(op: OpRef<'_>, value: Value) -> Type {
    op.type_of(value).with_element(op.ctx(), Type::I1)
}

/// Whether the numbers lie below `limit` and none repeats.
pub(crate) fn are_distinct_below(limit: usize, numbers: impl IntoIterator<Item = i64>) -> bool {
    let mut seen: smallvec::SmallVec<[bool; 16]> = smallvec::smallvec![false; limit];
    numbers.into_iter().all(|number| {
        let slot = usize::try_from(number).ok().and_then(|number| seen.get_mut(number));
        slot.is_some_and(|slot| !std::mem::replace(slot, true))
    })
}

/// Checks that a value has the type that the rest of the op demands. `what` names it, as in "a result".
pub(crate) fn expect_type(op: OpRef<'_>, what: &str, value: Value, expected: Type) -> VerifyResult {
    let found = op.type_of(value);
    ensure!(op, found == expected, "needs {what} of `{}`, not `{}`", op.show(expected), op.show(found));
    Ok(())
}

/// Checks that two values have one element type.
pub(crate) fn expect_same_elements(op: OpRef<'_>, a: Value, b: Value) -> VerifyResult {
    let (a, b) = (element_type(op.ir(), a), element_type(op.ir(), b));
    ensure!(op, a == b, "needs one element type, but has `{}` and `{}`", op.show(a), op.show(b));
    Ok(())
}

/// Checks that there is an index for each dimension of `base`.
pub(crate) fn expect_indices(op: OpRef<'_>, base: Value, indices: Values<'_>) -> VerifyResult {
    let (rank, found) = (dims_of(op.ir(), base).len(), indices.len());
    ensure!(op, rank == found, "needs an index for each of {}, but has {found}", count(rank, "dimension"));
    Ok(())
}

/// Checks an access that moves single elements between `base` and the lanes of `vector`.
pub(crate) fn check_access(op: OpRef<'_>, base: Value, indices: Values<'_>, vector: Value) -> VerifyResult {
    expect_same_elements(op, base, vector)?;
    expect_indices(op, base, indices)
}

/// The number of bits in the last dimension of a vector, or in a number. Unknown for other types.
pub(crate) fn row_bits(ctx: &Context, ty: Type) -> Option<u128> {
    let (lanes, element) = match (ty.get::<VectorType>(ctx), ty.get::<opweave::types::ComplexType>(ctx)) {
        (Some(vector), _) => (vector.dims.last().map_or(1, |dim| dim.size()), vector.element),
        (_, Some(complex)) => (2, complex.0),
        _ => (1, ty),
    };
    Some(lanes as u128 * u128::from(element.storage_width()?))
}
