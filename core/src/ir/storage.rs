//! How nodes are stored, and the primitive edits of their linked lists. Nodes refer to each other by index.

use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering};

use super::words::{Counts, WordsAt};
use super::{Edit, Ir, Region};
use crate::attrs::Location;
use crate::schema::OpSchema;
use crate::types::Type;

/// No node.
pub(super) const NONE: u32 = u32::MAX;
/// In the place of a node's owner: it has been erased.
pub(super) const ERASED: u32 = u32::MAX - 1;

/// The room that appending leaves between the order numbers of neighbours.
const ORDER_GAP: u32 = 16;

#[derive(Clone, Copy, Default)]
pub(super) struct Span {
    pub(super) start: u32,
    pub(super) len: u32,
}

impl Span {
    #[inline]
    pub(super) fn new(start: usize, len: usize) -> Self {
        assert!(start + len < 1 << 31, "an `Ir` holds fewer than 2^31 nodes of each kind");
        Self { start: start as u32, len: len as u32 }
    }

    #[inline]
    pub(super) fn end(self) -> u32 {
        self.start + self.len
    }

    #[inline]
    pub(super) fn range(self) -> Range<u32> {
        self.start..self.end()
    }

    /// The range, for slicing an array.
    #[inline]
    pub(super) fn slots(self) -> Range<usize> {
        self.start as usize..self.end() as usize
    }
}

/// A number that readers may bring up to date. All that do so write the same value.
#[derive(Default)]
pub(super) struct Cached(AtomicU32);

impl Cached {
    #[inline]
    pub(super) fn new(value: u32) -> Self {
        Self(value.into())
    }

    #[inline]
    pub(super) fn get(&self) -> u32 {
        self.0.load(Ordering::Acquire)
    }

    #[inline]
    pub(super) fn set(&self, value: u32) {
        self.0.store(value, Ordering::Release);
    }
}

impl Clone for Cached {
    fn clone(&self) -> Self {
        Self::new(self.get())
    }
}

#[derive(Clone)]
pub(super) struct OpData {
    pub(super) schema: &'static OpSchema,
    pub(super) location: Location,
    pub(super) block: u32,
    pub(super) previous: u32,
    pub(super) next: u32,
    /// Rises along the block, unless that is marked as unordered.
    pub(super) order: Cached,
    /// In `uses`. The successors follow the operands there.
    pub(super) first_operand: u32,
    /// In `values`.
    pub(super) first_result: u32,
    pub(super) counts: Counts,
    pub(super) words: WordsAt,
}

#[derive(Clone, Copy)]
pub(super) struct ValueData {
    pub(super) ty: Type,
    pub(super) owner: Owner,
    pub(super) first_use: u32,
}

/// The op that gives a value, or the block whose argument or label it is; or [`ERASED`].
#[derive(Clone, Copy)]
pub(super) struct Owner(pub(super) u32);

impl Owner {
    const IS_BLOCK: u32 = 1 << 31;

    #[inline]
    pub(super) fn of_op(op: u32) -> Self {
        Self(op)
    }

    #[inline]
    pub(super) fn of_block(block: u32) -> Self {
        Self(block | Self::IS_BLOCK)
    }

    #[inline]
    pub(super) fn op(self) -> Option<u32> {
        (self.0 < Self::IS_BLOCK).then_some(self.0)
    }

    /// If it is no op.
    #[inline]
    pub(super) fn block(self) -> u32 {
        self.0 & !Self::IS_BLOCK
    }
}

#[derive(Clone, Copy)]
pub(super) struct UseData {
    pub(super) value: u32,
    pub(super) user: u32,
    pub(super) previous: u32,
    pub(super) next: u32,
}

#[derive(Clone)]
pub(super) struct BlockData {
    pub(super) region: u32,
    pub(super) previous: u32,
    pub(super) next: u32,
    pub(super) first_op: u32,
    pub(super) last_op: u32,
    /// In `arguments`. The indices of their values rise, unless one was inserted before others.
    pub(super) arguments: Span,
    /// A hidden value that branches use, so that blocks get use lists for free.
    pub(super) label: u32,
    /// Not zero if the order numbers of its ops are stale.
    pub(super) unordered: Cached,
}

#[derive(Clone, Copy)]
pub(super) struct RegionData {
    pub(super) op: u32,
    /// Among the regions of its op.
    pub(super) position: u32,
    pub(super) first_block: u32,
    pub(super) last_block: u32,
}

#[derive(Clone, Copy)]
pub(super) struct ArgumentData {
    pub(super) value: u32,
    pub(super) location: Location,
}

#[inline]
pub(super) fn present(index: u32) -> Option<u32> {
    (index != NONE).then_some(index)
}

