//! Copies operations, within one IR or from another.
//!
//! A use may precede its definition, so one whose value has no copy yet is linked at the end.

use super::storage::{Cached, NONE, OpData, Owner, Span, UseData};
use super::{Block, Ir, Mapping, Op, OpState, Region, Value};

impl<'c> Ir<'c> {
    /// A detached copy of an operation and all that it holds.
    pub fn clone_op(&mut self, op: impl Into<Op>, mapping: &mut Mapping) -> Op {
        let op = self.op_index(op.into());
        Copier::run(self, None, mapping, |copier| copier.op(op, NONE))
    }

    /// A detached copy of an operation of another IR with the same context.
    ///
    /// # Panics
    /// If it uses a value or block from outside that `mapping` does not cover.
    pub fn import_op(&mut self, source: &Ir<'_>, op: impl Into<Op>, mapping: &mut Mapping) -> Op {
        self.import_ops(source, [op.into()], mapping)[0]
    }

    /// [`import_op`](Self::import_op) for several operations, which may use each other's results.
    pub fn import_ops(
        &mut self,
        source: &Ir<'_>,
        ops: impl IntoIterator<Item = Op>,
        mapping: &mut Mapping,
    ) -> Vec<Op> {
        assert!(std::ptr::eq(self.ctx, source.ctx), "the two IRs have different contexts");
        Copier::run(self, Some(source), mapping, |copier| {
            ops.into_iter().map(|op| copier.whole_op(source.op_index(op))).collect()
        })
    }

    /// A new IR with this one's resources, whose outermost module is like this one's but holds nothing.
    pub(crate) fn empty_copy(&self) -> Self {
        let mut ir = Self::new(self.ctx);
        let root = ir.create_op(&OpState::of(self.root()));
        ir.append_block(ir.op(root).region(0).id(), &[]);
        let first_root = ir.root().id();
        ir.root = root.index;
        ir.erase(first_root);
        ir.resources = self.resources.clone();
        ir
    }

    /// A copy of a region, which belongs to no operation.
    pub fn clone_region(&mut self, region: Region, mapping: &mut Mapping) -> Region {
        let region = self.region_index(region);
        Copier::run(self, None, mapping, |copier| copier.region(region))
    }
}

struct Copier<'a, 'c> {
    target: &'a mut Ir<'c>,
    /// `None` if the source is the target.
    other: Option<&'a Ir<'a>>,
    mapping: &'a mut Mapping,
    /// Regions whose blocks are still to be copied, with their copies.
    pending: Vec<(u32, u32)>,
    /// The first value that this copy has made.
    first_value: usize,
    /// The uses that still hold a value of the source, and whether each is a successor.
    unlinked: Vec<(u32, bool)>,
}

impl<'a, 'c> Copier<'a, 'c> {
    fn run<T>(
        target: &'a mut Ir<'c>,
        other: Option<&'a Ir<'a>>,
        mapping: &'a mut Mapping,
        start: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let first_value = target.values.len();
        let mut copier =
            Self { target, other, mapping, pending: Vec::new(), first_value, unlinked: Vec::new() };
        let copy = start(&mut copier);
        copier.finish_regions();
        std::mem::take(&mut copier.unlinked)
            .into_iter()
            .for_each(|(slot, is_successor)| copier.link(slot, is_successor));
        copy
    }

