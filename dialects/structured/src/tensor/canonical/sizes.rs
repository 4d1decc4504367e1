//! What is known of the sizes of a tensor.

use opweave::prelude::*;
use opweave_standard::shapes::{kept, with_constants};

use super::retype;
use crate::bufferization::AllocTensorRef;
use crate::shapes::{dims_of, folded_index, with_dims};
use crate::tensor::pad::padded_dims;
use crate::tensor::*;
use crate::{DestinationStyleRef, folders};

/// The operands of an op that takes a size for each dynamic dimension of its result.
fn dynamic_sizes(op: OpRef<'_>) -> Option<Values<'_>> {
    let allocated =
        || op.cast::<AllocTensorRef<'_>>().filter(|op| op.copy().is_none()).map(AllocTensorRef::sizes);
    let own = (op.is::<Empty>() || op.is::<Generate>()).then(|| op.operands());
    own.or_else(|| op.cast().map(SplatRef::sizes)).or_else(allocated)
}

/// The size of a dimension of a tensor, if its type states that, or the op that made it was given it.
pub fn size_of(ir: &Ir<'_>, tensor: Value, dim: usize) -> Option<Mixed> {
    let dims = dims_of(ir, tensor);
    if let Some(size) = dims.get(dim)?.fixed() {
        return Some(size.into());
    }
    let op = ir.value(tensor).defining_op()?;
    if let Some(slice) = op.cast().map(ExtractSliceRef::slice) {
        return kept(slice.sizes().iter(), &slice.dropped_dims(dims)?).nth(dim);
    }
    if let Some(expansion) = op.cast::<ExpandShapeRef<'_>>() {
        return expansion.output_shape().get(dim);
    }
    dynamic_sizes(op)?.get(dims[..dim].iter().filter(|&&dim| dim == Dim::Dynamic).count()).map(Mixed::from)
}

folders! {
    DimOpRef => |op| Some(folded_index(op.ctx(), size_of(op.ir(), op.source(), op.int_of(op.index())?.try_into().ok()?)?));
    RankRef => |op| Some(folded_index(op.ctx(), Mixed::Static(op.type_of(op.tensor()).dims(op.ctx())?.len() as i64)));
}

canonical_forms!(
    dim_of_origin,
    state_constant_sizes::<Empty>,
    state_constant_sizes::<Generate>,
    state_constant_sizes::<Splat>,
    state_constant_sizes::<crate::bufferization::AllocTensor>,
    state_constant_padding,
);

/// A cast, a copy and a filled destination have the sizes of what they come from.
fn dim_of_origin(op: Id<DimOp>, b: &mut Builder<'_, '_>) -> Rewrite {
    let tensor = b.get(op).source();
    let maker = b.value(tensor).defining_op()?;
    let filled = || maker.cast::<DestinationStyleRef<'_>>()?.destination_of(tensor);
    let origin = maker
        .cast()
        .map(CastRef::source)
        .or_else(filled)
        .or_else(|| maker.cast::<AllocTensorRef<'_>>()?.copy())?;
    require(b.type_of(origin).dims(b.ctx()) != Some(&[]))?;
    b.set(op, DimOp::SOURCE, origin);
    Some(Changed)
}

fn state_constant_sizes<O: OpDef>(op: Id<O>, b: &mut Builder<'_, '_>) -> Rewrite {
    let (view, result) = (b.op(op), b.op(op).results().at(0));
    let constant = |size| b.int_of(size).filter(|&size| size >= 0);
    let (sizes, first) = (dynamic_sizes(view)?, usize::from(view.is::<Splat>()));
    let known: Vec<_> = sizes.iter().map(constant).collect();
    require(known.iter().any(Option::is_some))?;
    let mut next = known.iter();
    let stated = |&dim: &Dim| {
        if dim == Dim::Dynamic { next.next().copied().flatten().map_or(dim, Dim::Fixed) } else { dim }
    };
    let ty = with_dims(b.ctx(), b.type_of(result), dims_of(b, result).iter().map(stated));
    for (position, _) in known.iter().enumerate().rev().filter(|(_, size)| size.is_some()) {
        b.remove_operand(op, first + position);
    }
    retype(b, result, ty)
}

fn state_constant_padding(op: Id<Pad>, b: &mut Builder<'_, '_>) -> Rewrite {
    let (pad, result) = (b.get(op), b.get(op).result());
    let source = uncast(b, pad.source()).unwrap_or(pad.source());
    let [low, high] = [pad.low(), pad.high()].map(|list| with_constants(b, list, 0));
    require(source != pad.source() || low != pad.low().to_vec() || high != pad.high().to_vec())?;
    let [before, after] =
        [&low, &high].map(|list| list.iter().map(|item| item.dim().size()).collect::<Vec<_>>());
    let sizes = padded_dims(dims_of(b, source), &before, &after).zip(dims_of(b, result));
    let dims = sizes.map(|(padded, &stated)| {
        padded
            .filter(|padded| padded.is_compatible(stated))
            .map(|padded| if padded == Dim::Dynamic { stated } else { padded })
    });
    let ty = with_dims(b.ctx(), b.type_of(result), dims.collect::<Option<Vec<_>>>()?);
    b.set(op, Pad::SOURCE, source);
    b.set(op, Pad::LOW, low);
    b.set(op, Pad::HIGH, high);
    retype(b, result, ty)
}