impl Ir<'_> {
    /// Makes room for the operations in this many bytes of text. Growing an array copies it, while room that
    /// is never used is never touched; so a generous guess is cheap, and one that cannot be met is ignored.
    pub(crate) fn reserve_for_text(&mut self, bytes: usize) {
        // Allocators grow arrays beyond this size without copying them.
        let ops = (bytes / 24).min(1 << 20);
        let _ = self.ops.try_reserve(ops);
        let _ = self.values.try_reserve(2 * ops);
        let _ = self.uses.try_reserve(3 * ops);
        let _ = self.words.try_reserve(8 * ops);
        let _ = self.blocks.try_reserve(ops / 2);
        let _ = self.regions.try_reserve(ops / 2);
        let _ = self.arguments.try_reserve(ops / 2);
    }

    #[inline]
    pub(super) fn push_value(&mut self, ty: Type, owner: Owner) -> u32 {
        self.values.push(ValueData { ty, owner, first_use: NONE });
        self.values.len() as u32 - 1
    }

    #[inline]
    pub(super) fn push_use(&mut self, value: u32, user: u32) {
        let slot = self.uses.len() as u32;
        let next = std::mem::replace(&mut self.values[value as usize].first_use, slot);
        if let Some(next) = self.uses.get_mut(next as usize) {
            next.previous = slot;
        }
        self.uses.push(UseData { value, user, previous: NONE, next });
    }

    #[inline]
    pub(super) fn link_use(&mut self, slot: u32, value: u32) {
        let next = std::mem::replace(&mut self.values[value as usize].first_use, slot);
        let data = &mut self.uses[slot as usize];
        (data.value, data.previous, data.next) = (value, NONE, next);
        if next != NONE {
            self.uses[next as usize].previous = slot;
        }
    }

    #[inline]
    pub(super) fn unlink_use(&mut self, slot: u32) {
        let value = self.unlink_use_silently(slot);
        if self.journal.is_on {
            self.note_dropped_use(value);
        }
    }

    /// Gives the value that was used.
    #[inline]
    pub(super) fn unlink_use_silently(&mut self, slot: u32) -> u32 {
        let UseData { value, previous, next, .. } = self.uses[slot as usize];
        match previous {
            NONE => self.values[value as usize].first_use = next,
            _ => self.uses[previous as usize].next = next,
        }
        if next != NONE {
            self.uses[next as usize].previous = previous;
        }
        value
    }

    /// Puts a detached op before `next`, or at the end of `block` if that is `NONE`.
    #[inline(always)]
    pub(super) fn link_op(&mut self, op: u32, block: u32, next: u32) {
        let owner = &mut self.blocks[block as usize];
        let previous = std::mem::replace(
            if next == NONE { &mut owner.last_op } else { &mut self.ops[next as usize].previous },
            op,
        );
        *(if previous == NONE { &mut owner.first_op } else { &mut self.ops[previous as usize].next }) = op;
        let order_of = |op| present(op).map(|op| self.ops[op as usize].order.get());
        let low = order_of(previous).unwrap_or(0);
        let high = order_of(next).unwrap_or(low.saturating_add(2 * ORDER_GAP));
        let order = low + high.saturating_sub(low) / 2;
        if order == low {
            owner.unordered.set(1);
        }
        let data = &mut self.ops[op as usize];
        (data.block, data.previous, data.next, data.order) = (block, previous, next, Cached::new(order));
        self.announce(|ir| Edit::Inserted(ir.op_at(op)));
        self.revisit(op);
    }

    pub(super) fn unlink_op(&mut self, op: u32) {
        let data = &mut self.ops[op as usize];
        let [block, previous, next] =
            [&mut data.block, &mut data.previous, &mut data.next].map(|link| std::mem::replace(link, NONE));
        if let Some(owner) = self.blocks.get_mut(block as usize) {
            *(if previous == NONE { &mut owner.first_op } else { &mut self.ops[previous as usize].next }) =
                next;
            *(if next == NONE { &mut owner.last_op } else { &mut self.ops[next as usize].previous }) =
                previous;
            self.announce(|ir| Edit::Detached(ir.op_at(op), ir.block_at(block)));
            self.note_left_block(block);
        }
    }

    /// The order number of an op that is in a block.
    #[inline]
    pub(super) fn order(&self, data: &OpData) -> u32 {
        let block = &self.blocks[data.block as usize];
        if block.unordered.get() != 0 {
            self.renumber(block);
        }
        data.order.get()
    }

    #[cold]
    fn renumber(&self, block: &BlockData) {
        let gap = (u32::MAX / (self.ops.len() as u32 + 1)).min(ORDER_GAP);
        let ops =
            std::iter::successors(self.ops.get(block.first_op as usize), |op| self.ops.get(op.next as usize));
        ops.zip(1..).for_each(|(op, position)| op.order.set(position * gap));
        block.unordered.set(0);
    }

    /// Puts a detached block before `next`, or at the end of `region` if that is `NONE`.
    pub(super) fn link_block(&mut self, block: u32, region: u32, next: u32) {
        let owner = &mut self.regions[region as usize];
        let previous = std::mem::replace(
            if next == NONE { &mut owner.last_block } else { &mut self.blocks[next as usize].previous },
            block,
        );
        *(if previous == NONE { &mut owner.first_block } else { &mut self.blocks[previous as usize].next }) =
            block;
        let data = &mut self.blocks[block as usize];
        (data.region, data.previous, data.next) = (region, previous, next);
        self.announce(|ir| Edit::BlockInserted(ir.block_at(block)));
    }

    pub(super) fn unlink_block(&mut self, block: u32) {
        let data = &mut self.blocks[block as usize];
        let [region, previous, next] =
            [&mut data.region, &mut data.previous, &mut data.next].map(|link| std::mem::replace(link, NONE));
        if let Some(owner) = self.regions.get_mut(region as usize) {
            *(if previous == NONE {
                &mut owner.first_block
            } else {
                &mut self.blocks[previous as usize].next
            }) = next;
            *(if next == NONE { &mut owner.last_block } else { &mut self.blocks[next as usize].previous }) =
                previous;
            self.announce(|ir| {
                Edit::BlockDetached(ir.block_at(block), Region { index: region, arena: ir.arena })
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nodes_stay_small() {
        assert_eq!(size_of::<OpData>(), 48);
        assert_eq!(size_of::<ValueData>(), 12);
        assert_eq!(size_of::<UseData>(), 16);
        assert_eq!(size_of::<Option<Type>>(), 4);
        assert_eq!(size_of::<crate::ir::Value>(), 8);
    }
}
