//! Canonical forms of allocations and accesses.

use opweave::prelude::*;

use super::retype;
use crate::memref::rules::rank;
use crate::memref::stack::is_needless;
use crate::memref::*;
use crate::regions::{prune_edges, replace_by_region};

rules! {
    CopyOp(x, x) => ();
    CopyOp(_: from, _: to) if [from, to].iter().any(|ty| ty.dims(ctx).is_some_and(|dims| dims.contains(&Dim::Fixed(0)))) => ();
}

canonical_forms!(
    drop_unread::<Alloc>,
    drop_unread::<Alloca>,
    inline_constant_sizes::<Alloc, 0>,
    inline_constant_sizes::<Alloca, 0>,
    inline_constant_sizes::<View, 2>,
    prune_edges::<AllocaScope>,
    inline_scope,
    copy_through_casts,
    look_through_casts::<Load>,
    look_through_casts::<Store>,
    look_through_casts::<Dealloc>,
    look_through_casts::<Prefetch>,
    look_through_casts::<AtomicRmw>,
    look_through_casts::<GenericAtomicRmw>,
    look_through_casts::<DmaStart>,
    look_through_casts::<DmaWait>,
    look_through_casts::<DimOp>,
    look_through_casts::<Rank>,
    look_through_casts::<ExtractAlignedPointer>,
);

/// Memory that is only stored to and freed is not needed.
fn drop_unread<O: OpDef>(op: Id<O>, b: &mut Builder<'_, '_>) -> Rewrite {
    let uses = b.value(b.op(op).results().at(0)).uses();
    let is_blind = |user: OpRef<'_>, index| user.is::<Dealloc>() || user.is::<Store>() && index > 0;
    require(uses.clone().all(|operand| is_blind(operand.user, operand.index) && !operand.user.is_pinned()))?;
    let ops: Vec<_> = uses.map(|operand| operand.user.id()).chain([op.into()]).collect();
    ops.into_iter().for_each(|op| b.erase(op));
    Some(Changed)
}

/// For an op whose operands from `FIRST` on are the dynamic sizes of its result.
fn inline_constant_sizes<O: OpDef, const FIRST: usize>(op: Id<O>, b: &mut Builder<'_, '_>) -> Rewrite {
    let view = b.op(op);
    let memref = view.type_as::<MemRefType>(view.results().at(0));
    let dynamic = (0..memref.shape().len()).filter(|&dim| memref.shape()[dim] == Dim::Dynamic);
    let constant =
        |(dim, index)| Some((dim, index, b.int_of(view.operands().at(index)).filter(|&size| size >= 0)?));
    let constants: Vec<_> = dynamic.zip(FIRST..).filter_map(constant).collect();
    require(!constants.is_empty())?;
    let mut memref = memref.clone();
    for (dim, index, size) in constants.into_iter().rev() {
        memref.dims.iter_mut().for_each(|dims| dims[dim] = Dim::Fixed(size));
        b.remove_operand(op, index);
    }
    let ty = b.ctx().ty(memref);
    retype(b, op, ty)
}

fn inline_scope(op: Id<AllocaScope>, b: &mut Builder<'_, '_>) -> Rewrite {
    let view = b.get(op);
    require(is_needless(view))?;
    let body = view.body().id();
    replace_by_region(b, op, body, &[])
}

/// The ranked memref that `value` is a cast of.
pub fn ranked_source(ir: &Ir<'_>, value: Value) -> Option<Value> {
    Some(ir.defined_by::<CastRef<'_>>(value)?.source())
        .filter(|&source| rank(ir.ctx(), ir.type_of(source)).is_some())
}

fn copy_through_casts(op: Id<CopyOp>, b: &mut Builder<'_, '_>) -> Rewrite {
    let sides = b.op(op).operands();
    let (side, source) = (0..2).find_map(|side| {
        let source = ranked_source(b, sides.at(side))?;
        b.type_of(source)
            .has_compatible_shape(b.ctx(), b.type_of(sides.at(1 - side)))
            .then_some((side, source))
    })?;
    b.set_operand(op, side, source);
    Some(Changed)
}

/// For an op to which only the rank and the elements of its memrefs matter.
fn look_through_casts<O: OpDef>(op: Id<O>, b: &mut Builder<'_, '_>) -> Rewrite {
    let view = b.op(op);
    // A memref that is stored keeps its type.
    let mut operands = view.operands().iter().enumerate().skip(view.is::<Store>().into());
    let (index, source) = operands.find_map(|(index, value)| Some((index, ranked_source(b, value)?)))?;
    require(!view.is::<DimOp>() || rank(b.ctx(), b.type_of(source)) != Some(0))?;
    b.set_operand(op, index, source);
    Some(Changed)
}
