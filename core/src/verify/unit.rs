//! Runs the checks in order over one isolated op, and over the isolated ops in it.

use smallvec::{SmallVec, smallvec};

use super::precedents::Precedents;
use super::structure::Structure;
use super::{SymbolUserRef, VerifyResult, shape, traits, types};
use crate::diagnostic::Diagnostic;
use crate::ir::{BlockRef, OpRef, RegionRef};
use crate::limits::{MAX_NESTING, SHALLOW, with_stack};
use crate::parallel;
use crate::schema::{Layout, Traits};
use crate::symbols::SymbolTables;
use crate::target;

pub(super) fn verify(op: OpRef<'_>) -> Vec<Diagnostic> {
    if let Err(error) = shape::check(op) {
        return vec![error];
    }
    let mut report = Precedents::lend(op.ctx(), |precedents| Report::of_unit(op, 0, false, precedents));
    report.check_symbol_users(0, SymbolTables::default());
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

type Steps<'ir> = SmallVec<[Step<'ir>; 6]>;

enum Step<'ir> {
    Ops(Stretch<'ir>),
    /// With the lengths of the lists of errors, symbol users and inner units when the op was entered.
    EndOfOp(OpRef<'ir>, [usize; 3]),
}

/// Ops that follow each other in one region.
#[derive(Clone, Copy)]
struct Stretch<'ir> {
    block: BlockRef<'ir>,
    /// `None` at the end of `block`.
    next: Option<OpRef<'ir>>,
    /// The op before which it ends, unless it goes to the end of the region.
    end: Option<OpRef<'ir>>,
}

#[inline]
pub(super) fn note(errors: &mut Vec<Diagnostic>, verdict: VerifyResult) {
    if let Err(error) = verdict {
        errors.push(error);
    }
}

