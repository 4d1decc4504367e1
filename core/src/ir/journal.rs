//! Records where edits may have made a rewrite possible, for the drivers of patterns. The primitive edits report here, so none can be missed.

use std::fmt::Display;
use std::sync::Mutex;

use super::storage::{ERASED, NONE};
use super::{Block, Edit, Ir, Op, OpRef, Value};
use crate::effects::Effects;
use crate::parallel::lock;
use crate::room::push_temporary;
use crate::schema::{FieldSchema, Traits};

/// What happened to a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    /// The op is new or has moved, or one of its operands, attributes or types has changed.
    Changed(Op),
    /// A terminator, or an op with regions, has another operand at this position.
    OperandReplaced(Op, u32),
    /// One of the op's values has no use left, or the op holds the last use of a value or block.
    UsesDropped(Op),
    /// An op has left a region of this op, or has stopped using memory that this op may have allocated.
    ContentsRemoved(Op),
    /// An op has left the block, which now has just one.
    OneOpLeft(Block),
    /// The block has lost a predecessor.
    EdgeRemoved(Block),
    /// An argument of the block, which is no entry, has no use left.
    ArgumentUnused(Block),
    /// A pattern asks to see the op again once no rewrite is left that costs less than this.
    Postponed(Op, u32),
}

#[derive(Default)]
pub(super) struct Journal {
    pub(super) is_on: bool,
    events: Vec<Event>,
    /// The cost up to which the driver wants rewrites done at once.
    affordable: usize,
    /// Why patterns have declined, if the driver wants to know.
    reasons: Option<Mutex<Vec<String>>>,
}

/// A state of an IR to which [`Ir::discard_since`] can return.
#[derive(Clone, Copy)]
pub(crate) struct Checkpoint {
    ops: usize,
    events: usize,
}

