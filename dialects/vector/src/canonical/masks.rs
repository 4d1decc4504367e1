//! Masks that are known become constants, and masking that does nothing goes.

use opweave::prelude::*;

use super::reductions::is_elementwise_reduction;
use super::{forward, replace};
use crate::shapes::dims_of;
use crate::*;

canonical_forms!(needless_mask, mask_that_is_off, constant_bounds, transposed_bounds, sliced_bounds);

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

fn fold_known_mask(op: OpRef<'_>) -> Option<Folded> {
    let mask = op.ir().value(op.results().at(0));
    let state = Some(MaskState::of(mask)).filter(|&state| state != MaskState::Unknown)?;
    ApInt::from(state == MaskState::AllTrue).to_splat(op.ctx(), mask.ty()).map(Folded::from)
}

#[op_interface]
impl<'ir> Fold<'ir> for CreateMaskRef<'ir> {
    fn fold(self) -> Option<Folded> {
        fold_known_mask(*self)
    }
}

fn constant_bounds(id: Id<CreateMask>, b: &mut Builder<'_, '_>) -> Rewrite {
    let op = b.get(id);
    let sizes = op.constant_sizes().collect::<Option<Vec<_>>>().filter(|sizes| !sizes.contains(&0))?;
    let ty = b.type_of(op.result());
    replace(b, id, ConstantMask::new(sizes, ty))
}

fn transposed_bounds(id: Id<Transpose>, b: &mut Builder<'_, '_>) -> Rewrite {
    let op = b.get(id);
    let (order, ty) = (op.permutation().iter().map(|&dim| dim as usize), b.type_of(op.result()));
    require(!op.permutation().is_empty())?;
    if let Some(mask) = b.defined_by::<ConstantMaskRef<'_>>(op.source()) {
        let sizes = order.map(|dim| mask.sizes()[dim]).collect();
        return replace(b, id, ConstantMask::new(sizes, ty));
    }
    let mask = b.defined_by::<CreateMaskRef<'_>>(op.source())?;
    let bounds = order.map(|dim| mask.bounds().at(dim)).collect();
    replace(b, id, CreateMask::new(bounds, ty))
}

fn sliced_bounds(id: Id<ExtractStridedSlice>, b: &mut Builder<'_, '_>) -> Rewrite {
    let op = b.get(id);
    let (mask, ty) = (b.defined_by::<ConstantMaskRef<'_>>(op.source())?, b.type_of(op.result()));
    let sides = mask.sizes().iter().zip(op.all_offsets()).zip(dims_of(b, op.result()));
    let mut sizes: Vec<_> = sides.map(|((size, offset), dim)| (size - offset).clamp(0, dim.size())).collect();
    if sizes.contains(&0) {
        sizes.fill(0);
    }
    replace(b, id, ConstantMask::new(sizes, ty))
}
