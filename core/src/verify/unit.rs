//! Runs the checks in order over one isolated op, and over the isolated ops in it.

use smallvec::SmallVec;

use super::precedents::{Precedents, check_afresh};
use super::survey::{Shaped, Step, Stretch, Survey};
use super::{SymbolUserRef, VerifyResult, traits, uses};
use crate::diagnostic::Diagnostic;
use crate::ir::OpRef;
use crate::limits::{MAX_NESTING, SHALLOW, with_stack};
use crate::parallel;
use crate::schema::Traits;
use crate::symbols::SymbolTables;

pub(super) fn verify(op: OpRef<'_>) -> Vec<Diagnostic> {
    Precedents::lend(op.ctx(), |precedents| {
        let is_settled = match check_afresh(op, op.schema().layout()) {
            Ok(is_settled) => is_settled,
            Err(error) => return vec![error],
        };
        let mut verifier = Verifier::at_depth(0);
        let is_alone = op.parent().is_none() && op.ir().size() >= parallel::MIN_OPS;
        verifier.check_unit(Shaped { op, is_settled }, is_alone, precedents);
        verifier.check_symbol_users(Mark::default(), SymbolTables::default());
        verifier.errors
    })
}

/// Its lists are stacks: an inner unit adds to their ends, and takes that away again.
struct Verifier<'ir> {
    survey: Survey<'ir>,
    errors: Vec<Diagnostic>,
    /// The valid ops that refer to symbols, which wait for the symbol table around them.
    symbol_users: Vec<SymbolUserRef<'ir>>,
    /// How many symbols are not known to be valid, so that their users cannot be checked.
    broken_symbols: usize,
    /// The isolated ops that wait for the end of the op around them.
    units: Vec<Shaped<'ir>>,
    /// How many units lie around the current one.
    depth: u32,
}

/// How far a verifier had come when it entered an op.
#[derive(Clone, Copy, Default)]
struct Mark {
    errors: usize,
    symbol_users: usize,
    broken_symbols: usize,
    units: usize,
}

impl<'ir> Verifier<'ir> {
    fn at_depth(depth: u32) -> Self {
        let mut survey = Survey::default();
        survey.steps.reserve(32);
        let (symbol_users, units) = (Vec::with_capacity(32), Vec::with_capacity(8));
        Self { survey, errors: Vec::new(), symbol_users, broken_symbols: 0, units, depth }
    }

    /// If the unit `is_alone`, it has the threads to itself.
    fn check_unit(&mut self, unit: Shaped<'ir>, is_alone: bool, precedents: &mut Precedents) {
        if is_alone && unit.op.ctx().is_threaded() {
            return self.check_unit_in_parts(unit, precedents);
        }
        let (steps, users) = (self.survey.steps.len(), self.survey.doubtful_users.len());
        for stretch in unit.op.regions().iter().filter_map(Stretch::whole) {
            self.survey.walk(stretch, precedents);
        }
        if self.accept_shapes(unit.op) {
            if let Some(mark) = self.enter(unit) {
                self.take_steps(steps, precedents);
                self.leave(unit, mark, precedents);
            }
            if self.survey.doubtful_users.len() > users {
                self.errors.append(&mut uses::check(&self.survey.doubtful_users[users..]));
            }
        }
        self.survey.steps.truncate(steps);
        self.survey.doubtful_users.truncate(users);
    }

    #[inline(never)]
    fn check_unit_in_parts(&mut self, unit: Shaped<'ir>, precedents: &mut Precedents) {
        let (ctx, depth) = (unit.op.ctx(), self.depth);
        let (mut parts, mut doubtful_users) = (Vec::new(), Vec::new());
        let survey = |stretch| {
            let mut part = Self::at_depth(depth);
            Precedents::lend(ctx, |precedents| part.survey.walk(stretch, precedents));
            part
        };
        parallel::stream(ctx, unit.op.regions().iter().flat_map(Stretch::cut), survey, |mut part| {
            self.survey.bad_shapes.append(&mut part.survey.bad_shapes);
            doubtful_users.extend(std::mem::take(&mut part.survey.doubtful_users));
            parts.push(part);
            true
        });
        if !self.accept_shapes(unit.op) {
            return;
        }
        let check_meaning = || {
            let Some(mark) = self.enter(unit) else { return };
            let finish = |mut part: Self| {
                Precedents::lend(ctx, |precedents| part.take_steps(0, precedents));
                part
            };
            parallel::map(ctx, parts, finish).into_iter().for_each(|part| self.absorb(part));
            self.leave(unit, mark, precedents);
        };
        let ((), mut bad_uses) = parallel::join(ctx, check_meaning, || uses::check(&doubtful_users));
        self.errors.append(&mut bad_uses);
    }

    /// Reports the wrong shapes that the survey has found, and says whether there is none.
    #[inline]
    fn accept_shapes(&mut self, unit: OpRef<'ir>) -> bool {
        let are_right = self.survey.bad_shapes.is_empty();
        if !are_right {
            self.errors.append(&mut self.survey.bad_shapes);
            self.broken_symbols += unit.walk().skip(1).filter(|op| op.has(Traits::SYMBOL)).count();
        }
        are_right
    }

