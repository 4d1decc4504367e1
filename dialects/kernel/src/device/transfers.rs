//! Vector ops on memory. Each lane is an access of its own behind a branch, so one that is off touches nothing.

use opweave::prelude::*;
use opweave_standard::arith::{AndI, IntPredicate};
use opweave_vector::{
    CompressStoreRef, ExpandLoadRef, GatherRef, LoadRef, MaskedLoadRef, MaskedStoreRef, ScatterRef, StoreRef,
    Transfer, TransferReadRef, TransferWriteRef,
};

use super::memory::View;
use super::vectors::{coordinates, flat};
use super::{Item, Translated, Translator};
use crate::Arithmetic;

/// Where a lane goes in memory, and whether it does.
struct Lane {
    indices: Vec<Value>,
    is_on: Value,
}

/// The lanes of one access.
struct Access {
    view: View,
    lanes: Vec<Lane>,
}

impl Translator<'_, '_> {
    pub(super) fn transfer_op(&mut self) -> Translated<Option<Vec<Item>>> {
        let op = self.op;
        // The value is what a write stores, or what the lanes of a read hold that are off.
        let (access, value) = if let Some(op) = op.cast::<TransferReadRef<'_>>() {
            (self.transfer(op.transfer())?, Some(op.padding()))
        } else if let Some(op) = op.cast::<TransferWriteRef<'_>>() {
            (self.transfer(op.transfer())?, Some(op.value()))
        } else if let Some(op) = op.cast::<LoadRef<'_>>() {
            (self.block_access(op.base(), op.indices(), op.result(), None)?, None)
        } else if let Some(op) = op.cast::<StoreRef<'_>>() {
            (self.block_access(op.base(), op.indices(), op.value(), None)?, Some(op.value()))
        } else if let Some(op) = op.cast::<MaskedLoadRef<'_>>() {
            (self.block_access(op.base(), op.indices(), op.result(), Some(op.mask()))?, Some(op.passthru()))
        } else if let Some(op) = op.cast::<MaskedStoreRef<'_>>() {
            (self.block_access(op.base(), op.indices(), op.value(), Some(op.mask()))?, Some(op.value()))
        } else if let Some(op) = op.cast::<GatherRef<'_>>() {
            (self.scattered(op.base(), op.indices(), Some(op.offsets()), op.mask())?, Some(op.passthru()))
        } else if let Some(op) = op.cast::<ScatterRef<'_>>() {
            (self.scattered(op.base(), op.indices(), Some(op.offsets()), op.mask())?, Some(op.value()))
        } else if let Some(op) = op.cast::<ExpandLoadRef<'_>>() {
            (self.scattered(op.base(), op.indices(), None, op.mask())?, Some(op.passthru()))
        } else if let Some(op) = op.cast::<CompressStoreRef<'_>>() {
            (self.scattered(op.base(), op.indices(), None, op.mask())?, Some(op.value()))
        } else {
            return Ok(None);
        };
        let values = value.map(|value| self.lanes(value)).transpose()?.unwrap_or_default();
        let (Access { view, lanes }, mut loaded) = (access, Vec::new());
        for (number, Lane { indices, is_on }) in lanes.into_iter().enumerate() {
            let value = || values[number % values.len()];
            if op.results().is_empty() {
                self.when(is_on, |t| {
                    t.store(&view, &indices, value());
                    Ok(())
                })?;
            } else {
                loaded.extend(self.branch(is_on, |t, is_on| {
                    Ok(vec![if is_on { t.load(&view, &indices) } else { value() }])
                })?);
            }
        }
        Ok(Some(if loaded.is_empty() { Vec::new() } else { vec![self.join(&loaded)] }))
    }

    /// An access whose lanes all begin at `indices`.
    fn access(
        &mut self,
        base: Value,
        indices: Values<'_>,
        lanes: usize,
        mask: Option<Value>,
    ) -> Translated<Access> {
        let (view, indices) = (self.view(base)?, self.scalars(indices)?);
        let mask = match mask {
            Some(mask) => self.lanes(mask)?,
            None => vec![self.int(Type::I1, 1); lanes],
        };
        Ok(Access {
            view,
            lanes: mask.into_iter().map(|is_on| Lane { indices: indices.clone(), is_on }).collect(),
        })
    }

    fn advance(&mut self, index: &mut Value, distance: usize) {
        let distance = self.constant(distance as i64);
        *index = self.add(*index, distance);
    }

    /// The dimensions of the vector run along the last ones of the memref.
    fn block_access(
        &mut self,
        base: Value,
        indices: Values<'_>,
        vector: Value,
        mask: Option<Value>,
    ) -> Translated<Access> {
        let shape = self.shape(self.source.type_of(vector))?;
        if shape.iter().rev().skip(indices.len()).any(|&size| size > 1) {
            return Err(self.refuse("its vector has more dimensions than its memref"));
        }
        let mut access = self.access(base, indices, shape.iter().product(), mask)?;
        for (lane, place) in access.lanes.iter_mut().zip(coordinates(&shape)) {
            for (index, &distance) in lane.indices.iter_mut().rev().zip(place.iter().rev()) {
                self.advance(index, distance);
            }
        }
        Ok(access)
    }

    /// Each lane is at its offset along the last dimension or, without offsets, right after the last that is on.
    fn scattered(
        &mut self,
        base: Value,
        indices: Values<'_>,
        offsets: Option<Value>,
        mask: Value,
    ) -> Translated<Access> {
        let mut access = self.access(base, indices, 0, Some(mask))?;
        let (offsets, mut next) = (offsets.map(|offsets| self.lanes(offsets)).transpose()?, self.constant(0));
        for (number, lane) in access.lanes.iter_mut().enumerate() {
            let offset =
                offsets.as_ref().map_or(next, |offsets| self.resize(offsets[number], Type::I64, true));
            let last = lane.indices.last_mut().ok_or_else(|| self.refuse("its memref has no dimension"))?;
            *last = self.add(*last, offset);
            let taken = self.resize(lane.is_on, Type::I64, false);
            next = self.add(next, taken);
        }
        Ok(access)
    }

    fn transfer(&mut self, transfer: Transfer<'_>) -> Translated<Access> {
        let shape = self.shape(self.source.type_of(transfer.vector))?;
        let mut access = self.access(transfer.base, transfer.indices, shape.iter().product(), None)?;
        let mask = transfer.mask.map(|mask| self.lanes(mask)).transpose()?;
        // Each dimension of the memref that the vector runs along, with the vector's. The mask has them in this order.
        let dims = transfer.map.results.iter().enumerate();
        let mut dims: Vec<_> =
            dims.filter_map(|(along, dim)| Some((dim.as_dim()? as usize, along))).collect();
        dims.sort_unstable();
        let (mask_shape, in_bounds): (Vec<_>, Vec<_>) =
            (dims.iter().map(|&(_, along)| shape[along]).collect(), transfer.in_bounds.iter().collect());
        for (lane, place) in access.lanes.iter_mut().zip(coordinates(&shape)) {
            if let Some(mask) = &mask {
                lane.is_on = mask[flat(&mask_shape, dims.iter().map(|&(_, along)| place[along]))];
            }
            for &(dim, along) in &dims {
                self.advance(&mut lane.indices[dim], place[along]);
                if !in_bounds[along] {
                    let fits =
                        self.compare(IntPredicate::Ult, lane.indices[dim], access.view.window.sizes[dim]);
                    lane.is_on = self.emit(AndI::new(lane.is_on, fits));
                }
            }
        }
        Ok(access)
    }
}
