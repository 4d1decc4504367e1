//! Folders of what a memref says about itself.

use opweave::prelude::*;

use super::{numbers, uncast};
use crate::arith::Constant;
use crate::memref::rules::rank;
use crate::memref::*;
use crate::regions::replace_all;
use crate::shapes::kept;

/// The size of a dimension of a memref, if its type states that, or the op that made it was given it.
pub fn size_of(ir: &Ir<'_>, memref: Value, dim: usize) -> Option<Mixed> {
    let dims = ir.type_of(memref).dims(ir.ctx())?;
    if let Some(size) = dims.get(dim)?.fixed() {
        return Some(size.into());
    }
    let op = ir.value(memref).defining_op()?;
    if let Some(view) = op.cast::<SubViewRef<'_>>() {
        return kept(view.sizes().iter(), &view.dropped_dims()?).nth(dim);
    }
    let listed = op.cast::<ReinterpretCastRef<'_>>().map(|op| op.sizes());
    if let Some(sizes) = listed.or_else(|| Some(op.cast::<ExpandShapeRef<'_>>()?.output_shape())) {
        return sizes.get(dim);
    }
    // These ops take a value for each dynamic size, from some operand on.
    let first = [(op.is::<Alloc>() || op.is::<Alloca>()), op.is::<Realloc>(), op.is::<View>()]
        .iter()
        .position(|&is| is)?;
    op.operands().get(first + dims[..dim].iter().filter(|&&dim| dim == Dim::Dynamic).count()).map(Mixed::from)
}

rules! {
    DimOp(memref, const dim as i64)
        if let Some(Mixed::Static(size)) = size_of(ir, memref, dim.try_into().ok()?) => const size;
    DimOp(memref, const dim as i64)
        if let Some(Mixed::Dynamic(size)) = size_of(ir, memref, dim.try_into().ok()?) => size;
    Rank(_: t) => const rank(ctx, t)?;
    AssumeAlignment(aligned @ AssumeAlignment(_, alignment = known), alignment = wanted) if known >= wanted => aligned;
}

canonical_forms!(state_static_metadata, metadata_through_cast);

fn state_static_metadata(op: Id<ExtractStridedMetadata>, b: &mut Builder<'_, '_>) -> Rewrite {
    let (ctx, view) = (b.ctx(), b.get(op));
    let stated = view.results().iter().skip(1).zip(numbers(ctx, view.type_of(view.source()))?);
    let used = stated.filter(|&(result, _)| !b.value(result).is_unused());
    let known: Vec<_> = used.filter_map(|(result, number)| Some((result, number.known()?))).collect();
    let pairs = known
        .into_iter()
        .map(|(result, number)| (result, b.emit(Constant::int(ctx, Type::INDEX, number))))
        .collect();
    replace_all(b, pairs)
}

fn metadata_through_cast(op: Id<ExtractStridedMetadata>, b: &mut Builder<'_, '_>) -> Rewrite {
    let source = uncast(b, b.get(op).source())?;
    b.set(op, ExtractStridedMetadata::SOURCE, source);
    Some(Changed)
}
