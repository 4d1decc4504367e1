//! Applies folders and patterns until nothing changes.

use foldhash::HashSet;
use smallvec::SmallVec;

use super::blocks::Reachability;
use super::budget::Budget;
use super::constants::ConstantPool;
use super::forwarding::Forwarder;
use super::worklist::{Task, Worklist};
use super::{Folded, PatternSet, arguments, blocks};
use crate::diagnostic::{Diagnostic, count};
use crate::ensure;
use crate::ir::{Builder, Event, Ir, Op, OpRef, RegionRef, Value};
use crate::schema::Traits;
use crate::types::Type;

/// The greedy driver: `Greedy::new(&patterns).run(ir, root)`.
///
/// It visits each op inside the root once, in order, and again whenever an edit touches it. It erases dead ops and
/// unreachable blocks, folds, gathers constants at the start of their function, and tries the patterns.
#[derive(Clone, Copy)]
pub struct Greedy<'p> {
    patterns: &'p PatternSet<'p>,
    folds: bool,
    simplifies_blocks: bool,
    max_rewrites: Option<usize>,
}

impl<'p> Greedy<'p> {
    /// A driver with these patterns.
    pub fn new(patterns: &'p PatternSet<'p>) -> Self {
        Self { patterns, folds: true, simplifies_blocks: true, max_rewrites: None }
    }

    /// Sets whether it folds ops and gathers constants. By default it does.
    pub fn folds(self, folds: bool) -> Self {
        Self { folds, ..self }
    }

    /// Sets whether it removes block arguments that are dead or always the same. By default it does.
    pub fn simplifies_blocks(self, simplifies_blocks: bool) -> Self {
        Self { simplifies_blocks, ..self }
    }

    /// Sets how often patterns may apply in all. By default that is 100,000 times, and 16 more for each op.
    pub fn max_rewrites(self, limit: usize) -> Self {
        Self { max_rewrites: Some(limit), ..self }
    }

    /// Rewrites all that `root` holds.
    ///
    /// # Errors
    /// If the patterns do not converge within the bound, if one edits the IR and then declines, or if a folder gives
    /// something of the wrong type. The error names the pattern or the op.
    pub fn run(self, ir: &mut Ir<'_>, root: impl Into<Op>) -> Result<(), Diagnostic> {
        let root = root.into();
        ir.journaled(root, |ir| {
            let worklist = Worklist::new(ir.op(root));
            let budget = self.max_rewrites.map_or_else(|| Budget::for_ops(worklist.len()), Budget::new);
            Run {
                options: self,
                worklist,
                constants: ConstantPool::new(root),
                budget,
                reachability: Reachability::default(),
                forwarder: Forwarder::new(self.simplifies_blocks, self.folds),
                untouched: HashSet::default(),
            }
            .reach_fixed_point(ir, root)
        })
    }
}

struct Run<'p> {
    options: Greedy<'p>,
    worklist: Worklist,
    constants: ConstantPool,
    budget: Budget,
    reachability: Reachability,
    forwarder: Forwarder,
    /// The ops in which a value may depend on itself, which no folder or pattern expects: those with a graph region
    /// in which a use precedes its definition, and those with unreachable blocks that must stay.
    untouched: HashSet<Op>,
}