impl Ir<'_> {
    #[inline]
    pub(crate) fn checkpoint(&self) -> Checkpoint {
        Checkpoint { ops: self.ops.len(), events: self.journal.events.len() }
    }

    /// Erases the ops that are newer than a checkpoint, which must be the only change. A driver hears of neither, or
    /// it would try the same again.
    pub(crate) fn discard_since(&mut self, checkpoint: Checkpoint) {
        let newer = (checkpoint.ops..self.ops.len()).rev().map(|index| self.op_at(index as u32));
        let newer = Vec::from_iter(newer.filter(|&op| self.contains(op)));
        newer.into_iter().for_each(|op| self.erase(op));
        self.journal.events.truncate(checkpoint.events);
    }

    /// Runs `work` with the journal on. A driver that is running already hears of everything in `root` afterwards.
    pub(crate) fn journaled<T>(&mut self, root: Op, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.journal, Journal { is_on: true, ..Journal::default() });
        let outcome = work(self);
        self.journal = outer;
        if self.journal.is_on {
            let changes: Vec<_> = self.op(root).walk().map(|op| Event::Changed(op.id())).collect();
            self.journal.events.extend(changes);
        }
        outcome
    }

    /// Lets a pattern whose rewrite handles `cost` values wait for cheaper rewrites, with `b.postpone(op, cost)?`.
    /// If that gives `None`, the driver comes back to `op` later.
    ///
    /// A pattern that grows an op by one piece at a time takes quadratic time; if it waits, it finds all the pieces.
    pub fn postpone(&mut self, op: impl Into<Op>, cost: usize) -> Option<()> {
        if !self.journal.is_on || cost <= self.journal.affordable {
            return Some(());
        }
        self.journal.events.push(Event::Postponed(op.into(), cost.try_into().unwrap_or(u32::MAX)));
        None
    }

    /// Lets a pattern say why it does not apply, with `return b.decline("its size is not static")`. The error for an op
    /// that stays illegal in a conversion shows that. Other drivers do not even format it.
    pub fn decline<T>(&self, why: impl Display) -> Option<T> {
        self.journal.reasons.as_ref().inspect(|reasons| lock(reasons).push(why.to_string()));
        None
    }

    /// Like [`require`](crate::rewrite::require), with the reason to [`decline`](Self::decline) otherwise.
    pub fn require(&self, condition: bool, why_not: impl Display) -> Option<()> {
        if condition { Some(()) } else { self.decline(why_not) }
    }

    pub(crate) fn keep_reasons(&mut self) {
        self.journal.reasons = Some(Mutex::default());
    }

    pub(crate) fn take_reasons(&mut self) -> Vec<String> {
        self.journal.reasons.as_ref().map_or_else(Vec::new, |reasons| std::mem::take(&mut lock(reasons)))
    }

    /// Sets the cost up to which [`postpone`](Self::postpone) lets patterns go on.
    #[inline]
    pub(crate) fn set_affordable(&mut self, cost: usize) {
        self.journal.affordable = cost;
    }

    /// Takes the latest event. The node that it names may have been erased since.
    #[inline]
    pub(crate) fn next_event(&mut self) -> Option<Event> {
        self.journal.events.pop()
    }

    pub(crate) fn is_erased(&self, value: Value) -> bool {
        self.values[value.index()].owner.0 == ERASED
    }

    #[inline]
    pub(super) fn note_change(&mut self, op: u32) {
        self.announce(|ir| Edit::Changed(ir.op_at(op)));
        self.revisit(op);
    }

    /// Asks the driver to look at an op again.
    #[inline]
    pub(super) fn revisit(&mut self, op: u32) {
        if self.journal.is_on {
            self.record(Event::Changed, op);
        }
    }

    /// The use in `slot` is now of another value or block.
    #[inline]
    pub(super) fn note_new_use(&mut self, slot: u32) {
        self.announce(|ir| Edit::Changed(ir.op_at(ir.uses[slot as usize].user)));
        if self.journal.is_on {
            let user = OpRef::new(self, self.uses[slot as usize].user);
            let (id, index) = (user.id(), slot - user.data().operands().start);
            if user.has(Traits::TERMINATOR) || !user.regions().is_empty() {
                push_temporary(&mut self.journal.events, Event::OperandReplaced(id, index));
            }
            self.record(Event::Changed, id.index);
        }
    }

    fn record(&mut self, event: fn(Op) -> Event, index: u32) {
        let event = event(self.op_at(index));
        if index < ERASED && self.journal.events.last() != Some(&event) {
            push_temporary(&mut self.journal.events, event);
        }
    }

    fn record_block(&mut self, event: fn(Block) -> Event, index: u32) {
        let event = event(self.block_at(index));
        push_temporary(&mut self.journal.events, event);
    }

    /// The op around a block, or a number that is no op's.
    fn owner_of(&self, block: u32) -> u32 {
        let region =
            self.blocks.get(block as usize).and_then(|block| self.regions.get(block.region as usize));
        region.map_or(NONE, |region| region.op)
    }

    pub(super) fn note_left_block(&mut self, block: u32) {
        if self.journal.is_on {
            self.record(Event::ContentsRemoved, self.owner_of(block));
            let data = &self.blocks[block as usize];
            if data.first_op == data.last_op && data.first_op != NONE {
                self.record_block(Event::OneOpLeft, block);
            }
        }
    }

    pub(super) fn note_new_type(&mut self, value: u32) {
        self.announce(|ir| Edit::ValueChanged(ir.value_at(value)));
        if self.journal.is_on {
            let value = self.value(self.value_at(value));
            let ops: Vec<_> = value.users().chain(value.defining_op()).map(OpRef::index).collect();
            ops.into_iter().for_each(|op| self.revisit(op));
        }
    }

    pub(super) fn note_dropped_use(&mut self, value: u32) {
        let data = self.values[value as usize];
        let (maker, block) = (data.owner.op(), data.owner.block());
        let allocates = |field: &FieldSchema| field.effects.contains(Effects::ALLOCATE);
        let may_allocate = |&op: &u32| {
            let schema = self.ops[op as usize].schema;
            !schema.traits().contains(Traits::PURE) && schema.declaration.fields.iter().any(allocates)
        };
        if let Some(maker) = maker.filter(may_allocate) {
            self.record(Event::ContentsRemoved, maker);
        }
        let is_label = maker.is_none() && self.blocks[block as usize].label == value;
        if is_label {
            self.record_block(Event::EdgeRemoved, block);
        }
        match (self.uses.get(data.first_use as usize), maker) {
            (Some(last), _) if last.next == NONE => self.record(Event::UsesDropped, last.user),
            (Some(_), _) => {}
            (None, Some(maker)) => self.record(Event::UsesDropped, maker),
            (None, None) if is_label => {}
            (None, None) if self.blocks[block as usize].previous == NONE => {
                self.record(Event::ContentsRemoved, self.owner_of(block))
            }
            (None, None) => self.record_block(Event::ArgumentUnused, block),
        }
    }
}
