//! An access whose mask is known needs none, and a gather of neighbours is a load.

use opweave::prelude::*;
use opweave_standard::memref::uncast;

use super::{forward, replace};
use crate::shapes::dims_of;
use crate::*;

canonical_forms!(
    known_masked_load,
    known_masked_store,
    known_expand_load,
    known_compress_store,
    gather_of_neighbours,
    scatter_to_neighbours,
    through_cast::<Load>,
    through_cast::<Store>,
    through_cast::<MaskedLoad>,
    through_cast::<MaskedStore>,
    through_cast::<ExpandLoad>,
    through_cast::<CompressStore>,
    through_cast::<TransferRead>,
    through_cast::<TransferWrite>,
);

/// Whether `vector.load` and `vector.store` could move `vector` to and from `base`.
fn fits_plain_access(ir: &Ir<'_>, base: Value, vector: Value) -> bool {
    let ctx = ir.ctx();
    let types = ir.type_of(base).get(ctx).zip(ir.type_of(vector).get(ctx));
    types.is_some_and(|(memref, vector)| fits_layout(ctx, memref, vector))
}

/// Accesses the memref that the base was cast from, whose type says more.
fn through_cast<O: OpDef>(id: Id<O>, b: &mut Builder<'_, '_>) -> Rewrite {
    let mut operands = b.op(id).operands().iter().enumerate().take(2);
    let (at, source) = operands.find_map(|(at, operand)| Some((at, uncast(b, operand)?)))?;
    b.set_operand(id, at, source);
    Some(Changed)
}

macro_rules! known_masks {
    ($($load_pattern:ident $load:ident, $store_pattern:ident $store:ident, up to rank $rank:expr;)*) => {$(
        fn $load_pattern(id: Id<$load>, b: &mut Builder<'_, '_>) -> Rewrite {
            let op = b.get(id);
            let (base, passthru) = (op.base(), op.passthru());
            match MaskState::of(b.value(op.mask())) {
                MaskState::AllFalse => forward(b, id, passthru),
                MaskState::AllTrue if fits_plain_access(b, base, passthru) && $rank >= dims_of(b, passthru).len() => {
                    let load = Load::new(base, op.indices().to_vec(), b.type_of(passthru));
                    let load = Load { alignment: op.alignment(), ..load };
                    replace(b, id, load)
                }
                _ => None,
            }
        }

        fn $store_pattern(id: Id<$store>, b: &mut Builder<'_, '_>) -> Rewrite {
            let op = b.get(id);
            let (base, value) = (op.base(), op.value());
            match MaskState::of(b.value(op.mask())) {
                MaskState::AllFalse => forward(b, id, None),
                MaskState::AllTrue if fits_plain_access(b, base, value) && $rank >= dims_of(b, value).len() => {
                    let store = Store { alignment: op.alignment(), ..Store::new(value, base, op.indices().to_vec()) };
                    replace(b, id, store)
                }
                _ => None,
            }
        }
    )*};
}

known_masks! {
    known_masked_load MaskedLoad, known_masked_store MaskedStore, up to rank usize::MAX;
    // These have no gaps between their rows, as a plain access may.
    known_expand_load ExpandLoad, known_compress_store CompressStore, up to rank 1;
}

/// Whether the offsets are 0, 1, 2 and so on.
fn counts_up(ir: &Ir<'_>, offsets: Value) -> bool {
    let constants = ir.constant_of(offsets).and_then(|constant| constant.get::<DenseElements>(ir.ctx()));
    let constants = constants.filter(|_| matches!(dims_of(ir, offsets), [Dim::Fixed(_)]));
    let lanes = constants.and_then(DenseElements::ints);
    lanes.is_some_and(|lanes| lanes.zip(0..).all(|(lane, at)| lane.to_i64() == Some(at)))
        || ir.defined_by::<StepRef<'_>>(offsets).is_some()
}

fn gather_of_neighbours(id: Id<Gather>, b: &mut Builder<'_, '_>) -> Rewrite {
    let op = b.get(id);
    let (base, mask, passthru) = (op.base(), op.mask(), op.passthru());
    if MaskState::of(b.value(mask)) == MaskState::AllFalse {
        return forward(b, id, passthru);
    }
    require(counts_up(b, op.offsets()) && fits_plain_access(b, base, passthru))?;
    let load = MaskedLoad::new(base, op.indices().to_vec(), mask, passthru);
    replace(b, id, load)
}

fn scatter_to_neighbours(id: Id<Scatter>, b: &mut Builder<'_, '_>) -> Rewrite {
    let op = b.get(id);
    let (base, mask, value) = (op.base(), op.mask(), op.value());
    if MaskState::of(b.value(mask)) == MaskState::AllFalse {
        let unchanged = op.result().map(|_| base);
        return forward(b, id, unchanged);
    }
    require(counts_up(b, op.offsets()) && fits_plain_access(b, base, value))?;
    let store = MaskedStore::new(base, op.indices().to_vec(), mask, value);
    replace(b, id, store)
}
