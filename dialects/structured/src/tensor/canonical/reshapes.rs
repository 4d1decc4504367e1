//! Reshapes that cancel or compose, and reshapes of what is known.

use opweave::prelude::*;
use opweave_standard::shapes::{compose, groups, groups_between, has_one_solution, merged, with_constants};

use super::{cast_to, reshaped_constant, retype};
use crate::folders;
use crate::shapes::{dims_of, is_static, with_dims};
use crate::tensor::*;

rules! {
    CollapseShape(x: t): t => x;
    ExpandShape(x: t, _): t => x;
    Reshape(x: t, _): t if has_one_solution(t.dims(ctx)?) => x;
    CollapseShape(ExpandShape(x: t, _, reassociation = same), reassociation = same): t => x;
    CollapseShape(ExpandShape(x: t, _)): t if has_one_solution(t.dims(ctx)?) => x;
    ExpandShape(CollapseShape(x: t), _): t if has_one_solution(t.dims(ctx)?) => x;
    ExpandShape(CollapseShape(x: t, reassociation = same), _, reassociation = same): t
        if let Some(dims) = t.dims(ctx) && groups(same).all(|group| has_one_solution(&dims[group])) => x;

    CollapseShape(CollapseShape(x, reassociation = fine), reassociation = coarse)
        => CollapseShape(x, reassociation = compose(coarse, fine));
    ExpandShape(ExpandShape(x, _, reassociation = coarse), reassociation = fine, output_shape = sizes)
        => try ExpandShape(x, reassociation = compose(coarse, fine), output_shape = sizes);
    Reshape(Reshape(x, _), shape) => try Reshape(x, shape);
}

folders! {
    CollapseShapeRef => |op| reshaped_constant(*op);
    ExpandShapeRef => |op| reshaped_constant(*op);
    ReshapeRef => |op| reshaped_constant(*op);
}

canonical_forms!(
    join_opposites::<CollapseShape>,
    join_opposites::<ExpandShape>,
    reshape_of_elements::<CollapseShape>,
    reshape_of_elements::<ExpandShape>,
    collapse_through_cast,
    state_constant_shape,
);

fn is_reshape(op: &OpRef<'_>) -> bool {
    op.is::<CollapseShape>() || op.is::<ExpandShape>() || op.is::<Reshape>()
}

/// Merging after splitting, or the reverse, is one of the two if the static shapes allow.
fn join_opposites<O: OpDef>(op: Id<O>, b: &mut Builder<'_, '_>) -> Rewrite {
    let (ctx, view) = (b.ctx(), b.op(op));
    let source = b.value(view.operands().at(0)).defining_op().filter(is_reshape)?.operands().at(0);
    let result = b.type_of(view.results().at(0));
    require(is_static(ctx, result) && is_static(ctx, b.type_of(source)))?;
    let (from, to) = (dims_of(b, source), result.dims(ctx)?);
    require(Dim::product(from) == Dim::product(to))?;
    if from.len() > to.len() {
        b.replace_with(op, CollapseShape { source, reassociation: groups_between(from, to)?, result });
    } else {
        let output_shape = to.iter().map(|dim| dim.size().into()).collect();
        b.replace_with(
            op,
            ExpandShape { source, reassociation: groups_between(to, from)?, output_shape, result },
        );
    }
    Some(Changed)
}

fn reshape_of_elements<O: OpDef>(op: Id<O>, b: &mut Builder<'_, '_>) -> Rewrite {
    let (maker, result) =
        (b.value(b.op(op).operands().at(0)).defining_op()?, b.type_of(b.op(op).results().at(0)));
    require(is_static(b.ctx(), result))?;
    if let Some(input) = maker.cast().map(SplatRef::input) {
        b.replace_with(op, Splat { input, sizes: Vec::new(), result });
    } else {
        let elements = maker.cast::<FromElementsRef<'_>>()?.elements().to_vec();
        b.replace_with(op, FromElements { elements, result });
    }
    Some(Changed)
}

fn collapse_through_cast(op: Id<CollapseShape>, b: &mut Builder<'_, '_>) -> Rewrite {
    let (source, result) = (uncast(b, b.get(op).source())?, b.get(op).result());
    let dims = groups(b.get(op).reassociation()).map(|group| merged(&dims_of(b, source)[group]));
    let ty = with_dims(b.ctx(), b.type_of(result), dims.collect::<Option<Vec<_>>>()?);
    b.set(op, CollapseShape::SOURCE, source);
    retype(b, result, ty)
}

fn state_constant_shape(op: Id<ExpandShape>, b: &mut Builder<'_, '_>) -> Rewrite {
    let (ctx, view) = (b.ctx(), b.get(op));
    let (sizes, source, result) = (with_constants(b, view.output_shape(), 0), view.source(), view.result());
    let more_static = |(size, &stated): (&Mixed, &Dim)| {
        size.dim().is_compatible(stated).then(|| if stated == Dim::Dynamic { size.dim() } else { stated })
    };
    let dims: Vec<_> = sizes.iter().zip(dims_of(b, result)).map(more_static).collect::<Option<_>>()?;
    require(sizes != view.output_shape().to_vec() || dims != dims_of(b, result))?;
    let merged: Vec<_> =
        groups(view.reassociation()).map(|group| merged(&dims[group])).collect::<Option<_>>()?;
    let source_type = with_dims(ctx, b.type_of(source), merged);
    require(source_type.has_compatible_shape(ctx, b.type_of(source)))?;
    let (source, ty) = (cast_to(b, source, source_type), with_dims(ctx, b.type_of(result), dims));
    b.set(op, ExpandShape::SOURCE, source);
    b.set(op, ExpandShape::OUTPUT_SHAPE, sizes);
    retype(b, result, ty)
}
