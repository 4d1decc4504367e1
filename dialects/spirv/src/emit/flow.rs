//! Blocks, branches and the structured constructs that SPIR-V wants around them.

use opweave::limits::{SHALLOW, with_stack};
use opweave::prelude::*;
use smallvec::SmallVec;
use spirv::{LoopControl, Op, SelectionControl, Word};

use super::{EmitResult, EmitSpirvRef, Writer};

/// SPIR-V's limit on how deep control flow nests. It also bounds the recursion through regions.
const MAX_DEPTH: u32 = 1023;
/// SPIR-V's limit on the numbers of a switch.
const MAX_CASES: usize = 16383;

/// Where the jumps in the current region go.
#[derive(Clone, Copy, Default)]
pub(super) struct Exits {
    pub(super) on_yield: Word,
    pub(super) on_break: Word,
    pub(super) on_continue: Word,
    pub(super) depth: u32,
}

/// The labels of a loop that is being written.
#[derive(Clone, Copy)]
pub(super) struct LoopLabels {
    pub(super) header: Word,
    pub(super) continuing: Word,
    pub(super) merge: Word,
    /// Where its phis begin in the body of the function.
    phis: usize,
}

/// The ids that a block passes on, and its label.
pub(super) type Edge = (SmallVec<[Word; 8]>, Word);

impl<'ir> Writer<'ir> {
    /// Writes ops, one after the other.
    pub fn ops(&mut self, ops: impl Iterator<Item = OpRef<'ir>>) -> EmitResult {
        let outer = self.op;
        for op in ops {
            self.op = op;
            let Some(emitter) = op.cast::<EmitSpirvRef<'ir>>() else { return Err(self.unknown_op()) };
            emitter.emit_spirv(self)?;
            self.check_limits()?;
        }
        self.op = outer;
        Ok(())
    }

    #[cold]
    fn unknown_op(&self) -> Diagnostic {
        match self.op.name().starts_with(b"shader.") {
            true => self.needs_lowering("it is no single instruction"),
            false => self.refuse("it does not implement `EmitSpirv`"),
        }
    }

    /// Begins the block with this label. The one before must have ended.
    pub fn begin_block(&mut self, label: Word) {
        self.label = label;
        self.instruction(Op::Label, &[label]);
    }

    /// Writes the ops of a region that is one construct deeper, with these exits.
    pub(super) fn nested(
        &mut self,
        exits: Exits,
        ops: impl Iterator<Item = OpRef<'ir>> + Send,
    ) -> EmitResult {
        // The one change of stack comes where the caller's may run out.
        let depth = if self.exits.depth == SHALLOW { MAX_DEPTH } else { 0 };
        self.deeper(exits, |w| with_stack(depth, || w.ops(ops)))
    }

    /// Runs `write` one construct deeper, with these exits.
    pub(super) fn deeper(&mut self, exits: Exits, write: impl FnOnce(&mut Self) -> EmitResult) -> EmitResult {
        let outer = self.exits;
        if outer.depth == MAX_DEPTH {
            return Err(self.refuse("control flow nests at most 1023 deep"));
        }
        self.exits = Exits { depth: outer.depth + 1, ..exits };
        write(self)?;
        self.exits = outer;
        Ok(())
    }

    /// Writes a region without its terminator, and gives that terminator's operands.
    pub(super) fn region_values(&mut self, region: RegionRef<'ir>) -> EmitResult<SmallVec<[Word; 8]>> {
        let last = region.entry().and_then(BlockRef::last_op);
        self.nested(self.exits, region.ops().take_while(|&op| Some(op) != last))?;
        Ok(last.map(|last| self.ids(last.operands())).unwrap_or_default())
    }

    /// Ends the block with a choice between two labels that join at `merge`.
    pub fn branch_if(&mut self, condition: Word, [if_true, if_false]: [Word; 2], merge: Word) {
        self.instruction(Op::SelectionMerge, &[merge, SelectionControl::NONE.bits()]);
        self.instruction(Op::BranchConditional, &[condition, if_true, if_false]);
    }

