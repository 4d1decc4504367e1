//! The constraints and the arithmetic on shapes that several ops share.

use opweave::prelude::*;
use opweave::types::Dims;

constraint! {
    pub(crate) RankedTensor: Type = "a ranked tensor", |ctx, ty| ty.is::<TensorType>(ctx) && ty.dims(ctx).is_some();
    pub(crate) Shaped: Type = "a tensor, a memref or a vector", |ctx, ty| ty.is_shaped(ctx);
    pub(crate) TensorOrMemRef: Type = "a ranked tensor or memref", |ctx, ty| is_array(ctx, ty) && ty.dims(ctx).is_some();
}

/// Whether it is a tensor or a memref. A vector counts as one element.
#[inline]
pub(crate) fn is_array(ctx: &Context, ty: Type) -> bool {
    ty.is::<TensorType>(ctx) || ty.is::<MemRefType>(ctx)
}

/// The dimensions of a value; none if it has no rank or no shape.
#[inline]
pub(crate) fn dims_of<'c>(ir: &Ir<'c>, value: Value) -> &'c [Dim] {
    ir.type_of(value).dims(ir.ctx()).unwrap_or_default()
}

pub(crate) fn is_static(ctx: &Context, ty: Type) -> bool {
    ty.dims(ctx).is_some_and(|dims| !dims.contains(&Dim::Dynamic))
}

/// Whether two shapes could be equal at run time.
pub(crate) fn are_compatible(a: &[Dim], b: &[Dim]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.is_compatible(*b))
}

/// A tensor type like `ty`, with other dimensions.
pub(crate) fn with_dims(ctx: &Context, ty: Type, dims: impl IntoIterator<Item = Dim>) -> Type {
    let encoding = ty.get::<TensorType>(ctx).and_then(|tensor| tensor.encoding);
    ctx.ty(TensorType { dims: Some(dims.into_iter().collect::<Dims>()), element: ty.element(ctx), encoding })
}

/// Whether the numbers lie below `limit` and none repeats.
pub(crate) fn are_distinct_below(limit: usize, numbers: &[i64]) -> bool {
    let mut seen: smallvec::SmallVec<[bool; 16]> = smallvec::smallvec![false; limit];
    numbers.iter().all(|&number| {
        let slot = usize::try_from(number).ok().and_then(|number| seen.get_mut(number));
        slot.is_some_and(|slot| !std::mem::replace(slot, true))
    })
}

pub(crate) fn is_permutation(numbers: &[i64]) -> bool {
    are_distinct_below(numbers.len(), numbers)
}

/// Checks that two values have one element type.
pub(crate) fn expect_same_elements(op: OpRef<'_>, a: Value, b: Value) -> VerifyResult {
    let [a, b] = [a, b].map(|value| op.type_of(value).element(op.ctx()));
    ensure!(op, a == b, "needs one element type, but has `{}` and `{}`", op.show(a), op.show(b));
    Ok(())
}

/// Checks that the shape of `value` could be `expected` at run time. `what` names it, as in "an output".
pub(crate) fn expect_dims(op: OpRef<'_>, what: &str, value: Value, expected: &[Dim]) -> VerifyResult {
    let ty = op.type_of(value);
    let fits = ty.dims(op.ctx()).is_none_or(|dims| are_compatible(dims, expected));
    let expected = || op.show(with_dims(op.ctx(), ty, expected.iter().copied()));
    ensure!(op, fits, "needs {what} in the shape of `{}`, not `{}`", expected(), op.show(ty));
    Ok(())
}

/// For `checks(...)`: the first operand and the first result have one element type.
pub(crate) fn keeps_elements(op: OpRef<'_>) -> VerifyResult {
    expect_same_elements(op, op.operands().at(0), op.results().at(0))
}

/// An `index` as what an op folds to.
pub(crate) fn folded_index(ctx: &Context, item: Mixed) -> Folded {
    match item {
        Mixed::Static(number) => Attr::int(ctx, Type::INDEX, number).into(),
        Mixed::Dynamic(value) => value.into(),
    }
}
