//! Runs the checks in order over one isolated op, and over the isolated ops in it.

use super::precedents::Precedents;
use super::structure::Structure;
use super::{SymbolUserRef, VerifyResult, shape, traits, types};
use crate::diagnostic::Diagnostic;
use crate::ir::{BlockRef, OpRef};
use crate::limits::{MAX_NESTING, SHALLOW, with_stack};
use crate::parallel;
use crate::schema::{Layout, Traits};
use crate::symbols::SymbolTables;
use crate::target;

pub(super) fn verify(op: OpRef<'_>) -> Vec<Diagnostic> {
    if let Err(error) = shape::check(op) {
        return vec![error];
    }
    let mut report = Report::of_unit(op, 0, false, &mut Precedents::new());
    report.check_symbol_users(0);
    report.errors
}

#[derive(Default)]
struct Report<'ir> {
    errors: Vec<Diagnostic>,
    /// The valid ops that refer to symbols, which wait for the symbol table around them.
    symbol_users: Vec<SymbolUserRef<'ir>>,
    /// Whether some symbol is not known to be valid, so that its users cannot be checked.
    has_broken_symbol: bool,
    /// The isolated ops that wait for the end of the op around them.
    units: Vec<OpRef<'ir>>,
    /// How many units lie around this one.
    depth: u32,
    /// Whether the types of all ops inside are known to be right, apart from those that a function infers.
    has_good_types: bool,
}

enum Step<'ir> {
    /// The ops of a block from the first on, and before the second.
    Ops(Option<OpRef<'ir>>, Option<OpRef<'ir>>),
    EndOfBlock(OpRef<'ir>, BlockRef<'ir>),
    /// With the lengths of the lists of errors, symbol users and inner units when the op was entered.
    EndOfOp(OpRef<'ir>, [usize; 3]),
}

#[inline]
pub(super) fn note(errors: &mut Vec<Diagnostic>, verdict: VerifyResult) {
    if let Err(error) = verdict {
        errors.push(error);
    }
}

fn is_unit(op: OpRef<'_>) -> bool {
    op.has(Traits::ISOLATED) && !op.regions().is_empty()
}

