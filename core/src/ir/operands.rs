//! Changes operands and successors, and keeps segment sizes and side arrays in step.

use std::ops::Range;

use smallvec::SmallVec;

use super::storage::{NONE, Span, UseData};
use super::{Block, Edit, Ir, Mixed, Op, Use, Value};
use crate::attrs::{Attr, DenseArray};
use crate::schema::{Arity, Field, FieldKind};
use crate::types::Type;

impl Ir<'_> {
    /// Replaces the operand at a position among all operands.
    ///
    /// # Panics
    /// If there is none.
    pub fn set_operand(&mut self, op: impl Into<Op>, index: usize, value: Value) {
        let operands = self.op(op).data().operands();
        assert!(index < operands.len as usize, "the operation has no operand {index}");
        self.relink(operands.start + index as u32, self.value_index(value));
    }

    /// Replaces the successor at a position. The values that are passed to it stay.
    ///
    /// # Panics
    /// If there is none.
    pub fn set_successor(&mut self, op: impl Into<Op>, index: usize, block: Block) {
        let op = self.op(op);
        assert!(index < op.successors().len(), "the operation has no successor {index}");
        self.relink(
            op.data().operands().end() + index as u32,
            self.blocks[self.block_index(block) as usize].label,
        );
    }

    #[inline]
    fn relink(&mut self, slot: u32, value: u32) {
        self.has_moved_uses = true;
        self.unlink_use(slot);
        self.link_use(slot, value);
        self.note_new_use(slot);
    }

    /// Makes every user of `old` use `new`.
    pub fn replace_all_uses(&mut self, old: Value, new: Value) {
        self.move_uses(self.value_index(old), self.value_index(new));
        self.announce(|_| Edit::Replaced(old, new));
    }

    fn move_uses(&mut self, old: u32, new: u32) {
        while old != new && self.values[old as usize].first_use != NONE {
            self.relink(self.values[old as usize].first_use, new);
        }
    }

    /// Makes every branch to `old` go to `new`. The values that they pass stay.
    pub fn replace_all_branches(&mut self, old: Block, new: Block) {
        let [old, new] = [old, new].map(|block| self.blocks[self.block_index(block) as usize].label);
        self.move_uses(old, new);
    }

    /// Makes the uses of `old` that `filter` accepts use `new`.
    pub fn replace_uses_if(&mut self, old: Value, new: Value, mut filter: impl FnMut(Use<'_>) -> bool) {
        let chosen = self.value(old).uses().filter(|&operand| filter(operand));
        for (user, index) in chosen.map(|operand| (operand.user.id(), operand.index)).collect::<Vec<_>>() {
            self.set_operand(user, index, new);
        }
    }

    /// Removes the operand at a position among all operands. A keyed entry that loses its last value goes too.
    ///
    /// # Panics
    /// If there is none.
    pub fn remove_operand(&mut self, op: impl Into<Op>, index: usize) {
        self.splice_at(op.into(), index, |index| index..index + 1, &[]);
    }

    /// Adds an operand after the one at a position among all operands, in the same field, list and keyed entry.
    ///
    /// # Panics
    /// If there is none.
    pub fn insert_operand_after(&mut self, op: impl Into<Op>, index: usize, value: Value) {
        self.splice_at(op.into(), index, |index| index + 1..index + 1, &[value]);
    }

    /// Replaces `range(index)` by `values`, in the innermost list that holds the operand at `index`.
    fn splice_at(&mut self, op: Op, index: usize, range: fn(usize) -> Range<usize>, values: &[Value]) {
        let view = self.op(op);
        let layout = view.schema().layout();
        let holds = |field: &&Field| view.operand_range(layout.field(**field).at.operand).contains(&index);
        // An invalid op may have more operands than its fields hold. Those count as part of the last.
        let fields = &layout.operands.fields;
        let field = fields.iter().find(holds).or(fields.last()).filter(|_| index < view.operands().len());
        let field = *field.unwrap_or_else(|| panic!("the operation has no operand {index}"));
        let info = layout.field(field);
        let inner = index - view.operand_range(info.at.operand).start;
        match info.schema.kind {
            FieldKind::Keyed(shape) => {
                let mut entries = view.keyed_entries(field);
                shape.splice(&mut entries, inner, range, values);
                self.set_keyed_entries(op, field, &entries);
            }
            FieldKind::Operand(Arity::Nested) => {
                let segment = view.segments(info.at).ends.partition_point(|&end| end as usize <= inner);
                self.splice_segment(op, field, segment, range(inner), values);
            }
            FieldKind::Operand(Arity::Mixed) => {
                let mut items = view.mixed(info.at).to_vec();
                let place = (0..items.len()).filter(|&place| items[place].as_value().is_some()).nth(inner);
                if let Some(place) = place {
                    items.splice(range(place), values.iter().map(|&value| value.into()));
                }
                self.splice_group(op, info.at.operand, range(inner), values);
                self.set_property(op, info.at.property.into(), Some(self.ctx.attr(Mixed::array(&items))));
            }
            _ => self.splice_group(op, info.at.operand, range(inner), values),
        }
    }

    /// Replaces the values that a branch passes to the successor at a position.
    ///
    /// # Panics
    /// If the op does not declare which operands those are.
    pub fn set_successor_operands(&mut self, op: impl Into<Op>, index: usize, values: &[Value]) {
        let view = self.op(op);
        let (field, segment) = view.successor_source(index).expect("the successor has no declared operands");
        let at = view.schema().layout().field(field).at;
        match segment.and_then(|segment| Some((segment, view.segments(at).range(segment)?))) {
            Some((segment, range)) => self.splice_segment(view.id(), field, segment, range, values),
            None => self.splice_group(view.id(), at.operand, 0..view.operand_range(at.operand).len(), values),
        }
    }

    /// Lets `change` edit the values for each successor that has declared operands, given its position. Unlike
    /// many calls of [`set_successor_operands`](Self::set_successor_operands), it takes linear time.
    pub fn update_successor_operands(
        &mut self,
        op: impl Into<Op>,
        mut change: impl FnMut(usize, &mut Vec<Value>),
    ) {
        let op = op.into();
        let (mut nested, mut flat, mut sizes) = (None, Vec::new(), Vec::new());
        for index in 0..self.op(op).successors().len() {
            let Some(old) = self.op(op).successor_operands(index) else { continue };
            let mut values = old.to_vec();
            change(index, &mut values);
            if let Some((field, Some(_))) = self.op(op).successor_source(index) {
                nested = Some(field);
                sizes.push(values.len() as i64);
                flat.extend(values);
            } else if !old.iter().eq(values.iter().copied()) {
                self.set_successor_operands(op, index, &values);
            }
        }
        if let Some(at) = nested.map(|field| self.op(op).schema().layout().field(field).at) {
            self.splice_group(op, at.operand, 0..self.op(op).operand_range(at.operand).len(), &flat);
            self.set_property(op, at.property.into(), Some(self.ctx.attr(DenseArray::new(Type::I32, sizes))));
        }
    }

    /// `range` counts from the start of the field, and lies in `segment`.
    fn splice_segment(
        &mut self,
        op: Op,
        field: Field,
        segment: usize,
        range: Range<usize>,
        values: &[Value],
    ) {
        let view = self.op(op);
        let at = view.schema().layout().field(field).at;
        let mut sizes: Vec<_> = view.segments(at).iter().map(|list| list.len() as i64).collect();
        sizes[segment] += values.len() as i64 - range.len() as i64;
        let sizes: Attr = self.ctx.attr(DenseArray::new(Type::I32, sizes));
        self.splice_group(op, at.operand, range, values);
        self.set_property(op, at.property.into(), Some(sizes));
    }

    /// `range` counts from the start of the group.
    pub(super) fn splice_group(&mut self, op: Op, group: u8, range: Range<usize>, values: &[Value]) {
        let view = self.op(op);
        let (start, data, words) = (view.operand_range(group).start, view.data(), view.schema().words());
        let later_ends = data.words.start() + words.operand_ends + u32::from(group)
            ..data.words.start() + words.result_ends;
        let growth = (values.len() as u32).wrapping_sub(range.len() as u32);
        let values: SmallVec<[u32; 8]> = values.iter().map(|&value| self.value_index(value)).collect();
        self.splice_uses(op.index, start + range.start..start + range.end, &values);
        let data = &mut self.ops[op.index as usize];
        data.counts = data.counts.with_operands(data.operands().len.wrapping_add(growth) as usize);
        for slot in later_ends {
            self.words[slot as usize] = self.words[slot as usize].wrapping_add(growth);
        }
    }

    /// Replaces the successors in `range`.
    pub(super) fn splice_successors(&mut self, op: Op, range: Range<usize>, blocks: &[Block]) {
        let labels: Vec<_> =
            blocks.iter().map(|&block| self.blocks[self.block_index(block) as usize].label).collect();
        let start = self.op(op).operands().len();
        self.splice_uses(op.index, start + range.start..start + range.end, &labels);
        self.update_extras(op.index, |extras| {
            extras.successor_count = extras.successor_count + labels.len() as u32 - range.len() as u32
        });
    }

    /// Replaces a part of an op's uses, and moves them all if they need more room. The caller updates the counts.
    fn splice_uses(&mut self, op: u32, range: Range<usize>, values: &[u32]) {
        let old = self.ops[op as usize].uses(&self.words);
        let must_move = values.len() > range.len() && old.end() as usize != self.uses.len();
        let unchanged = if must_move { 0 } else { range.start };
        let slots = &self.uses[old.slots()];
        let value_of = |operand: &UseData| operand.value;
        let before = slots[unchanged..range.start].iter().map(value_of);
        let rewritten: SmallVec<[u32; 8]> =
            before.chain(values.iter().copied()).chain(slots[range.end..].iter().map(value_of)).collect();
        old.range().skip(unchanged).for_each(|slot| self.unlink_use(slot));
        let new = Span::new(
            if must_move { self.uses.len() } else { old.start as usize },
            unchanged + rewritten.len(),
        );
        if new.end() as usize > self.uses.len() {
            self.uses
                .resize(new.end() as usize, UseData { value: NONE, user: op, previous: NONE, next: NONE });
        }
        new.range().skip(unchanged).zip(rewritten).for_each(|(slot, value)| self.link_use(slot, value));
        self.ops[op as usize].first_operand = new.start;
        self.note_change(op);
    }
}