/// Cuts the contents of a region into stretches of equal length.
fn stretches(region: RegionRef<'_>) -> impl Iterator<Item = Stretch<'_>> + Send {
    let places = region.blocks().flat_map(|block| block.ops().map(move |op| (block, Some(op))));
    let first = region.entry().map(|entry| (entry, entry.first_op()));
    let mut starts = first.into_iter().chain(places.step_by(parallel::MIN_OPS).skip(1)).peekable();
    std::iter::from_fn(move || {
        let (block, next) = starts.next()?;
        Some(Stretch { block, next, end: starts.peek().and_then(|&(_, op)| op) })
    })
}

impl<'ir> Report<'ir> {
    /// Checks an op whose own shape is right. If it is `alone`, it has the threads to itself.
    fn of_unit(unit: OpRef<'ir>, depth: u32, alone: bool, precedents: &mut Precedents) -> Self {
        let is_split = alone && unit.ir().size() >= parallel::MIN_OPS;
        let Structure { bad_shapes, has_bad_types, mut bad_uses, .. } =
            Structure::of(unit, is_split, precedents);
        let has_good_types = !has_bad_types;
        let mut report = Self { errors: bad_shapes, depth, ..Self::default() };
        if !report.errors.is_empty() {
            report.has_broken_symbol = unit.walk().skip(1).any(|op| op.has(Traits::SYMBOL));
            return report;
        }
        let mut steps = Steps::new();
        report.enter(unit, &mut steps);
        report.has_good_types = has_good_types;
        if is_split && steps.len() > 1 {
            steps.truncate(1);
            let check = |stretch| {
                let mut part = Self { depth, has_good_types, ..Self::default() };
                part.run(&mut smallvec![Step::Ops(stretch)], None);
                part
            };
            parallel::stream(unit.ctx(), unit.regions().iter().flat_map(stretches), check, |part| {
                report.absorb(part);
                true
            });
        }
        report.run(&mut steps, Some(precedents));
        report.errors.append(&mut bad_uses);
        report
    }

    fn absorb(&mut self, mut other: Self) {
        self.errors.append(&mut other.errors);
        self.symbol_users.append(&mut other.symbol_users);
        self.units.append(&mut other.units);
        self.has_broken_symbol |= other.has_broken_symbol;
    }

    /// Takes `steps` from the end.
    fn run(&mut self, steps: &mut Steps<'ir>, mut precedents: Option<&mut Precedents>) {
        while let Some(step) = steps.pop() {
            match step {
                Step::Ops(stretch) => self.check_stretch(stretch, steps),
                Step::EndOfOp(op, [errors, symbol_users, units]) => {
                    self.check_units(units, precedents.as_deref_mut());
                    if self.errors.len() == errors {
                        note(&mut self.errors, check_after_regions(op, op.schema().layout()));
                    }
                    if op.has(Traits::SYMBOL_TABLE) {
                        let symbols = SymbolTables::checked(op, &mut self.errors);
                        self.check_symbol_users(symbol_users, symbols);
                    }
                }
            }
        }
    }

    /// Stops after the first op that has regions, and plans the rest.
    fn check_stretch(&mut self, Stretch { mut block, mut next, end }: Stretch<'ir>, steps: &mut Steps<'ir>) {
        loop {
            while let Some(op) = next {
                next = op.next();
                if Some(op) == end {
                    return;
                } else if op.regions().is_empty() {
                    self.enter(op, steps);
                } else if op.has(Traits::ISOLATED) {
                    self.units.push(op);
                } else {
                    steps.push(Step::Ops(Stretch { block, next, end }));
                    return self.enter(op, steps);
                }
            }
            note(&mut self.errors, traits::check_block_end(block));
            let Some(following) = block.next() else { return };
            (block, next) = (following, following.first_op());
        }
    }

    #[inline(always)]
    fn enter(&mut self, op: OpRef<'ir>, steps: &mut Steps<'ir>) {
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

    fn plan_regions(&mut self, op: OpRef<'ir>, steps: &mut Steps<'ir>) {
        steps.push(Step::EndOfOp(op, [self.errors.len(), self.symbol_users.len(), self.units.len()]));
        let entries = op.regions().iter().rev().filter_map(RegionRef::entry);
        entries.for_each(|block| steps.push(Step::Ops(Stretch { block, next: block.first_op(), end: None })));
    }

    fn check_units(&mut self, from: usize, precedents: Option<&mut Precedents>) {
        let Some(ir) = self.units.get(from).map(|unit| unit.ir()) else { return };
        let (ctx, units, depth) = (ir.ctx(), self.units.split_off(from), self.depth + 1);
        let is_shallow = depth <= 2 && ir.size() >= parallel::MIN_OPS;
        let alone = is_shallow && units.len() == 1;
        let check = |all: &mut Self, units: &[OpRef<'ir>], precedents: &mut Precedents| {
            units.iter().for_each(|&unit| all.absorb(Self::of_unit(unit, depth, alone, precedents)))
        };
        if let Some(precedents) = precedents.filter(|_| alone || !is_shallow) {
            // Units nest through recursion, which moves to a large stack once, if it gets deep.
            return with_stack(if depth == SHALLOW { MAX_NESTING } else { 0 }, || {
                check(self, &units, precedents)
            });
        }
        let check_batch = |units| {
            let mut all = Self::default();
            Precedents::lend(ctx, |precedents| check(&mut all, units, precedents));
            all
        };
        let batches = units.chunks(units.len().div_ceil(parallel::PIECES)).collect();
        parallel::map(ctx, batches, check_batch).into_iter().for_each(|report| self.absorb(report));
    }

    fn check_symbol_users(&mut self, from: usize, symbols: SymbolTables) {
        let users = &self.symbol_users[from..];
        let check = |users: &[SymbolUserRef<'ir>], mut symbols| {
            users.iter().filter_map(|op| op.verify_symbols(&mut symbols).err()).collect::<Vec<_>>()
        };
        if !self.has_broken_symbol && users.len() <= parallel::MIN_OPS {
            self.errors.append(&mut check(users, symbols));
        } else if !self.has_broken_symbol {
            // Each batch indexes the inner tables that it needs anew, so there are few.
            let batches = users.chunks(users.len().div_ceil(8).max(parallel::MIN_OPS)).collect();
            self.errors.extend(
                parallel::map(users[0].ctx(), batches, |users| check(users, symbols.clone()))
                    .into_iter()
                    .flatten(),
            );
        }
        self.symbol_users.truncate(from);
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
