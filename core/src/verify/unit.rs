//! Runs the checks in order over one isolated op, and over the isolated ops in it.

use super::{VerifyResult, shape, traits, types};
use crate::diagnostic::Diagnostic;
use crate::dominance::Dominance;
use crate::ir::{BlockRef, OpRef, Value};
use crate::limits::{MAX_NESTING, SHALLOW, with_stack};
use crate::parallel;
use crate::schema::Traits;
use crate::symbols::SymbolTables;

pub(super) fn verify(op: OpRef<'_>) -> Vec<Diagnostic> {
    if let Err(error) = shape::check(op) {
        return vec![error];
    }
    let mut report = Report::of_unit(op, 0);
    report.check_symbol_users(0);
    report.errors
}

#[derive(Default)]
struct Report<'ir> {
    errors: Vec<Diagnostic>,
    /// The valid ops with rules of their own, which wait for the symbol table around them.
    symbol_users: Vec<OpRef<'ir>>,
    /// Whether some symbol is not known to be valid, so that its users cannot be checked.
    has_broken_symbol: bool,
}

enum Step<'ir> {
    /// The ops of a block, from this one on.
    Ops(Option<OpRef<'ir>>),
    EndOfBlock(OpRef<'ir>, BlockRef<'ir>),
    /// With the lengths of the lists of errors, symbol users and inner units when the op was entered.
    EndOfOp(OpRef<'ir>, [usize; 3]),
}

#[inline]
fn note(errors: &mut Vec<Diagnostic>, verdict: VerifyResult) {
    if let Err(error) = verdict {
        errors.push(error);
    }
}

fn is_unit(op: OpRef<'_>) -> bool {
    op.has(Traits::ISOLATED) && !op.regions().is_empty()
}

/// Visits the ops inside `unit`, but not those inside other units.
#[inline]
fn for_each_inside<'ir>(unit: OpRef<'ir>, mut visit: impl FnMut(OpRef<'ir>)) {
    let mut walk = unit.walk();
    walk.next();
    while let Some(op) = walk.next() {
        visit(op);
        if op.has(Traits::ISOLATED) {
            walk.skip_contents();
        }
    }
}

impl<'ir> Report<'ir> {
    /// Checks an op whose own shape is right.
    fn of_unit(unit: OpRef<'ir>, depth: u32) -> Self {
        let mut report = Self::default();
        let (mut dominance, mut bad_uses) = (Dominance::default(), Vec::new());
        // Uses do not depend on shapes, so one walk serves both.
        for_each_inside(unit, |op| {
            note(&mut report.errors, shape::check(op));
            let mut operands = op.operands().iter().enumerate();
            note(
                &mut bad_uses,
                operands.try_for_each(|(index, value)| check_use(&mut dominance, op, index, value)),
            );
        });
        if !report.errors.is_empty() {
            report.has_broken_symbol = unit.walk().skip(1).any(|op| op.has(Traits::SYMBOL));
            return report;
        }
        report.check_meaning(unit, depth);
        report.errors.append(&mut bad_uses);
        report
    }

    fn check_meaning(&mut self, unit: OpRef<'ir>, depth: u32) {
        let (mut steps, mut inner_units) = (Vec::new(), Vec::new());
        self.enter(unit, &mut steps, 0);
        while let Some(step) = steps.pop() {
            match step {
                Step::Ops(mut next) => {
                    while let Some(op) = next {
                        next = op.next();
                        if is_unit(op) {
                            inner_units.push(op);
                            continue;
                        }
                        let has_regions = !op.regions().is_empty();
                        if has_regions {
                            steps.push(Step::Ops(next.take()));
                        }
                        self.enter(op, &mut steps, inner_units.len());
                    }
                }
                Step::EndOfBlock(parent, block) => {
                    self.errors.extend(traits::check_block_end(parent, block).err())
                }
                Step::EndOfOp(op, [errors, symbol_users, units]) => {
                    self.check_units(inner_units.split_off(units), depth + 1);
                    if self.errors.len() == errors {
                        self.errors.extend(check_after_regions(op).err());
                    }
                    if op.has(Traits::SYMBOL_TABLE) {
                        traits::check_symbol_table(op, &mut self.errors);
                        self.check_symbol_users(symbol_users);
                    }
                }
            }
        }
    }

    #[inline]
    fn enter(&mut self, op: OpRef<'ir>, steps: &mut Vec<Step<'ir>>, units: usize) {
        if let Err(error) = check_op(op) {
            self.has_broken_symbol |= op.has(Traits::SYMBOL);
            return self.errors.push(error);
        }
        if op.schema().declaration.verify.is_some() {
            self.symbol_users.push(op);
        }
        if op.regions().is_empty() {
            return note(&mut self.errors, check_after_regions(op));
        }
        steps.push(Step::EndOfOp(op, [self.errors.len(), self.symbol_users.len(), units]));
        let start = steps.len();
        for block in op.regions().iter().flat_map(|region| region.blocks()) {
            steps.extend([Step::Ops(block.first_op()), Step::EndOfBlock(op, block)]);
        }
        steps[start..].reverse();
    }

    fn check_units(&mut self, units: Vec<OpRef<'ir>>, depth: u32) {
        let Some(ir) = units.first().map(|unit| unit.ir()) else { return };
        let check = |unit| Self::of_unit(unit, depth);
        // Units nest through recursion, which moves to a large stack once, if it gets deep.
        let reports: Vec<_> = with_stack(if depth == SHALLOW { MAX_NESTING } else { 0 }, || {
            match depth <= 2 && ir.op_capacity() >= parallel::MIN_OPS {
                true => parallel::map(ir.ctx(), units, check),
                false => units.into_iter().map(check).collect(),
            }
        });
        for report in reports {
            self.errors.extend(report.errors);
            self.symbol_users.extend(report.symbol_users);
            self.has_broken_symbol |= report.has_broken_symbol;
        }
    }

    fn check_symbol_users(&mut self, from: usize) {
        let mut symbols = SymbolTables::default();
        for op in self.symbol_users.drain(from..).filter(|_| !self.has_broken_symbol) {
            self.errors.extend(
                op.schema().declaration.verify.and_then(|hooks| (hooks.symbols)(op, &mut symbols).err()),
            );
        }
    }
}

#[inline]
fn check_op(op: OpRef<'_>) -> VerifyResult {
    let schema = op.schema();
    types::check(op)?;
    traits::check(op)?;
    schema.declaration.checks.iter().try_for_each(|check| check(op))?;
    schema
        .layout()
        .interfaces
        .iter()
        .filter_map(|interface| interface.verify)
        .try_for_each(|check| check(op))?;
    schema.declaration.verify.map_or(Ok(()), |hooks| (hooks.op)(op))
}

#[inline]
fn check_after_regions(op: OpRef<'_>) -> VerifyResult {
    let schema = op.schema();
    if !op.regions().is_empty() {
        traits::check_region_terminators(op)?;
    }
    schema
        .layout()
        .interfaces
        .iter()
        .filter_map(|interface| interface.verify_regions)
        .try_for_each(|check| check(op))?;
    schema.declaration.verify.map_or(Ok(()), |hooks| (hooks.regions)(op))
}

#[inline]
fn check_use(dominance: &mut Dominance, op: OpRef<'_>, index: usize, value: Value) -> VerifyResult {
    let (definition, block) = (op.ir().value(value), op.block());
    let home = definition.block();
    if home == block && definition.defining_op().is_none_or(|other| other.is_before(op)) {
        return Ok(());
    }
    check_distant_use(dominance, op, index, value)
}

fn check_distant_use(dominance: &mut Dominance, op: OpRef<'_>, index: usize, value: Value) -> VerifyResult {
    let (definition, block) = (op.ir().value(value), op.block());
    let home = definition.block();
    let with_definition =
        |error: Diagnostic| error.note_at(op.ctx(), definition.location(), "the value is defined here");
    let region = home.and_then(BlockRef::region);
    let mut crossed = op
        .ancestors()
        .take_while(|inner| inner.block().and_then(BlockRef::region) != region)
        .filter_map(OpRef::parent);
    if let Some(wall) = crossed.find(|outer| outer.has(Traits::ISOLATED)) {
        let is_inside =
            home.and_then(BlockRef::parent).is_some_and(|owner| owner.ancestors().any(|outer| outer == wall));
        if !is_inside {
            let text =
                format_args!("uses a value from outside the `{}` around it, which is isolated", wall.name());
            return Err(with_definition(op.error(text)));
        }
    }
    if dominance.value_dominates(value, op) || block.is_some_and(|block| !dominance.is_reachable(block)) {
        return Ok(());
    }
    Err(with_definition(op.error(format_args!("uses operand {index} where it is not certain to be defined"))))
}