impl Run<'_> {
    fn reach_fixed_point(&mut self, ir: &mut Ir<'_>, root: Op) -> Result<(), Diagnostic> {
        let mut regions = blocks::notable_regions(ir.op(root));
        let cyclic = regions.iter().map(|&region| ir.region(region)).filter(|&region| has_early_use(region));
        self.untouched = cyclic.filter_map(RegionRef::parent).map(OpRef::id).collect();
        // Dominance does not hold in unreachable blocks, so patterns are spared those of the input.
        self.reachability = Reachability::sweep(ir, &mut regions, &mut self.untouched);
        self.follow_edits(ir);
        loop {
            // A value is forwarded before those that it reaches, so that each use moves once.
            for block in std::mem::take(&mut self.reachability.joins).into_iter().rev() {
                self.forwarder.push_block(ir, block, &mut self.worklist);
            }
            let has_changed = self.run_tasks(ir)?;
            if has_changed {
                regions = blocks::notable_regions(ir.op(root));
                self.reachability = Reachability::sweep(ir, &mut regions, &mut self.untouched);
            }
            if self.options.simplifies_blocks {
                arguments::remove_dead(ir, root, &regions);
            }
            let can_forward_more = std::mem::take(&mut self.forwarder.needs_sweep) && has_changed;
            if !self.follow_edits(ir) && !can_forward_more {
                return Ok(());
            }
        }
    }

    /// Empties the worklist, and gives whether anything has changed.
    fn run_tasks(&mut self, ir: &mut Ir<'_>) -> Result<bool, Diagnostic> {
        let mut has_changed = false;
        while let Some(task) = self.worklist.pop(ir) {
            let may_touch = |op: OpRef<'_>| !is_inside_any(op, &self.untouched);
            match task {
                Task::Visit(op) => self.visit(ir, op)?,
                Task::ForwardArgument(argument) => {
                    self.forwarder.forward_argument(ir, argument, &self.reachability, may_touch);
                }
                Task::FoldInputs(op) => self.forwarder.fold_inputs(ir, op, may_touch),
                Task::RemoveUnusedArguments => self.forwarder.remove_unused_arguments(ir),
            }
            has_changed |= self.follow_edits(ir);
        }
        Ok(has_changed)
    }

    /// Queues the tasks that the latest edits call for, and erases the blocks that they have cut off. Gives whether
    /// there were any edits.
    #[inline]
    fn follow_edits(&mut self, ir: &mut Ir<'_>) -> bool {
        let has_changed = self.worklist.follow_edits(ir);
        while !self.worklist.flow_events.is_empty() {
            let events = std::mem::take(&mut self.worklist.flow_events);
            let mut targets = SmallVec::<[_; 4]>::new();
            for &event in &events {
                self.forwarder.follow(ir, event, &mut self.worklist);
                if let Event::EdgeRemoved(block) = event {
                    targets.push(block);
                }
            }
            self.worklist.flow_events = events;
            self.reachability.follow(ir, &targets);
            self.worklist.follow_edits(ir);
        }
        has_changed
    }

    #[inline]
    fn visit(&mut self, ir: &mut Ir<'_>, id: Op) -> Result<(), Diagnostic> {
        if ir.op(id).is_dead() {
            ir.erase(id);
            return Ok(());
        }
        ir.restore_operands(id);
        let op = ir.op(id);
        if op.is_pinned() || is_inside_any(op, &self.untouched) {
            return Ok(());
        }
        self.forwarder.follow_visit(op, &mut self.worklist);
        if self.options.folds {
            if op.has(Traits::CONSTANT) {
                self.constants.add(ir, id);
            } else {
                move_constant_right(ir, id);
                if let Some(folded) = ir.op(id).folded() {
                    self.replace(ir, id, folded.parts())?;
                }
            }
            if !ir.contains(id) {
                return Ok(());
            }
        }
        self.budget.rewrite(self.options.patterns, ir, id)
    }

    /// Replaces an op by what it folds to, if there is a value for all of that and its users accept those.
    fn replace(&mut self, ir: &mut Ir<'_>, op: Op, parts: &[Folded]) -> Result<(), Diagnostic> {
        let results: SmallVec<[Value; 2]> = ir.op(op).results().iter().collect();
        let (found, expected) = (parts.len(), results.len());
        ensure!(
            ir.op(op),
            found == expected,
            "has a folder that gives {} for {}",
            count(found, "value"),
            count(expected, "result")
        );
        let mut values = SmallVec::<[Value; 2]>::new();
        for (part, &result) in parts.iter().zip(&results) {
            let value = self.value_for(ir, op, part, ir.type_of(result))?;
            let is_own = |value| ir.value(value).defining_op() == Some(ir.op(op));
            values.extend(value.filter(|&value| !is_own(value) && ir.can_replace(result, value)));
        }
        if values.len() == results.len() {
            ir.replace_op(op, &values);
        }
        Ok(())
    }

    /// The value for what a result of the type `ty` has folded to. `None` if no loaded dialect has an op for that.
    #[inline]
    fn value_for(
        &mut self,
        ir: &mut Ir<'_>,
        op: Op,
        part: &Folded,
        ty: Type,
    ) -> Result<Option<Value>, Diagnostic> {
        let ctx = ir.ctx();
        let value = match *part {
            Folded::Value(value) => Some(value),
            Folded::Constant(constant) => self.constants.get(ir, op, constant, ty),
            Folded::Poison => {
                let dialect = crate::dialect::namespace_of(ir.op(op).schema().name());
                Builder::before(ir, op).materialize_poison_for(dialect, ty)
            }
            Folded::Each(_) => return Err(ir.op(op).error("has a folder that gives a list for one result")),
        };
        let found = match (value, part) {
            (Some(value), _) => ir.type_of(value),
            // A dialect may write the constants of its own types as builtin attributes of other types.
            (None, Folded::Constant(constant)) if ty.element(ctx).is_number() => {
                constant.ty(ctx).filter(|&found| found != Type::NONE).unwrap_or(ty)
            }
            (None, _) => ty,
        };
        let [shown, expected] = [found, ty].map(|ty| ctx.show(ty));
        ensure!(
            ir.op(op),
            found == ty,
            "has a folder that gives `{shown}` for a result of type `{expected}`"
        );
        Ok(value)
    }
}

/// Whether one of `owners` lies around `op`, with no isolated op between them.
#[inline]
fn is_inside_any(op: OpRef<'_>, owners: &HashSet<Op>) -> bool {
    let decides = |outer: &OpRef<'_>| owners.contains(&outer.id()) || outer.has(Traits::ISOLATED);
    !owners.is_empty()
        && op.ancestors().skip(1).find(decides).is_some_and(|outer| owners.contains(&outer.id()))
}

#[inline]
fn move_constant_right(ir: &mut Ir<'_>, id: Op) {
    let op = ir.op(id);
    if op.has(Traits::COMMUTATIVE) && op.operands().len() == 2 {
        let [lhs, rhs] = [0, 1].map(|index| op.operands().at(index));
        if op.constant_of(lhs).is_some()
            && op.constant_of(rhs).is_none()
            && op.type_of(lhs) == op.type_of(rhs)
        {
            ir.set_operand(id, 0, rhs);
            ir.set_operand(id, 1, lhs);
        }
    }
}

/// Whether it is a graph region in which a use precedes its definition.
pub(crate) fn has_early_use(region: RegionRef<'_>) -> bool {
    let is_used_early = |op: OpRef<'_>| {
        let mut users = op.results().iter().flat_map(|result| op.ir().value(result).users());
        users.any(|user| {
            user.ancestors()
                .find(|outer| outer.block() == op.block())
                .is_some_and(|outer| !op.is_before(outer))
        })
    };
    region.is_graph() && region.ops().any(is_used_early)
}
