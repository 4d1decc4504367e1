//! Reads and writes under a mask. Each has a mask operand of its own, which takes the outer one in.

use opweave::prelude::*;
use opweave_standard::arith::Select;

use super::elements;
use super::lower::{intersect, move_out, spread};
use crate::shapes::{dims_of, mask_type_of};
use crate::{
    Gather, GatherRef, Maskable, TransferRead, TransferReadRef, TransferWrite, TransferWriteRef, masked_dims,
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
        passthru: Option<Value>,
    ) -> Option<Vec<Value>> {
        let read = b.get(op);
        if read.transfer().has_vector_elements() {
            return elements::read(op, b, mask, passthru);
        }
        let (own, result, places) = (read.mask(), read.result(), masked_dims(read.permutation_map()));
        let both = intersect(b, mask, own);
        b.set(op, TransferRead::MASK, Some(both));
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
            return Some(elements::write(op, b, mask));
        }
        let own = write.mask;
        let both = intersect(b, mask, own);
        b.set(op, TransferWrite::MASK, Some(both));
        Some(move_out(b, op))
    }
}

/// Chooses between two windows by a mask, whose dimensions lie at `places` in them.
fn select_in_window(b: &mut Builder<'_, '_>, mask: Value, places: &[usize], on: Value, off: Value) -> Value {
    let dims = dims_of(b, on);
    let mask = spread(b, mask, places, dims);
    b.emit(Select::new(mask, on, off))
}
