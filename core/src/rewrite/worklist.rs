//! What a driver has yet to look at, and which ops an edit calls for.
//!
//! A chain of rewrites may touch one op at each step: the loop around it, or a call that takes all its results. To
//! look at that op each time would take quadratic time. So tasks have levels, and the lowest comes first. An op's
//! level grows with its number of values and with each visit, so such an op soon waits for the end of the chain.

use std::collections::VecDeque;

use crate::ir::{Block, BlockRef, Event, Ir, Op, OpRef, Value};
use crate::paged_vec::PagedVec;
use crate::schema::Traits;

/// The cost, in values, that the lowest level allows. Each level allows twice that of the one before.
pub(super) const LOW_COST: usize = 8;
/// An op's level grows only after this many visits.
const FREE_VISITS: u8 = 2;
const TOP_LEVEL: usize = 60;

/// The lowest level that allows `cost`.
#[inline]
pub(super) fn level_for(cost: usize) -> usize {
    cost.div_ceil(LOW_COST).next_power_of_two().ilog2() as usize
}

#[derive(Clone, Copy)]
pub(super) enum Task {
    Visit(Op),
    /// See whether a block argument always gets one value.
    ForwardArgument(Value),
    /// Ask [`FoldInputs`](super::FoldInputs) of this op.
    FoldInputs(Op),
    RemoveUnusedArguments,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Status {
    #[default]
    Idle,
    Queued,
    Deferred,
    /// It has changed while it waits, so its users and ancestors are due when its turn comes.
    DeferredAndChanged,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    status: Status,
    visits: u8,
}

/// Holds each op at most once.
pub(super) struct Worklist {
    root: Op,
    /// The ops that come before all of `deferred`.
    queue: VecDeque<Op>,
    /// The tasks of each level.
    deferred: Vec<VecDeque<Task>>,
    entries: PagedVec<Entry>,
    /// The events about values that pass between blocks or regions, for a driver that follows those.
    pub(super) flow_events: Vec<Event>,
    /// A block that was found inside the root since the last edit. Edits come in runs, and nests may be deep.
    known_inside: Option<Block>,
}

impl Worklist {
    /// Everything inside `root` in the order of the text, but each op after its contents.
    pub(super) fn new(root: OpRef<'_>) -> Self {
        let mut queue = Vec::with_capacity(64);
        queue.extend(root.walk_post_order().map(OpRef::id));
        let mut entries = PagedVec::<Entry>::default();
        // The root counts as queued for good, so it is never added.
        queue.iter().for_each(|op| entries[op.index()].status = Status::Queued);
        queue.pop();
        Self {
            root: root.id(),
            queue: queue.into(),
            deferred: Vec::new(),
            entries,
            flow_events: Vec::new(),
            known_inside: None,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.queue.len()
    }

    /// The next task. An op to visit is still in a block.
    #[inline]
    pub(super) fn pop(&mut self, ir: &mut Ir<'_>) -> Option<Task> {
        loop {
            let (task, level) = match self.queue.pop_front() {
                Some(op) => (Task::Visit(op), 0),
                None => self.pop_deferred()?,
            };
            let Task::Visit(op) = task else { return Some(task) };
            let entry = &mut self.entries[op.index()];
            let status = std::mem::take(&mut entry.status);
            entry.visits = entry.visits.saturating_add(1);
            if ir.contains(op) && ir.op(op).block().is_some() {
                if status == Status::DeferredAndChanged {
                    self.push_users(ir.op(op));
                    self.push_with_ancestors(ir.op(op).parent());
                }
                ir.set_affordable(LOW_COST.saturating_mul(2_usize.saturating_pow(level)));
                return Some(task);
            }
        }
    }

    fn pop_deferred(&mut self) -> Option<(Task, u32)> {
        self.deferred.iter_mut().zip(0..).find_map(|(tasks, level)| Some((tasks.pop_front()?, level)))
    }

    /// Adds a task, which comes after the ops of the lowest level and all earlier tasks of its own.
    pub(super) fn defer(&mut self, task: Task, level: usize) {
        let level = level.min(TOP_LEVEL);
        self.deferred.resize_with(self.deferred.len().max(level + 1), VecDeque::new);
        self.deferred[level].push_back(task);
    }

    /// Marks `op` as queued, and gives whether it is one of the root's and was not.
    #[inline(always)]
    fn claim(&mut self, op: OpRef<'_>) -> bool {
        self.entries[op.id().index()].status == Status::Idle && self.claim_idle(op)
    }

    fn claim_idle(&mut self, op: OpRef<'_>) -> bool {
        let is_inside = self.holds(op);
        if is_inside {
            self.entries[op.id().index()].status = Status::Queued;
        }
        is_inside
    }

    /// Like [`claim`](Self::claim), for an op that has changed or whose contents have.
    #[inline(always)]
    fn claim_changed(&mut self, op: OpRef<'_>) -> bool {
        let index = op.id().index();
        match self.entries[index].status {
            Status::Idle => return self.claim_idle(op),
            Status::Deferred => self.entries[index].status = Status::DeferredAndChanged,
            Status::Queued | Status::DeferredAndChanged => {}
        }
        false
    }

    #[inline]
    fn holds(&mut self, op: OpRef<'_>) -> bool {
        let block_of = |op: OpRef<'_>| op.block().map(BlockRef::id);
        if op.parent().is_some_and(|parent| parent.id() == self.root) {
            return true;
        }
        let is_known = |op| self.known_inside.is_some() && block_of(op) == self.known_inside;
        let is_inside = op.ancestors().any(|outer| outer.id() == self.root || is_known(outer));
        if is_inside {
            self.known_inside = block_of(op);
        }
        is_inside
    }

    /// Adds a claimed op to the tasks of its level, or of `least_level`. Gives `false` if that is the lowest.
    #[inline]
    fn try_defer(&mut self, op: OpRef<'_>, least_level: usize) -> bool {
        let width = op.operands().len() + op.results().len() + op.successors().len() + op.regions().len();
        let repeats = self.entries[op.id().index()].visits.saturating_sub(FREE_VISITS);
        let level = least_level.max(level_for(width) + usize::from(repeats));
        if level > 0 {
            self.entries[op.id().index()].status = Status::Deferred;
            self.defer(Task::Visit(op.id()), level);
        }
        level > 0
    }

    /// Queues a claimed op, as the next if it is of the lowest level.
    #[inline]
    fn enqueue(&mut self, op: OpRef<'_>) {
        if !self.try_defer(op, 0) {
            self.queue.push_front(op.id());
        }
    }

    #[inline]
    fn push(&mut self, op: OpRef<'_>) {
        if self.claim(op) {
            self.enqueue(op);
        }
    }

    /// Patterns look through operands, so the users of an op that has changed may match now.
    #[inline]
    fn push_users(&mut self, op: OpRef<'_>) {
        for result in op.results() {
            op.ir().value(result).users().for_each(|user| self.push(user));
        }
    }

    /// Ops with regions may be costly to look at, so they come after their contents.
    fn push_with_ancestors(&mut self, op: Option<OpRef<'_>>) {
        for op in op.into_iter().flat_map(OpRef::ancestors) {
            if !self.claim_changed(op) {
                break;
            }
            if !self.try_defer(op, 0) {
                self.queue.push_back(op.id());
            }
        }
    }

    /// Queues the ops that the edits since the last call may have made dead, foldable or a match. Gives whether
    /// there were any edits.
    #[inline]
    pub(super) fn follow_edits(&mut self, ir: &mut Ir<'_>) -> bool {
        let mut any = false;
        self.known_inside = None;
        self.flow_events.clear();
        while let Some(event) = ir.next_event() {
            any = true;
            match event {
                Event::Changed(op) if ir.contains(op) => self.follow_change(ir.op(op)),
                Event::UsesDropped(op) if ir.contains(op) => self.push(ir.op(op)),
                Event::ContentsRemoved(op) if ir.contains(op) => self.push_with_ancestors(Some(ir.op(op))),
                Event::OneOpLeft(block) if ir.contains_block(block) => {
                    ir.block(block).branches().for_each(|(branch, _)| self.push(branch))
                }
                Event::Postponed(op, cost) if ir.contains(op) && self.claim(ir.op(op)) => {
                    self.try_defer(ir.op(op), level_for(cost as usize));
                }
                Event::OperandReplaced(..) | Event::EdgeRemoved(_) | Event::ArgumentUnused(_) => {
                    self.flow_events.push(event)
                }
                _ => {}
            }
        }
        any
    }

    fn follow_change(&mut self, op: OpRef<'_>) {
        if !self.claim_changed(op) {
            return;
        }
        // A constant only ever moves.
        if !op.has(Traits::CONSTANT) {
            self.push_users(op);
        }
        self.enqueue(op);
        self.push_with_ancestors(op.parent());
    }
}
