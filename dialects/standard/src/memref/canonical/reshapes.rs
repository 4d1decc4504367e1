//! Folders and canonical forms of merged and split dimensions.

use opweave::prelude::*;
use opweave::types::Dims;

use super::{retype, uncast, with_constants};
use crate::memref::reshape::{collapsed_layout, expanded_layout};
use crate::memref::rules::{is_static, source_and_result};
use crate::memref::*;
use crate::shapes::{compose, groups, groups_between, has_one_solution, merged};

rules! {
    CollapseShape(x: t): t => x;
    ExpandShape(x: t, _): t => x;
    CollapseShape(ExpandShape(x: t, _, reassociation = same), reassociation = same): t => x;
    CollapseShape(ExpandShape(x: t, _)): t if has_one_solution(t.dims(ctx)?) => x;
    ExpandShape(CollapseShape(x: t), _): t if has_one_solution(t.dims(ctx)?) => x;
    ExpandShape(CollapseShape(x: t, reassociation = same), _, reassociation = same): t
        if let Some(dims) = t.dims(ctx) && groups(same).all(|group| has_one_solution(&dims[group])) => x;

    CollapseShape(inner @ CollapseShape(x, reassociation = fine), reassociation = coarse) if is_plain(*inner)
        => CollapseShape(x, reassociation = compose(coarse, fine));
    ExpandShape(inner @ ExpandShape(x, _, reassociation = coarse), reassociation = fine, output_shape = sizes)
        if is_plain(*inner) => ExpandShape(x, reassociation = compose(coarse, fine), output_shape = sizes);
}

canonical_forms!(
    collapse_through_cast,
    refine_expansion,
    reshape_once::<CollapseShape>,
    reshape_once::<ExpandShape>,
);

/// Whether an op's source and result both have no layout.
fn is_plain(op: OpRef<'_>) -> bool {
    source_and_result(op).iter().all(|memref| memref.layout.is_none())
}

fn collapse_through_cast(op: Id<CollapseShape>, b: &mut Builder<'_, '_>) -> Rewrite {
    let (ctx, view) = (b.ctx(), b.get(op));
    let source = uncast(b, view.source())?;
    let (from, groups) = (view.type_as::<MemRefType>(source), || groups(view.reassociation()));
    let dims = groups().map(|group| merged(&from.shape()[group])).collect::<Option<Dims>>()?;
    let layout = match from.has_identity_layout(ctx) {
        true => None,
        false => Some(collapsed_layout(from.strides(ctx)?, from.shape(), groups())?.to_attr(ctx)),
    };
    let ty = ctx.ty(MemRefType { dims: Some(dims), layout, ..*from });
    require(Cast::is_valid(ctx, ty, view.type_of(view.result())))?;
    b.set(op, CollapseShape::SOURCE, source);
    retype(b, op, ty)
}

/// Takes in constant sizes and a more static source, if the groups still agree with that.
fn refine_expansion(op: Id<ExpandShape>, b: &mut Builder<'_, '_>) -> Rewrite {
    let (ctx, view) = (b.ctx(), b.get(op));
    let (source, sizes) = (uncast(b, view.source())?, with_constants(b, view.output_shape(), 0));
    let (from, groups) = (view.type_as::<MemRefType>(source), groups(view.reassociation()));
    let dims: Dims = sizes.iter().map(|size| size.dim()).collect();
    require(groups.clone().zip(from.shape()).all(|(group, &dim)| merged(&dims[group]) == Some(dim)))?;
    require(!from.shape().is_empty() || dims.iter().all(|&dim| dim == Dim::Fixed(1)))?;
    let layout = from.strides(ctx).filter(|_| !from.has_identity_layout(ctx));
    let layout = layout.map(|layout| expanded_layout(layout, &dims, groups).to_attr(ctx));
    let ty = ctx.ty(MemRefType { dims: Some(dims), layout, ..*from });
    require(Cast::is_valid(ctx, ty, view.type_of(view.result())))?;
    b.set(op, ExpandShape::SOURCE, source);
    b.set(op, ExpandShape::OUTPUT_SHAPE, sizes);
    retype(b, op, ty)
}

/// A split and a merge of static sizes, in either order, become one of the two.
fn reshape_once<O: OpDef>(op: Id<O>, b: &mut Builder<'_, '_>) -> Rewrite {
    let outer = b.op(op);
    let inner = b.value(outer.operands().at(0)).defining_op()?;
    require((inner.is::<CollapseShape>() || inner.is::<ExpandShape>()) && is_plain(inner))?;
    let (source, result) = (inner.operands().at(0), outer.type_of(outer.results().at(0)));
    let [from, to] = [source_and_result(inner)[0], source_and_result(outer)[1]];
    require(is_static(from) && is_static(to))?;
    if from.shape().len() >= to.shape().len() {
        let reassociation = groups_between(from.shape(), to.shape())?;
        b.replace_with(op, CollapseShape { source, reassociation, result });
    } else {
        let reassociation = groups_between(to.shape(), from.shape())?;
        let output_shape = to.shape().iter().map(|dim| dim.size().into()).collect();
        b.replace_with(op, ExpandShape { source, reassociation, output_shape, result });
    }
    Some(Changed)
}
