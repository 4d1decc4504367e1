//! Replaces block arguments, and the values that regions receive, as soon as they are known.
//!
//! One such replacement often decides the next. Each is therefore made in time proportional to the edges that carry
//! that one value, never to the size of the region or to the number of values beside it.

use foldhash::HashMap;

use super::arguments;
use super::blocks::Reachability;
use super::worklist::{LOW_COST, Task, Worklist, level_for};
use crate::ir::{Block, BlockRef, Event, Ir, Op, OpRef, Use, Value, ValueDef};
use crate::op_interface;
use crate::paged_vec::PagedVec;
use crate::schema::Traits;

/// An op that passes values into, between or out of its regions, and may know what arrives.
///
/// A pattern can say the same, but has to look at all values of the op each time. If a loop carries many, and each
/// is known only once the one before is, that takes quadratic time.
#[op_interface]
pub trait FoldInputs<'ir> {
    /// Gives results or arguments of the op's regions, each with a value that it always equals and that may take its
    /// place. `changed` are operands of the op and of its terminators that have just been replaced.
    ///
    /// The greedy driver asks only about long lists of operands, and leaves short ones to the op's patterns.
    fn fold_inputs(self, changed: &[Use<'ir>]) -> Vec<(Value, Value)>;
}

/// With more successors than this, it is not worth finding the one that an operand goes to.
const FEW_SUCCESSORS: usize = 16;

#[derive(Clone, Copy, Default)]
struct Entry {
    is_queued: bool,
    checks: u8,
}

#[derive(Default)]
pub(super) struct Forwarder {
    forwards_arguments: bool,
    folds_inputs: bool,
    /// Whether an argument was left because its block may be unreachable.
    pub(super) needs_sweep: bool,
    arguments: PagedVec<Entry>,
    /// The operands that each op with a [`Task::FoldInputs`] is to hear of.
    changed_operands: HashMap<Op, Vec<(Op, usize)>>,
    unused: arguments::Unused,
}

impl Forwarder {
    pub(super) fn new(forwards_arguments: bool, folds_inputs: bool) -> Self {
        Self { forwards_arguments, folds_inputs, ..Self::default() }
    }

    /// Queues the tasks that an event calls for.
    pub(super) fn follow(&mut self, ir: &Ir<'_>, event: Event, worklist: &mut Worklist) {
        match event {
            Event::EdgeRemoved(block) if ir.contains_block(block) => {
                self.push_block(ir, block, worklist);
                // A block that was merged with another may have new arguments, which never had a use.
                if ir.block(block).arguments().iter().any(|argument| ir.value(argument).is_unused()) {
                    self.push_unused(block, worklist);
                }
            }
            Event::ArgumentUnused(block) => self.push_unused(block, worklist),
            Event::OperandReplaced(op, index) if ir.contains(op) => match ir.op(op).successors().len() {
                0 => self.push_input(ir.op(op), index as usize, worklist),
                1..=FEW_SUCCESSORS => self.push_passed(ir.op(op), index as usize, worklist),
                _ => {}
            },
            _ => {}
        }
    }

    /// Catches up on the operands of a wide switch, which [`follow`](Self::follow) passes over.
    #[inline]
    pub(super) fn follow_visit(&mut self, op: OpRef<'_>, worklist: &mut Worklist) {
        if op.successors().len() > FEW_SUCCESSORS {
            let mut seen = foldhash::HashSet::default();
            for block in op.successors().iter().filter(|block| seen.insert(block.id())) {
                self.push_block(op.ir(), block.id(), worklist);
            }
        }
    }

    pub(super) fn push_block(&mut self, ir: &Ir<'_>, block: Block, worklist: &mut Worklist) {
        if ir.contains_block(block) {
            ir.block(block).arguments().iter().for_each(|argument| self.push_argument(argument, worklist));
        }
    }

    fn push_unused(&mut self, block: Block, worklist: &mut Worklist) {
        if self.forwards_arguments && self.unused.add(block) {
            worklist.defer(Task::RemoveUnusedArguments, 0);
        }
    }

    fn push_passed(&mut self, branch: OpRef<'_>, operand: usize, worklist: &mut Worklist) {
        let argument = branch.successors().iter().enumerate().find_map(|(index, block)| {
            let range = branch.successor_operand_range(index).filter(|range| range.contains(&operand))?;
            block.arguments().get(operand - range.start)
        });
        argument.into_iter().for_each(|argument| self.push_argument(argument, worklist));
    }

    fn push_argument(&mut self, argument: Value, worklist: &mut Worklist) {
        let entry = &mut self.arguments[argument.index()];
        if self.forwards_arguments && !std::mem::replace(&mut entry.is_queued, true) {
            worklist.defer(Task::ForwardArgument(argument), entry.checks.into());
        }
    }

    fn push_input(&mut self, user: OpRef<'_>, operand: usize, worklist: &mut Worklist) {
        let owner = if user.has(Traits::TERMINATOR) { user.parent() } else { Some(user) };
        let is_wanted = self.folds_inputs && user.operands().len() > LOW_COST;
        if let Some(owner) = owner.filter(|owner| is_wanted && owner.cast::<FoldInputsRef<'_>>().is_some()) {
            let changed = self.changed_operands.entry(owner.id()).or_default();
            if changed.is_empty() {
                worklist.defer(Task::FoldInputs(owner.id()), level_for(owner.regions().len()));
            }
            changed.push((user.id(), operand));
        }
    }

    /// Replaces an argument that gets only itself and one other value by that value, if `may_touch` accepts the
    /// first op of its block.
    pub(super) fn forward_argument(
        &mut self,
        ir: &mut Ir<'_>,
        argument: Value,
        reachability: &Reachability,
        may_touch: impl Fn(OpRef<'_>) -> bool,
    ) -> Option<()> {
        let entry = &mut self.arguments[argument.index()];
        *entry = Entry { is_queued: false, checks: entry.checks.saturating_add(1) };
        super::require(!ir.is_erased(argument) && !ir.value(argument).is_unused())?;
        let ValueDef::Argument(block, position) = ir.value(argument).def() else { return None };
        let value = only_input(block, position)?;
        super::require(may_touch(block.first_op()?) && ir.can_replace(argument, value))?;
        // The value dominates the block, unless that lies in an unreachable loop. There it may depend on the argument.
        let dominates_all = ir.constant_of(value).is_some() || ir.value(value).block()?.is_entry();
        if dominates_all || reachability.is_certain(block) {
            ir.replace_all_uses(argument, value);
        } else {
            self.needs_sweep = true;
        }
        Some(())
    }

    pub(super) fn fold_inputs(&mut self, ir: &mut Ir<'_>, op: Op, may_touch: impl Fn(OpRef<'_>) -> bool) {
        let changed = self.changed_operands.remove(&op).unwrap_or_default();
        if !ir.contains(op) || !may_touch(ir.op(op)) || ir.op(op).is_pinned() {
            return;
        }
        let changed: Vec<_> = changed
            .into_iter()
            .filter(|&(user, index)| ir.contains(user) && index < ir.op(user).operands().len())
            .map(|(user, index)| Use { user: ir.op(user), index })
            .collect();
        let known = ir.op(op).cast::<FoldInputsRef<'_>>().map(|op| op.fold_inputs(&changed));
        known.into_iter().flatten().for_each(|(input, value)| ir.replace_all_uses(input, value));
    }

    pub(super) fn remove_unused_arguments(&mut self, ir: &mut Ir<'_>) {
        self.unused.remove(ir);
    }
}

/// The one value that the branches to a block pass for an argument, besides that argument.
fn only_input(block: BlockRef<'_>, position: usize) -> Option<Value> {
    let (argument, mut only) = (block.arguments().at(position), None);
    for (branch, index) in block.branches() {
        let value = branch.successor_operands(index)?.get(position)?;
        super::require(value == argument || *only.get_or_insert(value) == value)?;
    }
    // A branch may pass one of its own results, which exists on that edge alone.
    only.filter(|&value| block.ir().value(value).defining_op().is_none_or(|op| op.successors().is_empty()))
}
