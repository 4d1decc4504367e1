//! Masks that are known become constants, and masking that does nothing goes.

use opweave::prelude::*;

use super::forward;
use super::reductions::is_elementwise_reduction;
use crate::shapes::dims_of;
use crate::*;

rules! {
    op @ CreateMask(..) if let Some(bit) = known_bit(ir, op.result()) => const bit;
    op @ CreateMask(..) if let Some(sizes) = op.constant_sizes().collect::<Option<Vec<_>>>() && !sizes.contains(&0)
        => ConstantMask(sizes = sizes);
    Transpose(ConstantMask(sizes = sizes), permutation = order) if !order.is_empty()
        => ConstantMask(sizes = order.iter().map(|&dim| sizes[dim as usize]).collect());
    Transpose(CreateMask([bounds @ ..]), permutation = order) if !order.is_empty()
        => CreateMask([..order.iter().map(|&dim| bounds.at(dim as usize))]);
    slice @ ExtractStridedSlice(ConstantMask(sizes = sizes)) => ConstantMask(sizes = sliced_sizes(slice, sizes));
}

canonical_forms!(needless_mask, mask_that_is_off);

/// The bit that all lanes of a mask are known to have.
pub(super) fn known_bit(ir: &Ir<'_>, mask: Value) -> Option<bool> {
    let state = MaskState::of(ir.value(mask));
    (state != MaskState::Unknown).then_some(state == MaskState::AllTrue)
}

fn sliced_sizes(slice: ExtractStridedSliceRef<'_>, sizes: &[i64]) -> Vec<i64> {
    let sides = sizes.iter().zip(slice.all_offsets()).zip(dims_of(slice.ir(), slice.result()));
    let sizes: Vec<_> = sides.map(|((size, offset), dim)| (size - offset).clamp(0, dim.size())).collect();
    if sizes.contains(&0) { vec![0; sizes.len()] } else { sizes }
}

/// Lowers a mask wherever the result is the simpler form.
fn needless_mask(id: Id<Mask>, b: &mut Builder<'_, '_>) -> Rewrite {
    let op = b.get(id);
    let is_needless = op.yielded_if_empty().is_some()
        || MaskState::of(b.value(op.mask())) == MaskState::AllTrue
        || is_elementwise_reduction(*op.maskable_op()?);
    is_needless.then(|| lower_mask(id, b))?
}

fn mask_that_is_off(id: Id<Mask>, b: &mut Builder<'_, '_>) -> Rewrite {
    let op = b.get(id);
    require(MaskState::of(b.value(op.mask())) == MaskState::AllFalse)?;
    let masked = op.maskable_op()?;
    if let (Some(passthru), true) = (op.passthru(), masked.is::<TransferRead>()) {
        return forward(b, id, passthru);
    }
    // The other accesses then have a mask of their own that is off.
    require(masked.is::<TransferRead>() || masked.is::<TransferWrite>() || masked.is::<Gather>())?;
    lower_mask(id, b)
}
