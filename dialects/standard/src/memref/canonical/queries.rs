//! Folders of what a memref says about itself.

use opweave::prelude::*;

use super::{numbers, uncast};
use crate::arith::{Constant, folders};
use crate::memref::rules::rank;
use crate::memref::subview::kept;
use crate::memref::*;
use crate::regions::replace_all;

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

fn index(ctx: &Context, item: Mixed) -> Folded {
    match item {
        Mixed::Static(number) => Attr::int(ctx, Type::INDEX, number).into(),
        Mixed::Dynamic(value) => value.into(),
    }
}

folders! {
    DimOpRef => |op| Some(index(op.ctx(), size_of(op.ir(), op.source(), op.int_of(op.index())?.try_into().ok()?)?));
    RankRef => |op| Some(index(op.ctx(), Mixed::Static(rank(op.ctx(), op.type_of(op.memref()))? as i64)));
    AssumeAlignmentRef => |op| {
        (op.defined_by::<AssumeAlignmentRef<'_>>(op.memref())?.alignment() >= op.alignment()).then(|| op.memref().into())
    };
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
