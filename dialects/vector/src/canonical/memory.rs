//! An access whose mask is known needs none, and a gather of neighbours is a load.

use opweave::prelude::*;
use opweave_standard::memref::uncast;

use super::masks::known_bit;
use crate::shapes::dims_of;
use crate::*;

rules! {
    for Op in [MaskedLoad, ExpandLoad, Gather] {
        Op(mask = mask, passthru = passthru, ..) if !known_bit(ir, mask)? => passthru;
    }
    for Op in [MaskedStore, CompressStore] {
        Op(mask = mask, ..) if !known_bit(ir, mask)? => ();
    }
    op @ Scatter(base, _, _, mask, _) if !known_bit(ir, mask)? => [..op.result().map(|_| base)];

    // The second pair has no gaps between its rows, as a plain access may.
    for (Read, Write, MOST_DIMS) in [(MaskedLoad, MaskedStore, usize::MAX), (ExpandLoad, CompressStore, 1)] {
        Read(base, [indices @ ..], mask, passthru, alignment = bytes)
            if known_bit(ir, mask)? && fits_plain_access(ir, base, passthru, MOST_DIMS)
            => Load(base, [..indices], alignment = bytes);
        Write(base, [indices @ ..], mask, value, alignment = bytes)
            if known_bit(ir, mask)? && fits_plain_access(ir, base, value, MOST_DIMS)
            => Store(value, base, [..indices], alignment = bytes);
    }

    Gather(base, [indices @ ..], offsets, mask, passthru)
        if counts_up(ir, offsets) && fits_plain_access(ir, base, passthru, 1)
        => MaskedLoad(base, [..indices], mask, passthru);
    Scatter(base, [indices @ ..], offsets, mask, value)
        if counts_up(ir, offsets) && fits_plain_access(ir, base, value, 1)
        => MaskedStore(base, [..indices], mask, value);
}

canonical_forms!(
    through_cast::<Load>,
    through_cast::<Store>,
    through_cast::<MaskedLoad>,
    through_cast::<MaskedStore>,
    through_cast::<ExpandLoad>,
    through_cast::<CompressStore>,
    through_cast::<TransferRead>,
    through_cast::<TransferWrite>,
);

/// Whether `vector.load` and `vector.store` could move `vector` to and from `base`, and its rank is at most that.
fn fits_plain_access(ir: &Ir<'_>, base: Value, vector: Value, rank: usize) -> bool {
    let ctx = ir.ctx();
    let types = ir.type_of(base).get(ctx).zip(ir.type_of(vector).get::<VectorType>(ctx));
    types.is_some_and(|(memref, vector)| fits_layout(ctx, memref, vector) && vector.rank() <= rank)
}

/// Accesses the memref that the base was cast from, whose type says more.
fn through_cast<O: OpDef>(id: Id<O>, b: &mut Builder<'_, '_>) -> Rewrite {
    let mut operands = b.op(id).operands().iter().enumerate().take(2);
    let (at, source) = operands.find_map(|(at, operand)| Some((at, uncast(b, operand)?)))?;
    b.set_operand(id, at, source);
    Some(Changed)
}

/// Whether the offsets are 0, 1, 2 and so on.
fn counts_up(ir: &Ir<'_>, offsets: Value) -> bool {
    let constants = ir.constant_of(offsets).and_then(|constant| constant.get::<DenseElements>(ir.ctx()));
    let constants = constants.filter(|_| matches!(dims_of(ir, offsets), [Dim::Fixed(_)]));
    let lanes = constants.and_then(DenseElements::ints);
    lanes.is_some_and(|lanes| lanes.zip(0..).all(|(lane, at)| lane.to_i64() == Some(at)))
        || ir.defined_by::<StepRef<'_>>(offsets).is_some()
}
