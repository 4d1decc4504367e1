//! Moves all that one IR holds into another. Nodes keep their order, so each index only shifts.

use super::storage::{
    ArgumentData, BlockData, Cached, ERASED, NONE, OpData, Owner, RegionData, Span, UseData, ValueData,
};
use super::{Block, BlockRef, Ir, Op, Value};

/// Turns handles of an IR that was appended into handles of the one that took it.
#[derive(Clone, Copy)]
pub(crate) struct Shift {
    arena: u32,
    ops: u32,
    values: u32,
    blocks: u32,
}

impl Shift {
    pub(crate) fn op(self, op: Op) -> Op {
        Op { index: op.index + self.ops, arena: self.arena }
    }

    pub(crate) fn block(self, block: Block) -> Block {
        Block { index: block.index + self.blocks, arena: self.arena }
    }

    pub(crate) fn value(self, value: Value) -> Value {
        Value { index: value.index + self.values, arena: self.arena }
    }
}

#[inline]
fn shifted(index: u32, by: u32) -> u32 {
    if index >= ERASED { index } else { index + by }
}

impl Ir<'_> {
    /// Moves the operations in the outermost module of `other` to the end of `block`, and any later blocks of that
    /// module to the end of its region.
    pub(crate) fn append(&mut self, mut other: Ir<'_>, block: Block) -> Shift {
        let (other_root, body) = (other.root().id(), other.body().id().index);
        let later_blocks: Vec<_> = other.root().region(0).blocks().skip(1).map(BlockRef::id).collect();
        let ends = &mut other.blocks[body as usize];
        let [first, last] = [&mut ends.first_op, &mut ends.last_op].map(|end| std::mem::replace(end, NONE));
        let [ops, values, uses, blocks, regions, arguments, words] = [
            Span::new(self.ops.len(), other.ops.len()),
            Span::new(self.values.len(), other.values.len()),
            Span::new(self.uses.len(), other.uses.len()),
            Span::new(self.blocks.len(), other.blocks.len()),
            Span::new(self.regions.len(), other.regions.len()),
            Span::new(self.arguments.len(), other.arguments.len()),
            Span::new(self.words.len(), other.words.len()),
        ]
        .map(|span| span.start);
        // If the numbers of the block are stale, they stay so.
        let base = self.block(block).last_op().map_or(0, |op| op.data().order.get());
        if other.ops.get(last as usize).is_some_and(|last| last.order.get().checked_add(base).is_none()) {
            self.blocks[block.index as usize].unordered.set(1);
        }
        self.take_reports_of(&other);
        self.erased_ops += other.erased_ops;
        self.has_moved_uses |= other.has_moved_uses;
        self.words.extend_from_slice(&other.words);
        self.ops.extend(other.ops.into_iter().map(|op| {
            op.regions(&other.words).range().for_each(|slot| self.words[(slot + words) as usize] += regions);
            OpData {
                block: if op.block == body { block.index } else { shifted(op.block, blocks) },
                order: Cached::new(op.order.get().wrapping_add(if op.block == body { base } else { 0 })),
                previous: shifted(op.previous, ops),
                next: shifted(op.next, ops),
                first_operand: op.first_operand + uses,
                first_result: op.first_result + values,
                words: op.words.shifted(words),
                ..op
            }
        }));
        self.values.extend(other.values.into_iter().map(|value| ValueData {
            owner: Owner(shifted(value.owner.0, if value.owner.op().is_some() { ops } else { blocks })),
            first_use: shifted(value.first_use, uses),
            ..value
        }));
        self.uses.extend(other.uses.into_iter().map(|operand| UseData {
            value: shifted(operand.value, values),
            user: operand.user + ops,
            previous: shifted(operand.previous, uses),
            next: shifted(operand.next, uses),
        }));
        self.blocks.extend(other.blocks.into_iter().map(|block| BlockData {
            region: shifted(block.region, regions),
            previous: shifted(block.previous, blocks),
            next: shifted(block.next, blocks),
            first_op: shifted(block.first_op, ops),
            last_op: shifted(block.last_op, ops),
            arguments: Span { start: block.arguments.start + arguments, ..block.arguments },
            label: block.label + values,
            ..block
        }));
        self.regions.extend(other.regions.into_iter().map(|region| RegionData {
            op: shifted(region.op, ops),
            first_block: shifted(region.first_block, blocks),
            last_block: shifted(region.last_block, blocks),
            ..region
        }));
        let argument = |argument: ArgumentData| ArgumentData { value: argument.value + values, ..argument };
        self.arguments.extend(other.arguments.into_iter().map(argument));
        let shift = Shift { arena: self.arena, ops, values, blocks };
        if first != NONE {
            let target = &mut self.blocks[block.index as usize];
            let before = std::mem::replace(&mut target.last_op, last + ops);
            *self.ops.get_mut(before as usize).map_or(&mut target.first_op, |before| &mut before.next) =
                first + ops;
            self.ops[(first + ops) as usize].previous = before;
        }
        let region = self.blocks[block.index as usize].region;
        for later in later_blocks {
            self.unlink_block(later.index + blocks);
            self.link_block(later.index + blocks, region, NONE);
        }
        self.erase(shift.op(other_root));
        shift
    }
}