    /// Ends the block with a switch. Gives the label of the default and of each case, and the one where they join.
    pub(super) fn switch<'c>(
        &mut self,
        selector: Value,
        cases: impl Iterator<Item = &'c [i64]>,
    ) -> EmitResult<(Vec<Word>, Word)> {
        let (merge, mut labels) = (self.fresh_id(), vec![self.fresh_id()]);
        let mut operands = vec![self.id(selector), labels[0]];
        let (is_wide, mut count) = (self.width(self.ir.type_of(selector)) == 64, 0);
        for numbers in cases {
            let label = self.fresh_id();
            labels.push(label);
            // A selector of 32 bits never equals a larger number.
            for &number in numbers.iter().filter(|&&number| is_wide || i32::try_from(number).is_ok()) {
                operands.push(number as Word);
                operands.extend(is_wide.then_some((number >> 32) as Word));
                operands.push(label);
                count += 1;
            }
        }
        if count > MAX_CASES {
            return Err(self.refuse("a switch has at most 16383 numbers"));
        }
        self.instruction(Op::SelectionMerge, &[merge, SelectionControl::NONE.bits()]);
        self.instruction(Op::Switch, &operands);
        Ok((labels, merge))
    }

    /// Begins the block `merge`, in which each of `results` is what the edge that was taken passes.
    pub(super) fn join(&mut self, merge: Word, results: Values<'_>, edges: &[Edge]) -> EmitResult {
        self.begin_block(merge);
        for (index, result) in results.iter().enumerate() {
            let operands: SmallVec<[Word; 4]> =
                edges.iter().flat_map(|(ids, label)| [ids[index], *label]).collect();
            self.phi(self.ir.type_of(result), &operands).map(|id| self.define(result, id))?;
        }
        Ok(())
    }

    fn phi(&mut self, ty: Type, operands: &[Word]) -> EmitResult<Word> {
        self.expect_data(ty)?;
        self.compute(Op::Phi, ty, operands)
    }

    /// Enters a loop that carries values of these types, which begin as these ids. Gives their ids inside it.
    pub(super) fn begin_loop(
        &mut self,
        carried: impl IntoIterator<Item = (Type, Word)>,
    ) -> EmitResult<(LoopLabels, SmallVec<[Word; 8]>)> {
        let (before, [header, body, continuing, merge]) = (self.label, [(); 4].map(|()| self.fresh_id()));
        self.instruction(Op::Branch, &[header]);
        self.begin_block(header);
        let phis = self.out.body.words.len();
        let ids = carried.into_iter().map(|(ty, initial)| self.phi(ty, &[initial, before, 0, continuing]));
        let ids = ids.collect::<EmitResult<_>>()?;
        self.instruction(Op::LoopMerge, &[merge, continuing, LoopControl::NONE.bits()]);
        self.instruction(Op::Branch, &[body]);
        self.begin_block(body);
        Ok((LoopLabels { header, continuing, merge, phis }, ids))
    }

    /// Leaves a loop unless `condition` holds.
    pub(super) fn continue_if(&mut self, condition: Word, labels: LoopLabels) {
        let rest = self.fresh_id();
        self.instruction(Op::BranchConditional, &[condition, rest, labels.merge]);
        self.begin_block(rest);
    }

    /// Goes round the loop with the `next` values, and begins the block after it.
    pub(super) fn end_loop(&mut self, labels: LoopLabels, next: &[Word]) {
        const PHI_WORDS: usize = 7;
        const BACK_EDGE_VALUE: usize = 5;
        for (index, &id) in next.iter().enumerate() {
            self.out.body.words[labels.phis + index * PHI_WORDS + BACK_EDGE_VALUE] = id;
        }
        self.instruction(Op::Branch, &[labels.continuing]);
        self.begin_block(labels.continuing);
        self.instruction(Op::Branch, &[labels.header]);
        self.begin_block(labels.merge);
    }
}
