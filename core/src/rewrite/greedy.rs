//! Applies folders and patterns until nothing changes.

use foldhash::HashSet;
use smallvec::SmallVec;

use super::budget::Budget;
use super::constants::ConstantPool;
use super::worklist::Worklist;
use super::{FoldRef, Folded, PatternSet, arguments, blocks};
use crate::diagnostic::Diagnostic;
use crate::ir::{Builder, Ir, Op, OpRef, RegionRef, Value};
use crate::schema::Traits;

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
    /// If the patterns do not settle within the bound. The error names the last that applied.
    pub fn run(self, ir: &mut Ir<'_>, root: impl Into<Op>) -> Result<(), Diagnostic> {
        let root = root.into();
        ir.listen(root, |ir| {
            let worklist = Worklist::new(ir.op(root));
            let budget = self.max_rewrites.map_or_else(|| Budget::for_ops(worklist.len()), Budget::new);
            Run {
                options: self,
                worklist,
                constants: ConstantPool::new(root),
                budget,
                tangled: HashSet::default(),
            }
            .settle(ir, root)
        })
    }
}

struct Run<'p> {
    options: Greedy<'p>,
    worklist: Worklist,
    constants: ConstantPool,
    budget: Budget,
    /// The ops with a graph region in which a value is used before its definition. There a value may depend on
    /// itself, which no folder or pattern expects.
    tangled: HashSet<Op>,
}

impl Run<'_> {
    fn settle(&mut self, ir: &mut Ir<'_>, root: Op) -> Result<(), Diagnostic> {
        let mut regions = blocks::notable_regions(ir.op(root));
        let tangled = regions.iter().map(|&region| ir.region(region)).filter(|&region| is_tangled(region));
        self.tangled = tangled.filter_map(RegionRef::parent).map(OpRef::id).collect();
        // Dominance does not hold in unreachable blocks, so patterns are spared those of the input.
        blocks::erase_unreachable(ir, &regions);
        self.worklist.follow_edits(ir);
        loop {
            let mut has_changed = false;
            while let Some(op) = self.worklist.pop(ir) {
                self.visit(ir, op)?;
                has_changed |= self.worklist.follow_edits(ir);
                while let Some(block) = self.worklist.orphans.pop() {
                    blocks::erase_orphan(ir, block);
                    self.worklist.follow_edits(ir);
                }
            }
            if has_changed {
                regions = blocks::notable_regions(ir.op(root));
                blocks::erase_unreachable(ir, &regions);
            }
            if self.options.simplifies_blocks {
                arguments::simplify_arguments(ir, root, &regions);
            }
            if !self.worklist.follow_edits(ir) {
                return Ok(());
            }
        }
    }

    #[inline]
    fn visit(&mut self, ir: &mut Ir<'_>, id: Op) -> Result<(), Diagnostic> {
        let op = ir.op(id);
        if op.is_dead() {
            ir.erase(id);
            return Ok(());
        }
        if op.is_pinned() || !self.tangled.is_empty() && self.is_in_tangle(op) {
            return Ok(());
        }
        if self.options.folds {
            if op.has(Traits::CONSTANT) {
                self.constants.add(ir, id);
            } else {
                move_constant_right(ir, id);
                if let Some(folded) = ir.op(id).cast::<FoldRef<'_>>().and_then(FoldRef::fold) {
                    self.replace(ir, id, folded.parts());
                }
            }
            if !ir.contains(id) {
                return Ok(());
            }
        }
        self.budget.rewrite(self.options.patterns, ir, id)
    }

    fn is_in_tangle(&self, op: OpRef<'_>) -> bool {
        let mut around = op.ancestors().skip(1);
        around
            .find(|outer| self.tangled.contains(&outer.id()) || outer.has(Traits::ISOLATED))
            .is_some_and(|outer| self.tangled.contains(&outer.id()))
    }

    /// Replaces an op by what it folds to, if there is a value for all of that.
    fn replace(&mut self, ir: &mut Ir<'_>, op: Op, parts: &[Folded]) {
        let mut values = SmallVec::<[Value; 2]>::new();
        let results: SmallVec<[Value; 2]> = ir.op(op).results().iter().collect();
        assert_eq!(
            parts.len(),
            results.len(),
            "the folder of `{}` must give one part for each result",
            ir.op(op).name()
        );
        for (part, &result) in parts.iter().zip(&results) {
            let ty = ir.type_of(result);
            let value = match *part {
                Folded::Value(value) => Some(value).filter(|value| !results.contains(value)),
                Folded::Constant(constant) => self.constants.get(ir, op, constant, ty),
                Folded::Poison => Builder::before(ir, op).materialize_poison(ty),
                Folded::Each(_) => None,
            };
            values.extend(value.filter(|&value| ir.type_of(value) == ty));
        }
        if values.len() == results.len() {
            ir.replace_op(op, &values);
        }
    }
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

fn is_tangled(region: RegionRef<'_>) -> bool {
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
