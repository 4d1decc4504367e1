//! `--cse`
//!
//! Blocks are visited in the order of their dominator tree, and a block is open while those that it dominates are
//! visited. An op that was seen before can stand for a later one exactly if its block is still open.

use foldhash::{HashMap, HashMapExt};

use super::equivalence;
use crate::dominance::Dominance;
use crate::effects::Effects;
use crate::paged_vec::PagedVec;
use crate::prelude::*;

/// Replaces each op by an earlier one that computes the same, and removes unused ops.
///
/// Ops that read memory are merged within a block, if nothing between them may write.
#[derive(Pass, Default)]
#[pass(name = "cse")]
pub struct Cse;

impl LocalPass for Cse {
    fn run_on_unit(&self, ir: &mut Ir<'_>, root: Op) -> PassResult {
        let mut run = Run {
            actions: Vec::new(),
            is_open: PagedVec::default(),
            candidates: HashMap::with_capacity(28),
            writes: 0,
        };
        run.plan_regions(ir.op(root), root.index() as Scope);
        while let Some(action) = run.actions.pop() {
            match action {
                Action::Open(block, scope) => {
                    run.is_open[block.index()] = true;
                    run.visit_from(ir, ir.block(block).first_op().map(OpRef::id), scope);
                }
                Action::Close(block) => run.is_open[block.index()] = false,
                Action::Resume(op, scope) => {
                    let next = ir.op(op).next().map(OpRef::id);
                    run.merge(ir, op, scope);
                    run.visit_from(ir, next, scope);
                }
            }
        }
        Ok(())
    }
}

/// The index of the nearest op around that may be isolated.
type Scope = u32;

/// What is left to do.
enum Action {
    Open(Block, Scope),
    Close(Block),
    /// The regions of this op are done.
    Resume(Op, Scope),
}

/// What must agree besides the ops.
#[derive(Clone, Copy, PartialEq, Hash)]
struct Environment {
    scope: Scope,
    /// For a read, one more than the number of writes before it. For other ops, zero.
    epoch: u32,
}

/// An op that may stand for later ones. Most ops become one, so it is kept small.
#[derive(Clone, Copy)]
struct Candidate {
    op: Op,
    environment: Environment,
}

struct Run {
    actions: Vec<Action>,
    is_open: PagedVec<bool>,
    /// The latest op with each hash.
    candidates: HashMap<u64, Candidate>,
    writes: u32,
}

impl Run {
    fn plan_regions(&mut self, op: OpRef<'_>, scope: Scope) {
        let (start, scope) = (
            self.actions.len(),
            if op.may_have(Traits::ISOLATED) { op.id().index() as Scope } else { scope },
        );
        for region in op.regions() {
            if let Some(block) = region.only_block() {
                self.actions.extend([Action::Open(block.id(), scope), Action::Close(block.id())]);
                continue;
            }
            Dominance::default().tree(region).traverse(|block, is_entered| {
                self.actions.push(if is_entered { Action::Open(block, scope) } else { Action::Close(block) });
            });
        }
        self.actions[start..].reverse();
    }

    /// Visits the ops of a block up to the first that has regions.
    fn visit_from(&mut self, ir: &mut Ir<'_>, mut next: Option<Op>, scope: Scope) {
        while let Some(id) = next {
            let op = ir.op(id);
            next = op.next().map(OpRef::id);
            if op.is_dead() {
                ir.erase(id);
                continue;
            }
            op.own_effects(|effects, _| {
                self.writes += u32::from(effects.intersects(Effects::WRITE | Effects::FREE))
            });
            if !op.regions().is_empty() {
                self.actions.push(Action::Resume(id, scope));
                return self.plan_regions(op, scope);
            }
            self.merge(ir, id, scope);
        }
    }

    #[inline]
    fn merge(&mut self, ir: &mut Ir<'_>, id: Op, scope: Scope) -> Option<()> {
        let op = ir.op(id);
        require(
            !op.results().is_empty() && !op.schema().traits().intersects(Traits::TERMINATOR | Traits::SYMBOL),
        )?;
        let effects =
            if op.has(Traits::PURE) && op.regions().is_empty() { Effects::empty() } else { op.effects() };
        require(Effects::READ.contains(effects) && !op.is_pinned())?;
        let (block, is_read) = (op.block()?.id().index() as u32, !effects.is_empty());
        let environment = Environment { scope, epoch: if is_read { self.writes + 1 } else { 0 } };
        let hash = equivalence::hash(op, (environment, is_read.then_some(block)));
        let new = Candidate { op: id, environment };
        let known = self.candidates.entry(hash).or_insert(new);
        require(known.op != id)?;
        let owner =
            ir.contains(known.op).then(|| ir.op(known.op).block()).flatten().map(|owner| owner.id().index());
        let is_in_reach =
            owner.is_some_and(|owner| if is_read { owner == block as usize } else { self.is_open[owner] });
        if is_in_reach && known.environment == environment && equivalence::are_equivalent(ir.op(known.op), op)
        {
            let values: smallvec::SmallVec<[Value; 2]> = ir.op(known.op).results().iter().collect();
            require(op.results().iter().zip(&values).all(|(old, &new)| ir.can_replace(old, new)))?;
            ir.replace_op(id, &values);
        } else {
            *known = new;
        }
        Some(())
    }
}
