//! Moves, splits and erases operations and blocks.

use super::storage::{ERASED, NONE, Owner};
use super::{Block, Edit, Ir, Op, OpRef, Region, Value, ValueDef};
use crate::attrs::Location;
use crate::types::Type;

impl Ir<'_> {
    /// Takes an operation out of its block. It keeps its operands, and can be put back anywhere.
    pub fn detach(&mut self, op: impl Into<Op>) {
        self.unlink_op(self.op_index(op.into()));
    }

    /// Puts `op` in `block`, before `next` or else at the end.
    #[inline]
    pub(super) fn place(&mut self, op: Op, block: Block, next: Option<Op>) {
        if next == Some(op) {
            return;
        }
        let (index, next) = (self.op_index(op), next.map_or(NONE, |next| self.op_index(next)));
        let target = self.block(block);
        assert!(
            next == NONE || self.ops[next as usize].block == block.index,
            "the insertion point has moved"
        );
        let holds_block =
            || target.parent().is_some_and(|parent| parent.ancestors().any(|outer| outer.index() == index));
        assert!(
            self.ops[index as usize].extras(&self.words).region_count == 0 || !holds_block(),
            "an operation cannot move into itself"
        );
        if self.ops[index as usize].block != NONE {
            self.unlink_op(index);
        }
        self.link_op(index, block.index, next);
    }

    pub(super) fn block_of(&self, op: Op) -> Block {
        self.op(op).block().expect("this operation is in no block").id()
    }

    /// Moves `op` to just before `anchor`.
    pub fn move_before(&mut self, op: impl Into<Op>, anchor: impl Into<Op>) {
        let anchor = anchor.into();
        self.place(op.into(), self.block_of(anchor), Some(anchor));
    }

    /// Moves `op` to just after `anchor`.
    pub fn move_after(&mut self, op: impl Into<Op>, anchor: impl Into<Op>) {
        let anchor = anchor.into();
        self.place(op.into(), self.block_of(anchor), self.op(anchor).next().map(OpRef::id));
    }

    /// Moves `op` to the end of `block`.
    #[inline]
    pub fn move_to_end(&mut self, op: impl Into<Op>, block: Block) {
        self.place(op.into(), block, None);
    }

    /// [`move_to_end`](Self::move_to_end) for an op that was just created.
    #[inline]
    pub(crate) fn append_new(&mut self, op: Op, block: Block) {
        self.link_op(op.index, block.index, NONE);
    }

    /// Moves `block` into `region`, before `next` or else to the end.
    pub fn move_block(&mut self, block: Block, region: Region, next: Option<Block>) {
        if next == Some(block) {
            return;
        }
        let holders = || self.region(region).parent().into_iter().flat_map(OpRef::ancestors);
        assert!(
            self.block(block).first_op().is_none()
                || !holders().any(|op| op.block().is_some_and(|outer| outer.id() == block)),
            "a block cannot move into itself"
        );
        let (block, region) = (self.block_index(block), self.region_index(region));
        let next = next.map_or(NONE, |next| self.block_index(next));
        assert!(next == NONE || self.blocks[next as usize].region == region, "`next` is not in this region");
        self.unlink_block(block);
        self.link_block(block, region, next);
    }

    /// Moves all blocks of `from` into `to`, before `next` or else to the end.
    pub fn move_blocks(&mut self, from: Region, to: Region, next: Option<Block>) {
        for block in self.region(from).blocks().map(|block| block.id()).collect::<Vec<_>>() {
            self.move_block(block, to, next);
        }
    }

    /// Moves all blocks of a region to a new one, which can go into the struct of an op. The old one is left empty.
    pub fn take_region(&mut self, region: Region) -> Region {
        let new = self.create_region();
        self.move_blocks(region, new, None);
        new
    }

    /// Moves `op` and all after it to a new block, which follows the old one. The old one is left without a
    /// terminator.
    pub fn split_block(&mut self, op: impl Into<Op>) -> Block {
        let op = op.into();
        let (old, mut next) = (self.block(self.block_of(op)), Some(op));
        let (region, after) = (old.region().map(|region| region.id()), old.next().map(|block| block.id()));
        let new = self.create_block();
        if let Some(region) = region {
            self.move_block(new, region, after);
        }
        while let Some(op) = next {
            next = self.op(op).next().map(OpRef::id);
            self.move_to_end(op, new);
        }
        new
    }

    /// Moves the operations of `source` into `block`, before `next` or else to the end, replaces its arguments
    /// by `values`, and erases it.
    ///
    /// # Panics
    /// If there is not one value for each argument, or something still branches to `source`.
    pub fn inline_block(&mut self, source: Block, block: Block, next: Option<Op>, values: &[Value]) {
        let arguments = self.block(source).arguments().to_vec();
        assert_eq!(arguments.len(), values.len(), "each argument of the block needs a value");
        assert!(source != block, "a block cannot be inlined into itself");
        arguments.into_iter().zip(values).for_each(|(old, &new)| self.replace_all_uses(old, new));
        while let Some(op) = self.block(source).first_op().map(OpRef::id) {
            self.place(op, block, next);
        }
        self.erase_blocks(&[source]);
    }

    /// Makes all users of `op` use `values` instead, and erases it.
    ///
    /// # Panics
    /// If there is not one value for each result.
    pub fn replace_op(&mut self, op: impl Into<Op>, values: &[Value]) {
        let op = op.into();
        assert_eq!(self.op(op).results().len(), values.len(), "each result of the operation needs a value");
        for (position, &new) in values.iter().enumerate() {
            self.replace_all_uses(self.op(op).results().at(position), new);
        }
        self.erase(op);
    }

    /// Erases an operation and all that it holds.
    ///
    /// # Panics
    /// If something else still uses one of their values, or it is the outermost module.
    pub fn erase(&mut self, op: impl Into<Op>) {
        let op = self.op(op);
        assert!(op.index() != self.root, "the outermost module cannot be erased");
        if op.regions().is_empty() {
            self.erase_nodes(&[op.index()], &[]);
        } else {
            self.erase_nodes(&op.walk().map(OpRef::index).collect::<Vec<_>>(), &[]);
        }
    }

    /// Erases operations and all that they hold. They may use each other's results, but none may hold another.
    ///
    /// # Panics
    /// If something else still uses one of their values.
    pub fn erase_ops(&mut self, ops: &[Op]) {
        assert!(ops.iter().all(|op| op.index != self.root), "the outermost module cannot be erased");
        self.erase_nodes(
            &ops.iter().flat_map(|&op| self.op(op).walk()).map(OpRef::index).collect::<Vec<_>>(),
            &[],
        );
    }

    /// Erases blocks and all that they hold. They may refer to each other.
    ///
    /// # Panics
    /// If something else still uses one of their values, or branches to one of them.
    pub fn erase_blocks(&mut self, blocks: &[Block]) {
        let ops = blocks.iter().flat_map(|&block| self.block(block).ops()).flat_map(OpRef::walk);
        self.erase_nodes(&ops.map(OpRef::index).collect::<Vec<_>>(), blocks);
    }

    /// Erases a region that belongs to no operation, and all that it holds.
    ///
    /// # Panics
    /// If it belongs to one, or something else still uses one of its values.
    pub fn erase_region(&mut self, region: Region) {
        assert!(self.region(region).parent().is_none(), "this region belongs to an operation");
        self.erase_blocks(&self.region(region).blocks().map(|block| block.id()).collect::<Vec<_>>());
        self.regions[region.index as usize].op = ERASED;
    }

    /// `ops` lists each op before its contents.
    fn erase_nodes(&mut self, ops: &[u32], blocks: &[Block]) {
        self.erased_ops += ops.len();
        for &op in ops {
            self.ops[op as usize].uses(&self.words).range().for_each(|slot| self.unlink_use(slot));
        }
        for &op in ops.iter().rev() {
            self.ops[op as usize].results(&self.words).range().for_each(|value| self.erase_value(value));
            for slot in self.ops[op as usize].regions(&self.words).range() {
                let region = self.words[slot as usize] as usize;
                while self.regions[region].first_block != NONE {
                    self.erase_empty_block(self.regions[region].first_block);
                }
                self.regions[region].op = ERASED;
            }
            self.unlink_op(op);
            self.ops[op as usize].block = ERASED;
            self.announce(|ir| Edit::Erased(ir.op_at(op)));
        }
        blocks.iter().for_each(|block| self.erase_empty_block(block.index));
    }

    fn erase_empty_block(&mut self, block: u32) {
        for slot in self.blocks[block as usize].arguments.range() {
            self.erase_value(self.arguments[slot as usize].value);
        }
        self.erase_value(self.blocks[block as usize].label);
        self.unlink_block(block);
        self.blocks[block as usize].region = ERASED;
        self.announce(|ir| Edit::BlockErased(ir.block_at(block)));
    }

    fn erase_value(&mut self, value: u32) {
        let data = &mut self.values[value as usize];
        if let Some(operand) = self.uses.get(data.first_use as usize) {
            panic!(
                "`{}` still uses a value or block that is being erased",
                OpRef::new(self, operand.user).name()
            );
        }
        data.owner = Owner(ERASED);
    }

    /// Removes the arguments of a block for whose position `keep` is false. The branches to it must then pass
    /// fewer values.
    ///
    /// # Panics
    /// If one of them is used.
    pub fn retain_arguments(&mut self, block: Block, mut keep: impl FnMut(usize) -> bool) {
        let block = self.block_index(block) as usize;
        let (span, mut kept) = (self.blocks[block].arguments, 0);
        for position in 0..span.len {
            let argument = self.arguments[(span.start + position) as usize];
            if keep(position as usize) {
                self.arguments[(span.start + kept) as usize] = argument;
                kept += 1;
            } else {
                self.erase_value(argument.value);
            }
        }
        self.blocks[block].arguments.len = kept;
        if kept != span.len {
            self.announce(|ir| Edit::ArgumentsChanged(ir.block_at(block as u32)));
        }
    }

    /// Changes the type of a value.
    pub fn set_type(&mut self, value: Value, ty: Type) {
        let value = self.value_index(value);
        self.values[value as usize].ty = ty;
        self.note_new_type(value);
    }

    /// Changes where an operation is said to come from.
    pub fn set_location(&mut self, op: impl Into<Op>, location: Location) {
        let op = self.op_index(op.into());
        self.ops[op as usize].location = location;
        self.announce(|ir| Edit::Changed(ir.op_at(op)));
    }

    /// Changes where a value is said to come from. For a result, that is where its operation comes from.
    pub fn set_value_location(&mut self, value: Value, location: Location) {
        match self.value(value).def() {
            ValueDef::Result(op, _) => self.set_location(op.id(), location),
            ValueDef::Argument(block, position) => {
                let slot = self.blocks[block.index as usize].arguments.start as usize + position;
                self.arguments[slot].location = location;
                self.announce(|_| Edit::ValueChanged(value));
            }
        }
    }
}
