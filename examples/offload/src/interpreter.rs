//! Runs the host's code: its control flow here, and its other ops in the modules beside this one.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use opweave::prelude::*;
use opweave_kernel::LaunchRef;
use opweave_standard::func::{CallRef, FuncRef};
use opweave_standard::{cf, memref, scf};
use opweave_vulkan::{Device, Kernel};

use crate::Dispatch;
use crate::memory::{Done, Memref};

/// How deep regions and calls may nest. Running them recurses that far.
const MAX_DEPTH: usize = 100;

pub(crate) type Ran<T = ()> = Result<T, Diagnostic>;

/// What a value is at run time.
#[derive(Clone)]
pub(crate) enum Datum<'d> {
    /// A scalar or a vector.
    Number(Attr),
    Memory(Memref<'d>),
    /// The indices of an `acc.bounds`.
    Section(Range<i64>),
    /// The result of an op that the host cannot compute. That is an error only if the value is needed.
    Unknown(Op),
}

/// The state of one call.
#[derive(Default)]
pub(crate) struct Frame<'d> {
    values: HashMap<Value, Datum<'d>>,
    /// The results of entry ops that did nothing, so that their exit ops do nothing either.
    pub(crate) skipped: HashSet<Value>,
}

pub(crate) struct Interpreter<'a> {
    pub(crate) ir: &'a Ir<'a>,
    pub(crate) binary: &'a [u32],
    pub(crate) device: &'a Device,
    pub(crate) symbols: SymbolTables,
    pub(crate) frame: Frame<'a>,
    pub(crate) globals: HashMap<Op, Memref<'a>>,
    pub(crate) kernels: HashMap<Name, Kernel<'a>>,
    pub(crate) dispatches: Vec<Dispatch>,
    depth: usize,
}

/// Makes a reason the error of an op.
pub(crate) fn at<T>(op: OpRef<'_>, done: Done<T>) -> Ran<T> {
    done.map_err(|why| op.error(format_args!("failed: {why}")))
}

impl<'a> Interpreter<'a> {
    pub(crate) fn new(ir: &'a Ir<'a>, binary: &'a [u32], device: &'a Device) -> Self {
        let (symbols, frame, globals, kernels, dispatches) = Default::default();
        Self { ir, binary, device, symbols, frame, globals, kernels, dispatches, depth: 0 }
    }

