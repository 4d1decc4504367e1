//! Applies folders and patterns until nothing changes.

use smallvec::SmallVec;

use super::constants::ConstantPool;
use super::worklist::Worklist;
use super::{FoldRef, Folded, PatternSet, blocks};
use crate::diagnostic::Diagnostic;
use crate::ir::{Builder, Ir, Op, Value};
use crate::schema::Traits;

/// Patterns may apply this often for each op, and `SPARE_REWRITES` times besides.
const REWRITES_PER_OP: usize = 16;
const SPARE_REWRITES: usize = 100_000;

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
            let limit = self.max_rewrites.unwrap_or(worklist.len() * REWRITES_PER_OP + SPARE_REWRITES);
            Run { options: self, worklist, constants: ConstantPool::new(root), limit, rewrites: 0 }
                .settle(ir, root)
        })
    }
}

struct Run<'p> {
    options: Greedy<'p>,
    worklist: Worklist,
    constants: ConstantPool,
    limit: usize,
    rewrites: usize,
}

impl Run<'_> {
    fn settle(&mut self, ir: &mut Ir<'_>, root: Op) -> Result<(), Diagnostic> {
        // Dominance does not hold in unreachable blocks, so patterns are spared those of the input.
        blocks::erase_unreachable(ir, root);
        self.worklist.follow_edits(ir);
        loop {
            while let Some(op) = self.worklist.pop(ir) {
                self.visit(ir, op)?;
                self.worklist.follow_edits(ir);
                while let Some(block) = self.worklist.orphans.pop() {
                    blocks::erase_orphan(ir, block);
                    self.worklist.follow_edits(ir);
                }
            }
            if blocks::erase_unreachable(ir, root) && self.options.simplifies_blocks {
                blocks::simplify_arguments(ir, root);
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
        if op.is_pinned() {
            return Ok(());
        }
        let location = op.location();
        if self.options.folds {
            if op.has(Traits::CONSTANT) {
                self.constants.add(ir, id);
            } else if let Some(folded) = op.cast::<FoldRef<'_>>().and_then(FoldRef::fold) {
                self.replace(ir, id, folded.parts());
            }
            if !ir.contains(id) {
                return Ok(());
            }
        }
        let Some(pattern) = self.options.patterns.rewrite(ir, id) else { return Ok(()) };
        self.rewrites += 1;
        if self.rewrites <= self.limit {
            return Ok(());
        }
        let text = format_args!("the patterns have not settled after {} rewrites", self.limit);
        Err(Diagnostic::new(ir.ctx(), location, text)
            .note(format_args!("the last to apply was `{}`", pattern.name())))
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
                // In a graph region an op may be its own operand.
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