/// Cuts the steps for the contents of one op into pieces of about equal length, the first piece first.
fn pieces(steps: Vec<Step<'_>>) -> Vec<Vec<Step<'_>>> {
    let (mut pieces, mut piece, mut length) = (Vec::new(), Vec::new(), 0);
    for step in steps.into_iter().rev() {
        let Step::Ops(mut first, _) = step else {
            piece.push(step);
            continue;
        };
        for op in std::iter::successors(first, |op| op.next()) {
            length += 1;
            if length % parallel::MIN_OPS == 0 {
                piece.push(Step::Ops(first.replace(op), Some(op)));
                pieces.push(std::mem::take(&mut piece));
            }
        }
        piece.push(Step::Ops(first, None));
    }
    pieces.push(piece);
    pieces.iter_mut().for_each(|piece| piece.reverse());
    pieces
}

impl<'ir> Report<'ir> {
    /// Checks an op whose own shape is right. If it is `alone`, it has the threads to itself.
    fn of_unit(unit: OpRef<'ir>, depth: u32, alone: bool, precedents: &mut Precedents<'ir>) -> Self {
        let is_split = alone && unit.ir().op_capacity() >= parallel::MIN_OPS;
        let Structure { bad_shapes, has_bad_types, mut bad_uses, .. } =
            Structure::of(unit, is_split, precedents);
        let has_good_types = !has_bad_types;
        let mut report = Self { errors: bad_shapes, depth, ..Self::default() };
        if !report.errors.is_empty() {
            report.has_broken_symbol = unit.walk().skip(1).any(|op| op.has(Traits::SYMBOL));
            return report;
        }
        let mut steps = Vec::new();
        report.enter(unit, &mut steps);
        report.has_good_types = has_good_types;
        if is_split && steps.len() > 1 {
            let check = |steps| {
                let mut part = Self { depth, has_good_types, ..Self::default() };
                part.run(steps);
                part
            };
            parallel::map(unit.ctx(), pieces(steps.split_off(1)), check)
                .into_iter()
                .for_each(|part| report.absorb(part));
        }
        report.run(steps);
        report.errors.append(&mut bad_uses);
        report
    }

    fn absorb(&mut self, other: Self) {
        self.errors.extend(other.errors);
        self.symbol_users.extend(other.symbol_users);
        self.units.extend(other.units);
        self.has_broken_symbol |= other.has_broken_symbol;
    }

    /// Takes `steps` from the end.
    fn run(&mut self, mut steps: Vec<Step<'ir>>) {
        while let Some(step) = steps.pop() {
            match step {
                Step::Ops(mut next, end) => {
                    while let Some(op) = next.filter(|&op| Some(op) != end) {
                        next = op.next();
                        if is_unit(op) {
                            self.units.push(op);
                            continue;
                        }
                        if !op.regions().is_empty() {
                            steps.push(Step::Ops(next.take(), end));
                        }
                        self.enter(op, &mut steps);
                    }
                }
                Step::EndOfBlock(parent, block) => {
                    note(&mut self.errors, traits::check_block_end(parent, block))
                }
                Step::EndOfOp(op, [errors, symbol_users, units]) => {
                    self.check_units(units);
                    if self.errors.len() == errors {
                        note(&mut self.errors, check_after_regions(op, op.schema().layout()));
                    }
                    if op.has(Traits::SYMBOL_TABLE) {
                        traits::check_symbol_table(op, &mut self.errors);
                        self.check_symbol_users(symbol_users);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn enter(&mut self, op: OpRef<'ir>, steps: &mut Vec<Step<'ir>>) {
        let layout = op.schema().layout();
        if let Err(error) = check_op(op, layout, self.has_good_types) {
            self.has_broken_symbol |= op.has(Traits::SYMBOL);
            return self.errors.push(error);
        }
        if layout.checks.uses_symbols {
            self.symbol_users.extend(op.cast::<SymbolUserRef<'_>>());
        }
        if op.regions().is_empty() {
            note(&mut self.errors, check_after_regions(op, layout))
        } else {
            self.plan_regions(op, steps)
        }
    }

    fn plan_regions(&mut self, op: OpRef<'ir>, steps: &mut Vec<Step<'ir>>) {
        steps.push(Step::EndOfOp(op, [self.errors.len(), self.symbol_users.len(), self.units.len()]));
        let start = steps.len();
        for block in op.regions().iter().flat_map(|region| region.blocks()) {
            steps.extend([Step::Ops(block.first_op(), None), Step::EndOfBlock(op, block)]);
        }
        steps[start..].reverse();
    }

    fn check_units(&mut self, from: usize) {
        let Some(ir) = self.units.get(from).map(|unit| unit.ir()) else { return };
        let (units, depth) = (self.units.split_off(from), self.depth + 1);
        let (is_shallow, alone) = (depth <= 2 && ir.op_capacity() >= parallel::MIN_OPS, units.len() == 1);
        let check = |units: &[OpRef<'ir>]| {
            let (mut all, mut precedents) = (Self::default(), Precedents::new());
            units.iter().for_each(|&unit| {
                all.absorb(Self::of_unit(unit, depth, is_shallow && alone, &mut precedents))
            });
            all
        };
        let batch = if is_shallow { units.len().div_ceil(parallel::PIECES) } else { units.len() };
        // Units nest through recursion, which moves to a large stack once, if it gets deep.
        let stack = if depth == SHALLOW { MAX_NESTING } else { 0 };
        let reports = with_stack(stack, || parallel::map(ir.ctx(), units.chunks(batch).collect(), check));
        reports.into_iter().for_each(|report| self.absorb(report));
    }

    fn check_symbol_users(&mut self, from: usize) {
        let mut symbols = SymbolTables::default();
        for op in self.symbol_users.drain(from..).filter(|_| !self.has_broken_symbol) {
            self.errors.extend(op.verify_symbols(&mut symbols).err());
        }
    }
}

#[inline]
fn check_op(op: OpRef<'_>, layout: &Layout, has_good_types: bool) -> VerifyResult {
    target::check(op)?;
    if !has_good_types || layout.infers_by_function {
        types::check(op)?;
    }
    layout.checks.on_entry.iter().try_for_each(|check| check(op))
}

#[inline]
fn check_after_regions(op: OpRef<'_>, layout: &Layout) -> VerifyResult {
    layout.checks.after_regions.iter().try_for_each(|check| check(op))
}
