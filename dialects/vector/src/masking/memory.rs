//! Reads and writes under a mask. Each has a mask operand of its own, which takes the outer one in.

use opweave::prelude::*;
use opweave_standard::arith::{Constant, Select};

use super::lower::{intersect, move_out, spread};
use crate::shapes::{dims_of, element_type, mask_type_of};
use crate::{
    Broadcast, CombiningKind, Gather, GatherRef, Maskable, Transfer, TransferRead, TransferReadRef,
    TransferWrite, TransferWriteRef, masked_dims,
};

#[op_interface]
impl<'ir> Maskable<'ir> for GatherRef<'ir> {
    fn expected_mask_type(self) -> Type {
        mask_type_of(*self, self.result())
    }

    fn lower_mask(
        op: Id<Gather>,
        b: &mut Builder<'_, '_>,
        mask: Value,
        _: Option<Value>,
    ) -> Option<Vec<Value>> {
        let own = b.get(op).mask();
        let both = intersect(b, mask, Some(own));
        b.set(op, Gather::MASK, both);
        Some(move_out(b, op))
    }
}

#[op_interface]
impl<'ir> Maskable<'ir> for TransferReadRef<'ir> {
    fn expected_mask_type(self) -> Type {
        self.transfer().mask_type()
    }

    fn supports_passthru(self) -> bool {
        true
    }

    fn lower_mask(
        op: Id<TransferRead>,
        b: &mut Builder<'_, '_>,
        mask: Value,
        mut passthru: Option<Value>,
    ) -> Option<Vec<Value>> {
        let read = b.get(op);
        let (own, padding, result) = (read.mask(), read.padding(), read.result());
        let places = masked_dims(read.permutation_map());
        if read.transfer().has_vector_elements() {
            // Such a read takes no mask, so it must check all bounds and is masked afterwards.
            let (unknown, ty) = (unknown_bounds(read.transfer()), b.type_of(result));
            if passthru.is_none() {
                let fits = element_type(b, padding) == element_type(b, result)
                    && dims_of(b, result).ends_with(dims_of(b, padding));
                require(fits)?;
                passthru = Some(b.emit(Broadcast::new(padding, ty)));
            }
            b.set(op, TransferRead::IN_BOUNDS, unknown);
        } else {
            let both = intersect(b, mask, own);
            b.set(op, TransferRead::MASK, Some(both));
        }
        b.move_here(op);
        Some(vec![passthru.map_or(result, |passthru| select_in_window(b, mask, &places, result, passthru))])
    }
}

#[op_interface]
impl<'ir> Maskable<'ir> for TransferWriteRef<'ir> {
    fn expected_mask_type(self) -> Type {
        self.transfer().mask_type()
    }

    fn lower_mask(
        op: Id<TransferWrite>,
        b: &mut Builder<'_, '_>,
        mask: Value,
        _: Option<Value>,
    ) -> Option<Vec<Value>> {
        let write = b.get(op).transfer();
        if write.has_vector_elements() {
            write_back_old_lanes(op, b, mask)?;
        } else {
            let own = write.mask;
            let both = intersect(b, mask, own);
            b.set(op, TransferWrite::MASK, Some(both));
        }
        Some(move_out(b, op))
    }
}

/// A write of vector elements takes no mask, so it writes what was there wherever the mask is off.
fn write_back_old_lanes(op: Id<TransferWrite>, b: &mut Builder<'_, '_>, mask: Value) -> Option<()> {
    let write = b.get(op).transfer();
    let Transfer { vector, base, .. } = write;
    let (indices, map, unknown) = (write.indices.to_vec(), write.map.clone(), unknown_bounds(write));
    // No padding is written back, so any constant will do.
    let padding = Constant::new(CombiningKind::Mul.neutral(b.ctx(), element_type(b, base))?);
    let (padding, places, ty) = (b.emit(padding), masked_dims(&map), b.type_of(vector));
    let old = b.emit(TransferRead::new(base, indices, padding, map, unknown.clone(), ty));
    let merged = select_in_window(b, mask, &places, vector, old);
    b.set(op, TransferWrite::VALUE, merged);
    b.set(op, TransferWrite::IN_BOUNDS, unknown);
    Some(())
}

fn unknown_bounds(transfer: Transfer<'_>) -> ArrayOf<bool> {
    ArrayOf(vec![false; transfer.in_bounds.len()])
}

/// Chooses between two windows by a mask, whose dimensions lie at `places` in them.
fn select_in_window(b: &mut Builder<'_, '_>, mask: Value, places: &[usize], on: Value, off: Value) -> Value {
    let dims = dims_of(b, on);
    let mask = spread(b, mask, places, dims);
    b.emit(Select::new(mask, on, off))
}
