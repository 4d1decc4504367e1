//! The ops that a driver has yet to look at, and which of them an edit calls for.

use std::collections::VecDeque;

use crate::ir::{Block, BlockRef, Event, Ir, Op, OpRef};
use crate::schema::Traits;
use crate::side_table::SideTable;

/// Holds each op at most once.
pub(super) struct Worklist {
    root: Op,
    queue: VecDeque<Op>,
    is_queued: SideTable<bool>,
    /// Blocks that have lost their last predecessor.
    pub(super) orphans: Vec<Block>,
    /// A block that was found inside the root since the last edit. Edits come in runs, and nests may be deep.
    known_inside: Option<Block>,
}

impl Worklist {
    /// Everything inside `root` in the order of the text, but each op after its contents.
    pub(super) fn new(root: OpRef<'_>) -> Self {
        let mut queue = Vec::with_capacity(64);
        queue.extend(root.walk_post_order().map(OpRef::id));
        let mut is_queued = SideTable::default();
        // The root counts as queued for good, so it is never added.
        queue.iter().for_each(|op| is_queued[op.index()] = true);
        queue.pop();
        Self { root: root.id(), queue: queue.into(), is_queued, orphans: Vec::new(), known_inside: None }
    }

    pub(super) fn len(&self) -> usize {
        self.queue.len()
    }

    /// The next op that is still in a block inside the root.
    #[inline]
    pub(super) fn pop(&mut self, ir: &Ir<'_>) -> Option<Op> {
        loop {
            let op = self.queue.pop_front()?;
            self.is_queued[op.index()] = false;
            if ir.contains(op) && ir.op(op).block().is_some() {
                return Some(op);
            }
        }
    }

    /// Marks `op` as queued, and gives whether it was not.
    #[inline]
    fn mark(&mut self, op: OpRef<'_>) -> bool {
        let index = op.id().index();
        !self.is_queued[index] && self.holds(op) && !std::mem::replace(&mut self.is_queued[index], true)
    }

    #[inline]
    fn holds(&mut self, op: OpRef<'_>) -> bool {
        let block_of = |op: OpRef<'_>| op.block().map(BlockRef::id);
        let is_known = |op| self.known_inside.is_some() && block_of(op) == self.known_inside;
        let is_inside = op.ancestors().any(|outer| outer.id() == self.root || is_known(outer));
        if is_inside {
            self.known_inside = block_of(op);
        }
        is_inside
    }

    /// Queues a marked op: next, unless it is a switch, which may be costly to look at and is touched often.
    #[inline]
    fn enqueue(&mut self, op: OpRef<'_>) {
        if op.successors().len() > 2 { self.queue.push_back(op.id()) } else { self.queue.push_front(op.id()) }
    }

    #[inline]
    fn push(&mut self, op: OpRef<'_>) {
        if self.mark(op) {
            self.enqueue(op);
        }
    }

    /// Ops with regions may be costly to look at, so they wait until their contents have settled.
    fn push_with_ancestors(&mut self, op: Option<OpRef<'_>>) {
        for op in op.into_iter().flat_map(OpRef::ancestors) {
            if !self.mark(op) {
                break;
            }
            self.queue.push_back(op.id());
        }
    }

    /// Queues the ops that the edits since the last call may have made dead, foldable or a match. Gives whether
    /// there were any edits.
    #[inline]
    pub(super) fn follow_edits(&mut self, ir: &mut Ir<'_>) -> bool {
        let mut any = false;
        self.known_inside = None;
        while let Some(event) = ir.next_event() {
            any = true;
            match event {
                Event::Changed(op) if ir.contains(op) => self.follow_change(ir.op(op)),
                Event::UsesDropped(op) if ir.contains(op) => self.push(ir.op(op)),
                Event::Emptied(op) if ir.contains(op) => self.push_with_ancestors(Some(ir.op(op))),
                Event::Bared(block) if ir.contains_block(block) => {
                    ir.block(block).branches().for_each(|(branch, _)| self.push(branch))
                }
                Event::Orphaned(block) => self.orphans.push(block),
                _ => {}
            }
        }
        any
    }

    fn follow_change(&mut self, op: OpRef<'_>) {
        if !self.mark(op) {
            return;
        }
        // Patterns look through operands, so the users may match now. A constant only ever moves.
        if !op.has(Traits::CONSTANT) {
            for user in op.results().iter().flat_map(|result| op.ir().value(result).users()) {
                self.push(user);
            }
        }
        self.enqueue(op);
        self.push_with_ancestors(op.parent());
    }
}
