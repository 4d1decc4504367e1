//! Broadcasts, casts and transposes: chains become one op, and those that change nothing go.

use opweave::prelude::*;

use super::lanes::fixed_lanes;
use super::{repeated_scalar, replace};
use crate::shapes::{dims_of, element_type};
use crate::*;

canonical_forms!(
    broadcast_twice,
    broadcast_of_shape_cast,
    shape_cast_of_reordering,
    bitcast_twice,
    transpose_twice,
    transpose_of_unit_dims,
    moved_splat::<ShapeCast>,
    moved_splat::<Transpose>,
    moved_splat::<ExtractStridedSlice>,
);

/// The operand of an op that has the type of its result.
pub(super) fn unchanged(op: OpRef<'_>) -> Option<Folded> {
    let source = op.operands().at(0);
    (op.type_of(source) == op.type_of(op.results().at(0))).then(|| source.into())
}

/// Moving the lanes of a repeated scalar only gives it another shape.
fn moved_splat<O: OpDef>(id: Id<O>, b: &mut Builder<'_, '_>) -> Rewrite {
    let op = b.op(id);
    let broadcast = Broadcast::new(repeated_scalar(b, op.operands().at(0))?, b.type_of(op.results().at(0)));
    replace(b, id, broadcast)
}

#[op_interface]
impl<'ir> Fold<'ir> for BroadcastRef<'ir> {
    fn fold(self) -> Option<Folded> {
        unchanged(*self)
    }
}

fn broadcast_twice(id: Id<Broadcast>, b: &mut Builder<'_, '_>) -> Rewrite {
    let source = b.defined_by::<BroadcastRef<'_>>(b.get(id).source())?.source();
    b.set(id, Broadcast::SOURCE, source);
    Some(Changed)
}

/// A broadcast adds leading dimensions of one lane by itself.
fn broadcast_of_shape_cast(id: Id<Broadcast>, b: &mut Builder<'_, '_>) -> Rewrite {
    let op = b.get(id);
    let source = b.defined_by::<ShapeCastRef<'_>>(op.source())?.source();
    require(dims_of(b, op.source()).ends_with(dims_of(b, source)))?;
    b.set(id, Broadcast::SOURCE, source);
    Some(Changed)
}

#[op_interface]
impl<'ir> Fold<'ir> for ShapeCastRef<'ir> {
    fn fold(self) -> Option<Folded> {
        unchanged(*self)
    }
}

/// Looks through another shape cast, or through a broadcast that repeats nothing.
fn shape_cast_of_reordering(id: Id<ShapeCast>, b: &mut Builder<'_, '_>) -> Rewrite {
    let inner = b.defined_by::<OpRef<'_>>(b.get(id).source())?;
    require(inner.is::<ShapeCast>() || inner.is::<Broadcast>())?;
    let source = inner.operands().at(0);
    let [from, to] = [source, inner.results().at(0)]
        .map(|value| dims_of(b, value).iter().filter(|&&dim| dim != Dim::Fixed(1)));
    require(inner.is::<ShapeCast>() || (from.eq(to) && b.type_of(source).is::<VectorType>(b.ctx())))?;
    b.set(id, ShapeCast::SOURCE, source);
    Some(Changed)
}

#[op_interface]
impl<'ir> Fold<'ir> for BitCastRef<'ir> {
    fn fold(self) -> Option<Folded> {
        unchanged(*self)
    }
}

fn bitcast_twice(id: Id<BitCast>, b: &mut Builder<'_, '_>) -> Rewrite {
    let inner = b.defined_by::<BitCastRef<'_>>(b.get(id).source())?;
    // Through a type of unknown width, the two ends need not agree.
    require(element_type(b, inner.result()).is_number())?;
    let source = inner.source();
    b.set(id, BitCast::SOURCE, source);
    Some(Changed)
}

#[op_interface]
impl<'ir> Fold<'ir> for TransposeRef<'ir> {
    fn fold(self) -> Option<Folded> {
        self.permutation().is_sorted().then(|| self.source().into())
    }
}

fn transpose_twice(id: Id<Transpose>, b: &mut Builder<'_, '_>) -> Rewrite {
    let outer = b.get(id);
    let inner = b.defined_by::<TransposeRef<'_>>(outer.source())?;
    let both = outer.permutation().iter().map(|&dim| inner.permutation()[dim as usize]).collect();
    let transpose = Transpose::new(inner.source(), both);
    replace(b, id, transpose)
}

/// Moving only dimensions of one lane keeps the order of the lanes.
fn transpose_of_unit_dims(id: Id<Transpose>, b: &mut Builder<'_, '_>) -> Rewrite {
    let op = b.get(id);
    let dims = dims_of(b, op.source());
    fixed_lanes(dims)?;
    require(op.permutation().iter().filter(|&&dim| dims[dim as usize] != Dim::Fixed(1)).is_sorted())?;
    let cast = ShapeCast::new(op.source(), b.type_of(op.result()));
    replace(b, id, cast)
}