    #[inline]
    fn source(&self) -> &Ir<'_> {
        self.other.unwrap_or(self.target)
    }

    #[inline]
    fn map(&mut self, old: u32, new: Value) {
        self.mapping.insert(Value { index: old, arena: self.source().arena }, new);
    }

    fn finish_regions(&mut self) {
        while let Some((old, new)) = self.pending.pop() {
            self.blocks(old, new);
        }
    }

    /// Copies an op's contents at once, so that they lie next to it.
    fn whole_op(&mut self, old: u32) -> Op {
        let copy = self.op(old, NONE);
        self.finish_regions();
        copy
    }

    fn region(&mut self, old: u32) -> Region {
        let new = self.target.create_region();
        self.pending.push((old, new.index));
        new
    }

    #[inline(always)]
    fn op(&mut self, old: u32, block: u32) -> Op {
        let (data, source_arena) = (self.source().ops[old as usize].clone(), self.source().arena);
        let source_words = &self.source().words;
        let (extras, uses) = (data.extras(source_words), data.uses(source_words));
        let (results, regions) = (data.results(source_words), data.regions(source_words));
        let (index, arena) = (self.target.ops.len() as u32, self.target.arena);
        let (target, words) = (&mut *self.target, data.words.start() as usize..regions.start as usize);
        let first_word = target.begin_words(extras);
        // A block is copied in order and without gaps, so the op before this one is the last that was made.
        let previous = target
            .blocks
            .get_mut(block as usize)
            .map_or(NONE, |block| std::mem::replace(&mut block.last_op, index));
        target.ops.push(OpData {
            block,
            previous,
            next: if block == NONE || data.next == NONE { NONE } else { index + 1 },
            first_operand: Span::new(target.uses.len(), uses.len as usize).start,
            first_result: Span::new(target.values.len(), results.len as usize).start,
            words: first_word,
            order: Cached::new(data.order.get()),
            ..data
        });
        for slot in uses.range() {
            let value = self.other.unwrap_or(target).uses[slot as usize].value;
            let copy = self.mapping.value(Value { index: value, arena: source_arena });
            if copy.arena == arena && copy.index() >= self.first_value {
                target.push_use(copy.index, index);
            } else {
                self.unlinked.push((target.uses.len() as u32, slot >= data.operands().end()));
                target.uses.push(UseData { value, user: index, previous: NONE, next: NONE });
            }
        }
        for result in results.range() {
            let new = target
                .push_value(self.other.unwrap_or(target).values[result as usize].ty, Owner::of_op(index));
            self.mapping.insert(Value { index: result, arena: source_arena }, Value { index: new, arena });
        }
        for slot in words {
            let word = self.other.unwrap_or(target).words[slot];
            target.words.push(word);
        }
        if block != NONE {
            target.revisit(index);
        }
        for slot in regions.range() {
            let region = self.region(self.source().words[slot as usize]).index;
            let data = &mut self.target.regions[region as usize];
            (data.op, data.position) = (index, slot - regions.start);
            self.target.words.push(region);
        }
        Op { index, arena }
    }

    fn blocks(&mut self, old_region: u32, new_region: u32) {
        let mut old = self.source().regions[old_region as usize].first_block;
        while old != NONE {
            let (data, new) = (self.source().blocks[old as usize].clone(), self.target.create_block());
            self.target.link_block(new.index, new_region, NONE);
            self.mapping.insert_block(Block { index: old, arena: self.source().arena }, new);
            for slot in data.arguments.range() {
                let argument = self.source().arguments[slot as usize];
                let ty = self.source().values[argument.value as usize].ty;
                let copy = self.target.add_argument(new, ty, argument.location);
                self.map(argument.value, copy);
            }
            let (mut op, first_copy) = (data.first_op, self.target.ops.len() as u32);
            let block = &mut self.target.blocks[new.index as usize];
            (block.first_op, block.unordered) = (if op == NONE { NONE } else { first_copy }, data.unordered);
            while op != NONE {
                self.op(op, new.index);
                op = self.source().ops[op as usize].next;
            }
            old = data.next;
        }
    }

    /// Turns the source's value in a use into the target's.
    #[inline(always)]
    fn link(&mut self, slot: u32, is_successor: bool) {
        let (old, arena) = (self.target.uses[slot as usize].value, self.source().arena);
        let new = if is_successor {
            let block =
                self.mapping.block(Block { index: self.source().values[old as usize].owner.block(), arena });
            self.target.blocks[self.target.block_index(block) as usize].label
        } else {
            self.target.value_index(self.mapping.value(Value { index: old, arena }))
        };
        self.target.link_use(slot, new);
    }
}
