//! `acc.loop`. Its iterations are numbered, and each thread takes those that are a whole grid apart, so any number
//! of threads runs each exactly once.

use opweave::prelude::*;
use opweave_acc::LoopRef;
use opweave_spirv::shader::{Load, Store};
use opweave_standard::arith::{AddI, DivUI, IntPredicate, MinSI, RemUI, Select, SubI};
use opweave_standard::scf;

use super::private::Copies;
use super::{Item, Translated, Translator};
use crate::plan::{Nest, Range, Spread};
use crate::{Arithmetic, Header};

impl<'s> Translator<'s, '_> {
    pub(super) fn acc_loop(&mut self, op: LoopRef<'s>) -> Translated<Vec<Item>> {
        let (copies, mut results) = (Copies::of_loop(op), Vec::new());
        let spread = self.plan.spread(*op);
        self.with_copies(&copies, Some(spread), |t| match Nest::of(op) {
            Some(nest) => t.iterate(*op, &nest, spread),
            None => t.inline(op.body(), &[]).map(|yielded| results = yielded),
        })?;
        Ok(results)
    }

    fn iterate(&mut self, op: OpRef<'s>, nest: &Nest<'s>, spread: Spread) -> Translated {
        nest.prelude.iter().try_for_each(|&op| self.translate(op))?;
        let ranges = nest.ranges.iter().map(|range| self.range(range)).collect::<Translated<Vec<_>>>()?;
        let counts: Vec<_> = ranges.iter().map(|&[_, _, count]| count).collect();
        let total = self.product(&counts);
        let [first, end] =
            if self.plan.is_divisible(op) { self.share(total) } else { [self.constant(0), total] };
        let [mut place, mut stride] =
            if spread.gangs { self.gang() } else { [0, 1].map(|number| self.constant(number)) };
        if spread.lanes {
            let threads = self.constant(self.threads().into());
            (place, stride) = (self.among_all_threads(place), self.multiply(stride, threads));
        }
        let first = self.add(first, place);
        self.repeat([first, end, stride], |t, iteration| {
            let mut variables = Vec::new();
            for ((range, &[lower, step, _]), number) in
                nest.ranges.iter().zip(&ranges).zip(t.split_index(iteration, &counts))
            {
                let distance = t.multiply(number, step);
                let (value, ty) = (t.add(lower, distance), t.scalar_type(t.source.type_of(range.variable))?);
                variables.push(Item::Data(vec![t.resize(value, ty, true)]));
            }
            t.inline(nest.body, &variables).map(drop)
        })
    }

    /// The first value, the step and the number of values, each in 64 bits. A negative step counts down.
    fn range(&mut self, range: &Range) -> Translated<[Value; 3]> {
        let mut control = range.control;
        for value in &mut control {
            *value = self.scalar(*value).map(|value| self.resize(value, Type::I64, true))?;
        }
        let ([lower, upper, step], zero, one) = (control, self.constant(0), self.constant(1));
        if self.ir.int_of(step) == Some(0) {
            return Err(self.refuse("its step is zero"));
        }
        let (falls, back) = (self.compare(IntPredicate::Slt, step, zero), self.emit(SubI::new(zero, step)));
        let [low, high, stride] =
            [(upper, lower), (lower, upper), (back, step)].map(|(a, b)| self.emit(Select::new(falls, a, b)));
        let runs =
            self.compare(if range.is_inclusive { IntPredicate::Sle } else { IntPredicate::Slt }, low, high);
        let mut span = self.emit(SubI::new(high, low));
        if !range.is_inclusive {
            span = self.emit(SubI::new(span, one));
        }
        let steps = self.emit(DivUI::new(span, stride));
        let count = self.add(steps, one);
        Ok([lower, step, self.emit(Select::new(runs, count, zero))])
    }

    /// The indices of element `number` of an array with these sizes, row by row.
    pub(super) fn split_index(&mut self, mut number: Value, sizes: &[Value]) -> Vec<Value> {
        let mut indices = vec![number; sizes.len()];
        for dim in (1..sizes.len()).rev() {
            indices[dim] = self.emit(RemUI::new(number, sizes[dim]));
            number = self.emit(DivUI::new(number, sizes[dim]));
            indices[0] = number;
        }
        indices
    }

    /// The start and the end of this round's share of `total` iterations.
    pub(super) fn share(&mut self, total: Value) -> [Value; 2] {
        if !self.settings.guards_loops {
            return [self.constant(0), total];
        }
        self.is_divisible = true;
        let (round, rounds, one) =
            (self.header(Header::Round), self.header(Header::Rounds), self.constant(1));
        let size = self.emit(DivUI::new(total, rounds));
        let size = self.add(size, one);
        let first = self.multiply(round, size);
        let end = self.add(first, size);
        [first, self.emit(MinSI::new(end, total))]
    }

    /// lavapipe runs threads in groups of eight. The lanes that pad a group read zeros, and keep a loop running as if
    /// they were threads. So all code goes behind a branch that zeros do not take.
    pub(super) fn mask_idle_lanes(&mut self) {
        let (then_region, else_region) = (self.ir.create_region(), self.ir.create_region());
        self.insert(scf::Yield::new(Vec::new()));
        self.ir.move_block(self.block, then_region, None);
        self.block = self.ir.create_block();
        // From a constant address even those lanes would read. The probe holds its own position.
        let two = self.header(Header::Probe);
        let position = self.resize(two, Type::I32, false);
        let probe = self.word_at(position);
        let again = self.emit(Load::new(probe));
        let condition = self.compare(IntPredicate::Eq, again, two);
        self.insert(scf::If { condition, results: Vec::new(), then_region, else_region });
    }

    /// lavapipe gives all loops of a thread one budget, and once that is spent it ends each after one iteration.
    /// So a last loop that cannot count to two shows that an earlier one may have been cut short.
    pub(super) fn probe_loops(&mut self) -> Translated {
        let (zero, two, one) = (self.constant(0), self.header(Header::Probe), self.constant(1));
        let counted = self.count([zero, two, one], vec![zero], false, |t, arguments| {
            Ok(vec![t.emit(AddI::new(arguments[1], one))])
        })?;
        let is_short = self.compare(IntPredicate::Ne, counted[0], two);
        self.when(is_short, |t| {
            let flag = t.word(Header::CutShort as usize);
            t.insert(Store::new(one, flag));
            Ok(())
        })
    }
}
