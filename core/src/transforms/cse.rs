//! `--cse`
//!
//! Blocks are visited in the order of their dominator tree, and a block is open while those that it dominates are
//! visited. An op that was seen before can stand for a later one exactly if its block is still open.

use foldhash::{HashMap, HashMapExt};

use super::equivalence;
use crate::dominance::Dominance;
use crate::effects::Effects;
use crate::prelude::*;

/// Replaces each op by an earlier one that computes the same, and removes unused ops.
///
/// Ops that read memory are merged within a block, if nothing between them may write.
#[derive(Pass, Default)]
#[pass(name = "cse", local)]
pub struct Cse;

impl Pass for Cse {
    fn run(&self, ir: &mut Ir<'_>, root: Op) -> PassResult {
        let is_open = vec![false; ir.block_capacity()];
        let mut run = Run {
            steps: Vec::new(),
            is_open,
            seen: HashMap::with_capacity(56),
            candidates: Vec::with_capacity(56),
            writes: 0,
        };
        run.plan_regions(ir.op(root), root);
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

/// What is left to do. The wall is the nearest op around that may be isolated.
enum Step {
    Open(Block, Op),
    Close(Block),
    /// The regions of this op are done.
    Resume(Op, Op),
}

/// What must agree besides the ops: the wall, and for a read its block and the number of writes before it.
type Setting = (Op, Option<(Block, u32)>);

struct Run {
    steps: Vec<Step>,
    is_open: Vec<bool>,
    /// The latest of `candidates` with each hash. Small entries keep the table in the cache.
    seen: HashMap<u64, u32>,
    candidates: Vec<(Op, Block, Setting)>,
    writes: u32,
}

impl Run {
    fn plan_regions(&mut self, op: OpRef<'_>, wall: Op) {
        let (start, wall) = (self.steps.len(), if op.may_have(Traits::ISOLATED) { op.id() } else { wall });
        for region in op.regions() {
            if let Some(block) = region.only_block() {
                self.steps.extend([Step::Open(block.id(), wall), Step::Close(block.id())]);
                continue;
            }
            let (mut dominance, mut open) = (Dominance::default(), Vec::new());
            let tree = dominance.tree(region);
            for block in tree.pre_order() {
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
    fn visit_from(&mut self, ir: &mut Ir<'_>, mut next: Option<Op>, wall: Op) {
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
    fn merge(&mut self, ir: &mut Ir<'_>, id: Op, wall: Op) -> Option<()> {
        let op = ir.op(id);
        require(
            !op.results().is_empty() && !op.schema().traits().intersects(Traits::TERMINATOR | Traits::SYMBOL),
        )?;
        let effects =
            if op.has(Traits::PURE) && op.regions().is_empty() { Effects::empty() } else { op.effects() };
        require(Effects::READ.contains(effects) && !op.is_pinned())?;
        let block = op.block()?.id();
        let setting = (wall, (!effects.is_empty()).then_some((block, self.writes)));
        let slot = *self.seen.entry(equivalence::hash(op, setting)).or_insert(self.candidates.len() as u32);
        let Some(entry) = self.candidates.get_mut(slot as usize) else {
            self.candidates.push((id, block, setting));
            return Some(());
        };
        let is_usable = self.is_open[entry.1.index()] && entry.2 == setting;
        if is_usable && equivalence::are_equivalent(ir.op(entry.0), op) {
            let values: smallvec::SmallVec<[Value; 2]> = ir.op(entry.0).results().iter().collect();
            ir.replace_op(id, &values);
        } else {
            *entry = (id, block, setting);
        }
        Some(())
    }
}
