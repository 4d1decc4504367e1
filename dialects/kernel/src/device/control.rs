//! Structured control flow, calls, and what keeps the threads of a gang together.

use opweave::prelude::*;
use opweave_acc::LoopRef;
use opweave_spirv::shader::Builtin;
use opweave_standard::arith::{IntPredicate, SelectRef};
use opweave_standard::func::CallRef;
use opweave_standard::{memref, scf};

use super::{Item, Size, Translated, Translator};
use crate::Arithmetic;
use crate::variables::{accesses, body_of_callee};

impl<'s> Translator<'s, '_> {
    /// Builds a region of one block. `fill` gets its arguments.
    fn region<T>(
        &mut self,
        types: &[Type],
        fill: impl FnOnce(&mut Self, &[Value]) -> Translated<T>,
    ) -> Translated<(Region, T)> {
        let region = self.ir.create_region();
        let block = self.ir.append_block(region, types);
        let (outer, arguments) =
            (std::mem::replace(&mut self.block, block), self.ir.block(block).arguments().to_vec());
        let result = fill(self, &arguments)?;
        self.block = outer;
        Ok((region, result))
    }

    /// A region that yields what `fill` gives, and the types of that.
    fn yielding(
        &mut self,
        types: &[Type],
        fill: impl FnOnce(&mut Self, &[Value]) -> Translated<Vec<Value>>,
    ) -> Translated<(Region, Vec<Type>)> {
        self.region(types, |t, arguments| {
            let values = fill(t, arguments)?;
            let types = t.types(&values);
            t.insert(scf::Yield { values });
            Ok(types)
        })
    }

    fn types(&self, values: &[Value]) -> Vec<Type> {
        values.iter().map(|&value| self.ir.type_of(value)).collect()
    }

    fn results_of<O: OpDef>(&mut self, op: O) -> Vec<Value> {
        let op = self.insert(op);
        self.ir.op(op).results().to_vec()
    }

    /// Builds `if`. `fill` is told which branch it is in, and gives that branch's values.
    pub(super) fn branch(
        &mut self,
        condition: Value,
        mut fill: impl FnMut(&mut Self, bool) -> Translated<Vec<Value>>,
    ) -> Translated<Vec<Value>> {
        if let Some(known) = self.ir.int_of(condition) {
            return fill(self, known != 0);
        }
        let (then_region, results) = self.yielding(&[], |t, _| fill(t, true))?;
        let (mut else_region, _) = self.yielding(&[], |t, _| fill(t, false))?;
        if results.is_empty() && self.ir.region(else_region).ops().nth(1).is_none() {
            else_region = self.ir.create_region();
        }
        Ok(self.results_of(scf::If { condition, results, then_region, else_region }))
    }

    pub(super) fn when(
        &mut self,
        condition: Value,
        mut work: impl FnMut(&mut Self) -> Translated,
    ) -> Translated {
        self.branch(condition, |t, holds| if holds { work(t) } else { Ok(()) }.map(|()| Vec::new())).map(drop)
    }

    /// Builds `for`. `fill` gets the induction variable and then the carried values.
    pub(super) fn count(
        &mut self,
        [lower, upper, step]: [Value; 3],
        inits: Vec<Value>,
        is_unsigned: bool,
        fill: impl FnOnce(&mut Self, &[Value]) -> Translated<Vec<Value>>,
    ) -> Translated<Vec<Value>> {
        let (body, results) = self.yielding(&self.types(&[&[lower], &inits[..]].concat()), fill)?;
        Ok(self.results_of(scf::For { lower, upper, step, inits, is_unsigned, results, body }))
    }

    /// Builds a `for` that carries nothing, unless it would run just once.
    pub(super) fn repeat(
        &mut self,
        control: [Value; 3],
        work: impl FnOnce(&mut Self, Value) -> Translated,
    ) -> Translated {
        if control.map(|number| self.ir.int_of(number)) == [0, 1, 1].map(Some) {
            return work(self, control[0]);
        }
        self.count(control, Vec::new(), false, |t, arguments| work(t, arguments[0]).map(|()| Vec::new()))
            .map(drop)
    }

    /// Builds `while`. `before` gives the condition, and then the values for `after` and for the results.
    pub(super) fn repeat_while(
        &mut self,
        inits: Vec<Value>,
        before: impl FnOnce(&mut Self, &[Value]) -> Translated<Vec<Value>>,
        after: impl FnOnce(&mut Self, &[Value]) -> Translated<Vec<Value>>,
    ) -> Translated<Vec<Value>> {
        let (before, results) = self.region(&self.types(&inits), |t, arguments| {
            let values = before(t, arguments)?;
            t.insert(scf::Condition { condition: values[0], values: values[1..].to_vec() });
            Ok(t.types(&values[1..]))
        })?;
        let (after, _) = self.yielding(&results, after)?;
        Ok(self.results_of(scf::While { inits, results, before, after }))
    }

    pub(super) fn control_op(&mut self) -> Translated<Option<Vec<Item>>> {
        let outer = std::mem::take(&mut self.carried);
        let results = self.branch_or_loop()?;
        self.carried = outer;
        Ok(results)
    }

    fn branch_or_loop(&mut self) -> Translated<Option<Vec<Item>>> {
        let op = self.op;
        let pieces = if let Some(op) = op.cast::<LoopRef<'_>>() {
            return self.acc_loop(op).map(Some);
        } else if op.is::<scf::ExecuteRegion>() || op.is::<memref::AllocaScope>() {
            return self.inline(op.region(0), &[]).map(Some);
        } else if let Some(op) = op.cast::<CallRef<'_>>() {
            return self.call(op).map(Some);
        } else if let Some(op) = op.cast::<scf::IfRef<'_>>() {
            let condition = self.scalar(op.condition())?;
            self.branch(condition, |t, holds| {
                t.inline_pieces(if holds { op.then_region() } else { op.else_region() }, &[])
            })?
        } else if let Some(op) = op.cast::<SelectRef<'_>>() {
            let condition = self.scalar(op.condition())?;
            self.branch(condition, |t, holds| t.flatten([if holds { op.if_true() } else { op.if_false() }]))?
        } else if let Some(op) = op.cast::<scf::ForRef<'_>>() {
            let control = [self.scalar(op.lower())?, self.scalar(op.upper())?, self.scalar(op.step())?];
            let inits = self.flatten(op.inits())?;
            self.count(control, inits, op.is_unsigned(), |t, arguments| {
                t.inline_pieces(op.body(), arguments)
            })?
        } else if let Some(op) = op.cast::<scf::WhileRef<'_>>() {
            let inits = self.flatten(op.inits())?;
            let [before, after] = [op.before(), op.after()]
                .map(|region| move |t: &mut Self, arguments: &[Value]| t.inline_pieces(region, arguments));
            self.repeat_while(inits, before, after)?
        } else if let Some(op) = op.cast::<scf::IndexSwitchRef<'_>>() {
            self.switch(op, 0)?
        } else {
            return Ok(None);
        };
        self.regroup(&pieces, op.results()).map(Some)
    }

    /// The cases from `first` on, as a chain of branches.
    fn switch(&mut self, op: scf::IndexSwitchRef<'s>, first: usize) -> Translated<Vec<Value>> {
        let Some(&case) = op.cases().get(first) else { return self.inline_pieces(op.default_region(), &[]) };
        let (flag, case) = (self.scalar(op.flag())?, self.constant(case));
        let matches = self.compare(IntPredicate::Eq, flag, case);
        self.branch(matches, |t, holds| match holds {
            true => t.inline_pieces(op.case_regions().at(first), &[]),
            false => t.at(*op, |t| t.switch(op, first + 1)),
        })
    }

    fn call(&mut self, op: CallRef<'s>) -> Translated<Vec<Item>> {
        let body = body_of_callee(op).ok_or_else(|| self.refuse("the function has no body"))?;
        let arguments = self.items_of(op.arguments())?;
        self.inline(body, &arguments)
    }

    /// Builds ops that a thread runs without regard to the others.
    pub(super) fn alone<T>(&mut self, work: impl FnOnce(&mut Self) -> Translated<T>) -> Translated<T> {
        let was_together = std::mem::replace(&mut self.is_together, false);
        let result = work(self)?;
        self.is_together = was_together;
        Ok(result)
    }

    /// Whether nothing with an effect has come after the latest barrier, in the current block.
    pub(super) fn ends_in_barrier(&self) -> bool {
        let mut earlier = std::iter::successors(self.ir.block(self.block).last_op(), |op| op.previous());
        earlier.find(|op| !op.has(Traits::PURE)).is_some_and(|last| self.last_barrier.contains(&last.id()))
    }

    /// Makes the threads of the gang wait for each other, unless they have touched no variable since they last did.
    pub(super) fn barrier(&mut self) -> Translated {
        if self.is_together && self.untouched != Some(self.block) && !self.ends_in_barrier() {
            self.last_barrier.clear();
            for barrier in [Builtin::StorageBarrier, Builtin::WorkgroupBarrier] {
                barrier.call(&mut self.builder(), &[])?;
                self.last_barrier.extend(self.ir.block(self.block).last_op().map(OpRef::id));
            }
        }
        Ok(())
    }

    /// Builds ops that just the thread with this number runs.
    pub(super) fn on_thread(
        &mut self,
        number: Value,
        mut work: impl FnMut(&mut Self) -> Translated,
    ) -> Translated {
        let thread = self.thread();
        let is_chosen = self.compare(IntPredicate::Eq, thread, number);
        self.alone(|t| t.when(is_chosen, &mut work))
    }

    /// Builds ops that one thread runs for all that are together here.
    pub(super) fn by_one(&mut self, mut work: impl FnMut(&mut Self) -> Translated) -> Translated {
        if !self.is_together {
            return work(self);
        }
        self.barrier()?;
        let first = self.constant(0);
        self.on_thread(first, work)?;
        self.barrier()
    }

    /// Translates the current op where a gang's threads are together and the op has no work for all of them.
    pub(super) fn once_for_gang(&mut self) -> Translated<Vec<Item>> {
        let op = self.op;
        // What yields a memref may have made it, and that must be the gang's.
        if op.results().types().any(|ty| ty.is::<MemRefType>(self.ctx())) {
            return self.results();
        }
        if !accesses(op).iter().any(|access| access.writes || access.is_atomic) {
            return self.alone(Self::results);
        }
        let mut slots = Vec::new();
        for ty in op.results().types() {
            let lanes = self.shape(ty)?.iter().product::<usize>() as i64;
            slots.push((self.allocate(ty.element(self.ctx()), &[Size::Fixed(lanes)])?, lanes));
        }
        self.by_one(|t| {
            let results = t.results()?;
            t.items.extend(op.results().iter().zip(results));
            for (result, (slot, _)) in op.results().iter().zip(&slots) {
                for (lane, value) in (0..).zip(t.lanes(result)?) {
                    let lane = t.constant(lane);
                    t.store(slot, &[lane], value);
                }
            }
            Ok(())
        })?;
        let mut fetch = |(slot, lanes): &(_, i64)| {
            let lanes: Vec<_> = (0..*lanes).map(|lane| self.constant(lane)).collect();
            let lanes: Vec<_> = lanes.into_iter().map(|lane| self.load(slot, &[lane])).collect();
            self.join(&lanes)
        };
        Ok(slots.iter().map(&mut fetch).collect())
    }
}
