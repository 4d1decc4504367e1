//! Records what edits touch, while a driver listens. The primitive edits report here, so none can be missed.

use super::storage::{ERASED, NONE};
use super::{Block, Ir, Op, OpRef};
use crate::effects::Effects;
use crate::room::push_temporary;
use crate::schema::{FieldSchema, Traits};

/// What happened to a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    /// The op is new or has moved, or one of its operands, attributes or types has changed.
    Changed(Op),
    /// One of the op's values has no use left, or the op holds the last use of a value or block.
    UsesDropped(Op),
    /// An op has left a region of this op, or has stopped using memory that this op may have allocated.
    Emptied(Op),
    /// An op has left the block, which now has just one.
    Bared(Block),
    /// Nothing branches to the block any more.
    Orphaned(Block),
}

#[derive(Default)]
pub(super) struct Journal {
    pub(super) is_on: bool,
    events: Vec<Event>,
}

impl Ir<'_> {
    /// Runs `work` with the journal on. A driver that listens already hears of everything in `root` afterwards.
    pub(crate) fn listen<T>(&mut self, root: Op, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.journal, Journal { is_on: true, events: Vec::new() });
        let outcome = work(self);
        self.journal = outer;
        if self.journal.is_on {
            let changes: Vec<_> = self.op(root).walk().map(|op| Event::Changed(op.id())).collect();
            self.journal.events.extend(changes);
        }
        outcome
    }

    /// Takes the latest event. The node that it names may have been erased since.
    #[inline]
    pub(crate) fn next_event(&mut self) -> Option<Event> {
        self.journal.events.pop()
    }

    #[inline]
    pub(super) fn note_change(&mut self, op: u32) {
        if self.journal.is_on {
            self.record(Event::Changed, op);
        }
    }

    fn record(&mut self, event: fn(Op) -> Event, index: u32) {
        let event = event(Op { index, arena: self.arena });
        if index < ERASED && self.journal.events.last() != Some(&event) {
            push_temporary(&mut self.journal.events, event);
        }
    }

    /// The op around a block, or a number that is no op's.
    fn owner_of(&self, block: u32) -> u32 {
        let region =
            self.blocks.get(block as usize).and_then(|block| self.regions.get(block.region as usize));
        region.map_or(NONE, |region| region.op)
    }

    pub(super) fn note_left_block(&mut self, block: u32) {
        if self.journal.is_on {
            self.record(Event::Emptied, self.owner_of(block));
            let data = &self.blocks[block as usize];
            if data.first_op == data.last_op && data.first_op != NONE {
                self.journal.events.push(Event::Bared(Block { index: block, arena: self.arena }));
            }
        }
    }

    pub(super) fn note_new_type(&mut self, value: u32) {
        if self.journal.is_on {
            let value = self.value(self.value_at(value));
            let ops: Vec<_> = value.users().chain(value.defining_op()).map(OpRef::index).collect();
            ops.into_iter().for_each(|op| self.note_change(op));
        }
    }

    pub(super) fn note_dropped_use(&mut self, value: u32) {
        let data = self.values[value as usize];
        let allocates = |field: &FieldSchema| field.effects.contains(Effects::ALLOCATE);
        let may_allocate = |&op: &u32| {
            let schema = self.ops[op as usize].schema;
            !schema.traits().contains(Traits::PURE) && schema.declaration.fields.iter().any(allocates)
        };
        if let Some(maker) = data.owner.op().filter(may_allocate) {
            self.record(Event::Emptied, maker);
        }
        let block = data.owner.block();
        match (self.uses.get(data.first_use as usize), data.owner.op()) {
            (Some(last), _) if last.next == NONE => self.record(Event::UsesDropped, last.user),
            (Some(_), _) => {}
            (None, Some(maker)) => self.record(Event::UsesDropped, maker),
            (None, None) if self.blocks[block as usize].label == value => {
                self.journal.events.push(Event::Orphaned(Block { index: block, arena: self.arena }));
            }
            (None, None) => self.record(Event::Emptied, self.owner_of(block)),
        }
    }
}
