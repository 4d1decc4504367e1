//! Transfers learn their bounds, lose masks that are known, and on tensors pass values from writes to reads.

use opweave::prelude::*;

use super::{end_of_chain, forward, replace};
use crate::shapes::{dims_of, element_type};
use crate::*;

canonical_forms!(simplify_read, simplify_write, read_beside_write, overwritten_write);

impl<'ir> Transfer<'ir> {
    /// For each dimension of the window, whether it is declared to stay inside the base or its numbers show that.
    fn known_bounds(self) -> impl Iterator<Item = bool> + Clone + 'ir {
        let (ir, declared) = (self.op.ir(), self.in_bounds.iter());
        let window = self.map.results.iter().zip(dims_of(ir, self.vector)).zip(declared);
        window.map(move |((along, dim), is_declared)| {
            let fits = |along: u32| {
                let start = ir.int_of(self.indices.at(along as usize)).filter(|&start| start >= 0)?;
                Some(start.checked_add(dim.fixed()?)? <= dims_of(ir, self.base)[along as usize].fixed()?)
            };
            is_declared || along.as_dim().is_none_or(|along| fits(along) == Some(true))
        })
    }

    /// The bounds, if more is known than is declared.
    fn better_bounds(self) -> Option<ArrayOf<bool>> {
        require(self.is_lane_by_lane())?;
        // As in MLIR, a dimension that repeats is declared only once all others are.
        let is_whole = self.known_bounds().all(|known| known);
        let parts = self.known_bounds().zip(self.in_bounds.iter()).zip(&self.map.results);
        let bounds = parts
            .map(|((known, declared), along)| declared || known && (is_whole || along.as_dim().is_some()));
        bounds.clone().ne(self.in_bounds.iter()).then(|| bounds.collect())
    }

    /// Whether every lane is transferred, and is one element.
    fn is_total(self) -> bool {
        self.mask.is_none() && self.in_bounds.iter().all(|known| known) && self.is_lane_by_lane()
    }

    fn is_lane_by_lane(self) -> bool {
        element_type(self.op.ir(), self.base) == element_type(self.op.ir(), self.vector)
    }

    /// Whether each lane of the two is at the same place in its base.
    fn has_same_window(self, other: Self) -> bool {
        self.indices == other.indices
            && self.map == other.map
            && self.op.type_of(self.vector) == other.op.type_of(other.vector)
    }

    /// Whether constant indices show that the two windows share no element.
    fn is_apart_from(self, other: Self) -> bool {
        let ir = self.op.ir();
        let span = |transfer: Self, along: usize| {
            let place = transfer.map.results.iter().position(|result| result.as_dim() == Some(along as u32));
            let size = place.map_or(Some(1), |place| dims_of(ir, transfer.vector)[place].fixed())?;
            let start = ir.int_of(transfer.indices.at(along))?;
            Some(start..start.checked_add(size)?)
        };
        let is_apart = |along| {
            span(self, along)
                .zip(span(other, along))
                .is_some_and(|(a, b)| a.end <= b.start || b.end <= a.start)
        };
        self.is_lane_by_lane() && other.is_lane_by_lane() && (0..self.indices.len()).any(is_apart)
    }

    fn mask_state(self) -> MaskState {
        self.mask.map_or(MaskState::Unknown, |mask| MaskState::of(self.op.ir().value(mask)))
    }
}

fn simplify_read(id: Id<TransferRead>, b: &mut Builder<'_, '_>) -> Rewrite {
    let (read, padding) = (b.get(id).transfer(), b.get(id).padding());
    match (read.mask_state(), read.better_bounds()) {
        (MaskState::AllFalse, _) if read.is_lane_by_lane() => {
            let ty = b.type_of(read.vector);
            return replace(b, id, Broadcast::new(padding, ty));
        }
        (MaskState::AllTrue, _) => b.set(id, TransferRead::MASK, None),
        (_, bounds) => b.set(id, TransferRead::IN_BOUNDS, bounds?),
    }
    Some(Changed)
}

fn simplify_write(id: Id<TransferWrite>, b: &mut Builder<'_, '_>) -> Rewrite {
    let write = b.get(id).transfer();
    match (write.mask_state(), write.better_bounds()) {
        (MaskState::AllFalse, _) => {
            let unchanged = b.get(id).result().map(|_| write.base);
            return forward(b, id, unchanged);
        }
        (MaskState::AllTrue, _) => b.set(id, TransferWrite::MASK, None),
        (_, bounds) => b.set(id, TransferWrite::IN_BOUNDS, bounds?),
    }
    Some(Changed)
}

#[op_interface]
impl<'ir> Fold<'ir> for TransferReadRef<'ir> {
    fn fold(self) -> Option<Folded> {
        let (read, write) =
            (self.transfer(), self.defined_by::<TransferWriteRef<'_>>(self.base())?.transfer());
        (read.has_same_window(write) && read.is_total() && write.is_total()).then(|| write.vector.into())
    }
}

/// Looks through the writes to a tensor that change nothing that is read.
fn read_beside_write(id: Id<TransferRead>, b: &mut Builder<'_, '_>) -> Rewrite {
    let read = b.get(id).transfer();
    let before = |&tensor: &Value| {
        let write = b.defined_by::<TransferWriteRef<'_>>(tensor)?.transfer();
        write.is_apart_from(read).then_some(write.base)
    };
    let base = end_of_chain(read.base, before)?;
    b.set(id, TransferRead::BASE, base);
    Some(Changed)
}

#[op_interface]
impl<'ir> Fold<'ir> for TransferWriteRef<'ir> {
    /// Writing what was read changes nothing in the same tensor, and copies the whole of another.
    fn fold(self) -> Option<Folded> {
        let (ir, write, result) = (self.ir(), self.transfer(), self.result()?);
        let read = self.defined_by::<TransferReadRef<'_>>(write.vector)?.transfer();
        require(
            read.has_same_window(write) && read.is_total() && self.type_of(read.base) == self.type_of(result),
        )?;
        let covers_all =
            write.is_total() && write.map.is_identity() && dims_of(ir, result) == dims_of(ir, write.vector);
        (read.base == write.base || covers_all).then(|| read.base.into())
    }
}

/// A write to a tensor whose every lane the next one writes again.
fn overwritten_write(id: Id<TransferWrite>, b: &mut Builder<'_, '_>) -> Rewrite {
    let second = b.get(id).transfer();
    let first = b.defined_by::<TransferWriteRef<'_>>(second.base)?.transfer();
    require(first.has_same_window(second) && (second.mask.is_none() || second.mask == first.mask))?;
    let base = first.base;
    b.set(id, TransferWrite::BASE, base);
    Some(Changed)
}