    fn absorb(&mut self, mut other: Self) {
        self.errors.append(&mut other.errors);
        self.symbol_users.append(&mut other.symbol_users);
        self.units.append(&mut other.units);
        self.broken_symbols += other.broken_symbols;
    }

    #[inline]
    fn note(&mut self, verdict: VerifyResult) {
        if let Err(error) = verdict {
            self.errors.push(error);
        }
    }

    fn take_steps(&mut self, from: usize, precedents: &mut Precedents) {
        let (mut positions, mut marks) = (from..self.survey.steps.len(), SmallVec::<[Mark; 4]>::new());
        while let Some(position) = positions.next() {
            match self.survey.steps[position] {
                Step::Leaf(leaf @ Shaped { op, is_settled }) => {
                    if self.enter(leaf).is_some() {
                        self.note(op.schema().layout().checks.run_after_regions(op, is_settled));
                    }
                }
                Step::Unit(unit) => self.units.push(unit),
                Step::Enter(owner) => match self.enter(owner) {
                    Some(mark) => marks.push(mark),
                    None => {
                        let is_end = |step| matches!(step, Step::Leave(other) if other.op == owner.op);
                        positions.find(|&position| is_end(self.survey.steps[position]));
                    }
                },
                Step::Leave(owner) => self.leave(owner, marks.pop().expect("the op was entered"), precedents),
                Step::OpenEnd(block) => self.note(traits::check_block_end(block)),
            }
        }
    }

    /// `None` if the op fails, so that its regions are not to be checked.
    #[inline(always)]
    fn enter(&mut self, Shaped { op, is_settled }: Shaped<'ir>) -> Option<Mark> {
        let checks = &op.schema().layout().checks;
        if let Err(error) = checks.run_on_entry(op, is_settled) {
            self.broken_symbols += usize::from(op.has(Traits::SYMBOL));
            self.errors.push(error);
            return None;
        }
        if let Some(user) = checks.uses_symbols.then(|| op.cast()).flatten() {
            self.symbol_users.push(user);
        }
        Some(Mark {
            errors: self.errors.len(),
            symbol_users: self.symbol_users.len(),
            broken_symbols: self.broken_symbols,
            units: self.units.len(),
        })
    }

    fn leave(&mut self, Shaped { op, is_settled }: Shaped<'ir>, mark: Mark, precedents: &mut Precedents) {
        if self.units.len() > mark.units {
            self.check_waiting_units(mark.units, precedents);
        }
        if self.errors.len() == mark.errors {
            self.note(op.schema().layout().checks.run_after_regions(op, is_settled));
        }
        if op.has(Traits::SYMBOL_TABLE) {
            let symbols = SymbolTables::checked(op, &mut self.errors);
            // An outline lacks what a user may ask of a symbol. The whole module is verified after the local passes.
            if op.ir().outline.is_some() && op.parent().is_none() {
                self.symbol_users.clear();
            }
            self.check_symbol_users(mark, symbols);
        }
    }

    #[inline(never)]
    fn check_waiting_units(&mut self, from: usize, precedents: &mut Precedents) {
        let (ir, positions, depth) = (self.units[from].op.ir(), from..self.units.len(), self.depth + 1);
        let is_worth_threads = depth <= 2 && ir.size() >= parallel::MIN_OPS;
        if is_worth_threads && positions.len() > 1 {
            let units = self.units.split_off(from);
            let check_batch = |units: &[Shaped<'ir>]| {
                let mut batch = Self::at_depth(depth);
                Precedents::lend(ir.ctx(), |precedents| {
                    units.iter().for_each(|&unit| batch.check_unit(unit, false, precedents))
                });
                batch
            };
            let batches = units.chunks(units.len().div_ceil(parallel::PIECES)).collect();
            return parallel::map(ir.ctx(), batches, check_batch)
                .into_iter()
                .for_each(|batch| self.absorb(batch));
        }
        self.depth = depth;
        // Units nest through recursion, which moves to a large stack once, if it gets deep.
        with_stack(if depth == SHALLOW { MAX_NESTING } else { 0 }, || {
            positions.for_each(|position| self.check_unit(self.units[position], is_worth_threads, precedents))
        });
        self.depth = depth - 1;
        self.units.truncate(from);
    }

    fn check_symbol_users(&mut self, since: Mark, symbols: SymbolTables) {
        let users = &self.symbol_users[since.symbol_users..];
        let check = |users: &[SymbolUserRef<'ir>], mut symbols| {
            users.iter().filter_map(|op| op.verify_symbols(&mut symbols).err()).collect::<Vec<_>>()
        };
        match users.len() {
            _ if self.broken_symbols > since.broken_symbols => {}
            0 => {}
            1..=parallel::MIN_OPS => self.errors.append(&mut check(users, symbols)),
            many => {
                // Each batch indexes the inner tables that it needs anew, so there are few.
                let batches = users.chunks(many.div_ceil(8).max(parallel::MIN_OPS)).collect();
                let found = parallel::map(users[0].ctx(), batches, |users| check(users, symbols.clone()));
                found.into_iter().for_each(|errors| self.errors.extend(errors));
            }
        }
        self.symbol_users.truncate(since.symbol_users);
    }
}
