//! `--cse`
//!
//! Blocks are visited in the order of their dominator tree, and a block is open while those that it dominates are
//! visited. An op that was seen before can stand for a later one exactly if its block is still open.

use hashbrown::hash_table::{Entry, HashTable};

use super::equivalence;
use crate::dominance::Dominance;
use crate::effects::Effects;
use crate::intern::widen;
use crate::prelude::*;
use crate::room::push_temporary;
use crate::side_table::SideTable;

/// Replaces each op by an earlier one that computes the same, and removes unused ops.
///
/// Ops that read memory are merged within a block, if nothing between them may write.
#[derive(Pass, Default)]
#[pass(name = "cse")]
pub struct Cse;

impl LocalPass for Cse {
    fn run_on_unit(&self, ir: &mut Ir<'_>, root: Op) -> PassResult {
        let mut run = Run {
            steps: Vec::new(),
            is_open: SideTable::default(),
            seen: HashTable::with_capacity(56),
            candidates: Vec::with_capacity(56),
            writes: 0,
        };
        run.plan_regions(ir.op(root), root.index() as Wall);
        while let Some(step) = run.steps.pop() {
            match step {
                Step::Open(block, wall) => {
                    run.is_open[block.index()] = true;
                    run.visit_from(ir, ir.block(block).first_op().map(OpRef::id), wall);
                }
                Step::Close(block) => run.is_open[block.index()] = false,
                Step::Resume(op, wall) => {
                    let next = ir.op(op).next().map(OpRef::id);
                    run.merge(ir, op, wall);
                    run.visit_from(ir, next, wall);
                }
            }
        }
        Ok(())
    }
}

/// The index of the nearest op around that may be isolated.
type Wall = u32;

/// What is left to do.
enum Step {
    Open(Block, Wall),
    Close(Block),
    /// The regions of this op are done.
    Resume(Op, Wall),
}

/// What must agree besides the ops.
#[derive(Clone, Copy, PartialEq, Hash)]
struct Setting {
    wall: Wall,
    /// For a read, one more than the number of writes before it. For other ops, zero.
    epoch: u32,
}

/// An op that may stand for later ones. Most ops become one, so it is kept small.
#[derive(Clone, Copy)]
struct Candidate {
    op: Op,
    setting: Setting,
    low_hash: u32,
}

struct Run {
    steps: Vec<Step>,
    is_open: SideTable<bool>,
    /// The high half of each hash, and the latest of `candidates` with it.
    seen: HashTable<(u32, u32)>,
    candidates: Vec<Candidate>,
    writes: u32,
}

impl Run {
    fn plan_regions(&mut self, op: OpRef<'_>, wall: Wall) {
        let (start, wall) =
            (self.steps.len(), if op.may_have(Traits::ISOLATED) { op.id().index() as Wall } else { wall });
        for region in op.regions() {
            if let Some(block) = region.only_block() {
                self.steps.extend([Step::Open(block.id(), wall), Step::Close(block.id())]);
                continue;
            }
            let (mut dominance, mut open) = (Dominance::default(), Vec::new());
            let tree = dominance.tree(region);
            let order = tree.pre_order();
            self.steps.reserve(2 * order.len());
            for block in order {
                let dominator = tree.immediate_dominator(block);
                while let Some(done) = open.pop_if(|last| Some(*last) != dominator) {
                    self.steps.push(Step::Close(done));
                }
                self.steps.push(Step::Open(block, wall));
                open.push(block);
            }
            self.steps.extend(open.into_iter().map(Step::Close));
        }
        self.steps[start..].reverse();
    }

    /// Visits the ops of a block up to the first that has regions.
    fn visit_from(&mut self, ir: &mut Ir<'_>, mut next: Option<Op>, wall: Wall) {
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
                self.steps.push(Step::Resume(id, wall));
                return self.plan_regions(op, wall);
            }
            self.merge(ir, id, wall);
        }
    }

    #[inline]
    fn merge(&mut self, ir: &mut Ir<'_>, id: Op, wall: Wall) -> Option<()> {
        let op = ir.op(id);
        require(
            !op.results().is_empty() && !op.schema().traits().intersects(Traits::TERMINATOR | Traits::SYMBOL),
        )?;
        let effects =
            if op.has(Traits::PURE) && op.regions().is_empty() { Effects::empty() } else { op.effects() };
        require(Effects::READ.contains(effects) && !op.is_pinned())?;
        let (block, is_read) = (op.block()?.id().index() as u32, !effects.is_empty());
        let setting = Setting { wall, epoch: if is_read { self.writes + 1 } else { 0 } };
        let hash = equivalence::hash(op, (setting, is_read.then_some(block)));
        let (new, high) = (Candidate { op: id, setting, low_hash: hash as u32 }, (hash >> 32) as u32);
        let has_hash = |&(other, slot): &(u32, u32)| {
            other == high && self.candidates[slot as usize].low_hash == new.low_hash
        };
        let known = match self.seen.entry(widen(high), has_hash, |&(high, _)| widen(high)) {
            Entry::Occupied(found) => &mut self.candidates[found.get().1 as usize],
            Entry::Vacant(free) => {
                free.insert((high, self.candidates.len() as u32));
                push_temporary(&mut self.candidates, new);
                return Some(());
            }
        };
        let home =
            ir.contains(known.op).then(|| ir.op(known.op).block()).flatten().map(|home| home.id().index());
        let is_in_reach =
            home.is_some_and(|home| if is_read { home == block as usize } else { self.is_open[home] });
        if is_in_reach && known.setting == setting && equivalence::are_equivalent(ir.op(known.op), op) {
            let values: smallvec::SmallVec<[Value; 2]> = ir.op(known.op).results().iter().collect();
            ir.replace_op(id, &values);
        } else {
            *known = new;
        }
        Some(())
    }
}
