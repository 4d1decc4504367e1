//! Folders and canonical forms of casts and views.

use opweave::prelude::*;
use opweave::types::Strides;

use super::{numbers, replace_by, retype, size_of, uncast, with_constants};
use crate::memref::*;
use crate::shapes::first_out_of_bounds;

rules! {
    Cast(x: t): t => x;
    Cast(Cast(x: from)): to if Cast::is_valid(ctx, from, to) => Cast(x);
    MemorySpaceCast(x: t): t => x;
    MemorySpaceCast(MemorySpaceCast(x)) => MemorySpaceCast(x);
    Transpose(x: t, permutation = order): t if order.is_identity() => x;
    Transpose(Transpose(x, permutation = first), permutation = second)
        => Transpose(x, permutation = one_after_another(first, second));
    View(x: t, const 0, []): t => x;
    View(cast @ Cast(_: t), shift, [sizes @ ..]) if t.get::<MemRefType>(ctx)?.has_identity_layout(ctx)
        => View(uncast(ir, cast.result())?, shift, [..sizes]);
}

canonical_forms!(drop_whole_subview, refine_subview, drop_idle_reinterpretation, refine_reinterpretation);

fn one_after_another(first: &AffineMap, second: &AffineMap) -> AffineMap {
    let original = |dim: &opweave::attrs::AffineExpr| first.results[dim.as_dim()? as usize].as_dim();
    AffineMap::projection(second.dims, second.results.iter().filter_map(original))
}

/// Whether `size` is known to be that of a dimension of `memref`.
fn is_size_of(ir: &Ir<'_>, memref: Value, dim: usize, size: Mixed) -> bool {
    let query = size.as_value().and_then(|size| ir.defined_by::<DimOpRef<'_>>(size));
    query.is_some_and(|query| query.source() == memref && ir.int_of(query.index()) == Some(dim as i64))
        || size_of(ir, memref, dim).is_some_and(|known| known.folded(ir) == size.folded(ir))
}

fn drop_whole_subview(op: Id<SubView>, b: &mut Builder<'_, '_>) -> Rewrite {
    let (view, source) = (b.get(op), b.get(op).source());
    require(view.offsets().is_all(b, 0) && view.strides().is_all(b, 1))?;
    require(view.sizes().iter().enumerate().all(|(dim, size)| is_size_of(b, source, dim, size)))?;
    replace_by(b, op, source)
}

/// Offsets, sizes and strides with their constants, and whether that changes any.
fn refined(ir: &Ir<'_>, old: [MixedList<'_>; 3]) -> ([Vec<Mixed>; 3], bool) {
    let new =
        [with_constants(ir, old[0], 0), with_constants(ir, old[1], 0), with_constants(ir, old[2], i64::MIN)];
    let has_changed = old.iter().zip(&new).any(|(old, new)| !old.iter().eq(new.iter().copied()));
    (new, has_changed)
}

fn refine_subview(op: Id<SubView>, b: &mut Builder<'_, '_>) -> Rewrite {
    let (ctx, view) = (b.ctx(), b.get(op));
    let (lists, has_constants) = refined(b, [view.offsets(), view.sizes(), view.strides()]);
    let source = uncast(b, view.source()).or(has_constants.then(|| view.source()))?;
    let statics = lists.each_ref().map(|list| list.iter().map(|item| item.dim().size()).collect::<Vec<_>>());
    require(
        first_out_of_bounds(b.type_of(source).dims(ctx)?, statics.each_ref().map(Vec::as_slice)).is_none(),
    )?;
    let (new, old) =
        (SubView::dropping(b, source, lists, &view.dropped_dims()?)?, view.type_of(view.result()));
    require(Cast::is_valid(ctx, new.result, old))?;
    b.set(op, SubView::SOURCE, source);
    b.set(op, SubView::OFFSETS, new.offsets);
    b.set(op, SubView::SIZES, new.sizes);
    b.set(op, SubView::STRIDES, new.strides);
    sharpen(b, op, new.result)
}

/// A memref that is put together from its own parts is that memref.
fn drop_idle_reinterpretation(op: Id<ReinterpretCast>, b: &mut Builder<'_, '_>) -> Rewrite {
    let view = b.get(op);
    let source = b
        .defined_by::<ExtractStridedMetadataRef<'_>>(view.source())
        .map_or(view.source(), |parts| parts.source());
    let stated =
        numbers(b.ctx(), b.type_of(source)).filter(|stated| stated.len() == 1 + 2 * view.sizes().len())?;
    let given = view.offsets().iter().chain(view.sizes().iter()).chain(view.strides().iter());
    let is_own = |(position, item): (usize, Mixed)| match item.as_value().map(|value| b.value(value).def()) {
        Some(ValueDef::Result(parts, index)) if parts.is::<ExtractStridedMetadata>() => {
            parts.operands().at(0) == source && index == position + 1
        }
        _ => item.constant(b).is_some_and(|number| number == stated[position].0),
    };
    require(given.enumerate().all(is_own))?;
    replace_by(b, op, source)
}

fn refine_reinterpretation(op: Id<ReinterpretCast>, b: &mut Builder<'_, '_>) -> Rewrite {
    let view = b.get(op);
    // Only the memory of the source matters.
    let keeps_memory = |inner: &OpRef<'_>| {
        inner.is::<Cast>()
            || inner.is::<ReinterpretCast>()
            || inner.is::<ExtractStridedMetadata>()
            || inner.cast::<SubViewRef<'_>>().is_some_and(|part| part.offsets().is_all(b, 0))
    };
    let original =
        b.value(view.source()).defining_op().filter(keeps_memory).map(|inner| inner.operands().at(0));
    let (lists, has_constants) = refined(b, [view.offsets(), view.sizes(), view.strides()]);
    let source = original.or(has_constants.then(|| view.source()))?;
    let (ctx, old) = (b.ctx(), view.type_of(view.result()));
    let extents = |list: &[Mixed]| list.iter().map(|item| item.dim().into()).collect();
    let layout = Strides { offset: lists[0][0].dim().into(), strides: extents(&lists[2]) }.to_attr(ctx);
    let dims = Some(lists[1].iter().map(|size| size.dim()).collect());
    let new = ctx.ty(MemRefType { dims, layout: Some(layout), ..*old.get(ctx)? });
    require(Cast::is_valid(ctx, new, old))?;
    b.set(op, ReinterpretCast::SOURCE, source);
    for (field, items) in
        [ReinterpretCast::OFFSETS, ReinterpretCast::SIZES, ReinterpretCast::STRIDES].into_iter().zip(lists)
    {
        b.set(op, field, items);
    }
    sharpen(b, op, new)
}

/// Like [`retype`], unless the new type states nothing more.
fn sharpen(ir: &mut Ir<'_>, op: impl Into<Op>, new: Type) -> Rewrite {
    let op = op.into();
    let (ctx, old) = (ir.ctx(), ir.type_of(ir.op(op).results().at(0)));
    retype(ir, op, if numbers(ctx, new) == numbers(ctx, old) { old } else { new })
}