    pub(crate) fn call(&mut self, function: FuncRef<'a>, arguments: Vec<Datum<'a>>) -> Ran<Vec<Datum<'a>>> {
        ensure!(function, !function.body().is_empty(), "has no body to run");
        let caller = std::mem::take(&mut self.frame);
        let results = self.region(function.body(), arguments)?;
        self.frame = caller;
        Ok(results)
    }

    pub(crate) fn datum(&self, value: Value) -> Datum<'a> {
        self.frame.values[&value].clone()
    }

    fn data(&self, values: Values<'_>) -> Vec<Datum<'a>> {
        values.iter().map(|value| self.datum(value)).collect()
    }

    pub(crate) fn unusable(&self, value: Value) -> Diagnostic {
        match self.frame.values[&value] {
            Datum::Unknown(op) => {
                self.ir.op(op).error("has no result that the host can compute for these operands")
            }
            _ => Diagnostic::new(
                self.ir.ctx(),
                self.ir.value(value).location(),
                "the host cannot use this value so",
            ),
        }
    }

    pub(crate) fn number(&self, value: Value) -> Ran<Attr> {
        if let Datum::Number(number) = self.frame.values[&value] {
            Ok(number)
        } else {
            Err(self.unusable(value))
        }
    }

    pub(crate) fn int(&self, value: Value) -> Ran<i64> {
        self.number(value)?.to_i64(self.ir.ctx()).ok_or_else(|| self.unusable(value))
    }

    pub(crate) fn ints(&self, values: Values<'_>) -> Ran<Vec<i64>> {
        values.iter().map(|value| self.int(value)).collect()
    }

    /// Whether a condition is true or absent.
    pub(crate) fn holds(&self, condition: impl Into<Option<Value>>) -> Ran<bool> {
        condition.into().map_or(Ok(true), |condition| Ok(self.int(condition)? != 0))
    }

    pub(crate) fn memref(&self, value: Value) -> Ran<Memref<'a>> {
        if let Datum::Memory(memref) = self.datum(value) { Ok(memref) } else { Err(self.unusable(value)) }
    }

    /// Runs a region, and gives the operands of the terminator that leaves it.
    pub(crate) fn region(&mut self, region: RegionRef<'a>, arguments: Vec<Datum<'a>>) -> Ran<Vec<Datum<'a>>> {
        if let Some(owner) = region.parent().filter(|_| self.depth == MAX_DEPTH) {
            return Err(owner.error(format_args!("is more than {MAX_DEPTH} regions or calls deep")));
        }
        self.depth += 1;
        let (mut next, mut passed) = (region.entry(), arguments);
        while let Some(block) = next.take() {
            self.frame.values.extend(block.arguments().iter().zip(std::mem::take(&mut passed)));
            for op in block.ops() {
                if op.has(Traits::TERMINATOR) {
                    let (target, values) = self.jump(op)?;
                    (next, passed) = (target, self.data(values));
                } else {
                    let results = self.execute(op)?;
                    self.frame.values.extend(op.results().iter().zip(results));
                }
            }
        }
        self.depth -= 1;
        Ok(passed)
    }

    /// The block that a terminator goes to, unless it leaves its region, and what it passes.
    fn jump(&self, op: OpRef<'a>) -> Ran<(Option<BlockRef<'a>>, Values<'a>)> {
        let (successor, values) = if let Some(op) = op.cast::<cf::CondBrRef<'_>>() {
            if self.holds(op.condition())? { (0, op.true_arguments()) } else { (1, op.false_arguments()) }
        } else if let Some(op) = op.cast::<cf::SwitchRef<'_>>() {
            let (flag, cases) = (self.int(op.flag())?, op.case_values().and_then(|cases| cases.ints()));
            let case = cases.and_then(|mut cases| cases.position(|case| case.to_i64() == Some(flag)));
            case.and_then(|case| Some((case + 1, op.case_arguments().get(case)?)))
                .unwrap_or((0, op.default_arguments()))
        } else {
            ensure!(op, !op.is::<opweave_standard::ub::Unreachable>(), "was reached");
            (0, op.operands())
        };
        Ok((op.successors().get(successor), values))
    }

    fn execute(&mut self, op: OpRef<'a>) -> Ran<Vec<Datum<'a>>> {
        type Family<'a> = fn(&mut Interpreter<'a>, OpRef<'a>) -> Ran<Option<Vec<Datum<'a>>>>;
        let families: [Family<'a>; 4] = [Self::control_op, Self::memref_op, Self::acc_op, Self::pure_op];
        for family in families {
            if let Some(results) = family(self, op)? {
                return Ok(results);
            }
        }
        Err(op.error("cannot be run on the host"))
    }

    fn pure_op(&mut self, op: OpRef<'a>) -> Ran<Option<Vec<Datum<'a>>>> {
        if !op.effects().is_empty() || !op.regions().is_empty() {
            return Ok(None);
        }
        if let Some(constant) = op.results().first().and_then(|result| op.constant_of(result)) {
            return Ok(Some(vec![Datum::Number(constant)]));
        }
        if let Some(op) = op
            .cast::<opweave_standard::arith::SelectRef<'_>>()
            .filter(|op| op.type_of(op.condition()) == Type::I1)
        {
            return Ok(Some(vec![self.datum(if self.holds(op.condition())? {
                op.if_true()
            } else {
                op.if_false()
            })]));
        }
        let (mut operands, unknown) =
            (Vec::new(), |culprit| vec![Datum::Unknown(culprit); op.results().len()]);
        for operand in self.data(op.operands()) {
            match operand {
                Datum::Number(number) if number.ty(op.ctx()).is_some() => operands.push(number),
                Datum::Unknown(culprit) => return Ok(Some(unknown(culprit))),
                _ => return Ok(Some(unknown(op.id()))),
            }
        }
        let results = calculate(op, &operands);
        Ok(Some(
            results
                .map_or_else(|| unknown(op.id()), |results| results.into_iter().map(Datum::Number).collect()),
        ))
    }

    fn control_op(&mut self, op: OpRef<'a>) -> Ran<Option<Vec<Datum<'a>>>> {
        let region = if let Some(op) = op.cast::<scf::IfRef<'_>>() {
            if self.holds(op.condition())? { op.then_region() } else { op.else_region() }
        } else if let Some(op) = op.cast::<scf::IndexSwitchRef<'_>>() {
            let flag = self.int(op.flag())?;
            op.cases()
                .iter()
                .position(|&case| case == flag)
                .map_or(op.default_region(), |case| op.case_regions().at(case))
        } else if op.is::<scf::ExecuteRegion>() || op.is::<memref::AllocaScope>() {
            op.region(0)
        } else if let Some(op) = op.cast::<scf::ForRef<'_>>() {
            return self.for_loop(op).map(Some);
        } else if let Some(op) = op.cast::<scf::WhileRef<'_>>() {
            return self.while_loop(op).map(Some);
        } else if let Some(op) = op.cast::<CallRef<'_>>() {
            let Some(callee) = self.symbols.lookup(*op, op.callee()).and_then(OpRef::cast) else {
                return Ok(None);
            };
            return self.call(callee, self.data(op.arguments())).map(Some);
        } else if let Some(op) = op.cast::<cf::AssertRef<'_>>() {
            ensure!(op, self.holds(op.condition())?, "failed: {}", op.message());
            return Ok(Some(Vec::new()));
        } else if let Some(op) = op.cast::<LaunchRef<'_>>() {
            return self.launch(op).map(|()| Some(Vec::new()));
        } else {
            return Ok(None);
        };
        self.region(region, Vec::new()).map(Some)
    }

    fn for_loop(&mut self, op: scf::ForRef<'a>) -> Ran<Vec<Datum<'a>>> {
        let (ctx, ty) = (op.ctx(), op.type_of(op.lower()));
        let read = |value| -> Ran<i128> {
            let unsigned = || at(*op, crate::memory::bits_of(ctx, self.number(value)?)).map(i128::from);
            if op.is_unsigned() { unsigned() } else { self.int(value).map(i128::from) }
        };
        let (mut variable, upper, step) = (read(op.lower())?, read(op.upper())?, read(op.step())?);
        ensure!(op, step > 0, "failed: its step is {step}");
        let mut carried = self.data(op.inits());
        while variable < upper {
            carried.insert(0, Datum::Number(Attr::int(ctx, ty, variable as i64)));
            (carried, variable) = (self.region(op.body(), carried)?, variable + step);
        }
        Ok(carried)
    }

    fn while_loop(&mut self, op: scf::WhileRef<'a>) -> Ran<Vec<Datum<'a>>> {
        let mut carried = self.data(op.inits());
        loop {
            let passed = self.region(op.before(), carried)?.split_off(1);
            if !self.holds(op.condition().map(|last| last.condition()))? {
                return Ok(passed);
            }
            carried = self.region(op.after(), passed)?;
        }
    }
}

/// The results of an op without regions for these operands, if its semantics knows them.
fn calculate(op: OpRef<'_>, operands: &[Attr]) -> Option<Vec<Attr>> {
    let operands = Vec::from_iter(operands.iter().map(|&attr| semantics::Datum::of(op.ctx(), attr)));
    let results = semantics::fold(op, &operands);
    let constants = results.iter().zip(op.results().types()).map(|(result, ty)| result.to_attr(op.ctx(), ty));
    constants.collect::<Option<Vec<_>>>().filter(|constants| !constants.is_empty())
}
