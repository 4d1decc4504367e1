//! Which variable a memref is part of, and which variables a piece of the source program touches.

use std::collections::HashSet;

use opweave::effects::{CallLikeRef, Effects};
use opweave::prelude::*;
use opweave_acc::{self as acc, DataActionRef, LoopRef};
use opweave_standard::arith::SelectRef;
use opweave_standard::func::{Call, CallRef, FuncRef};
use opweave_standard::interfaces::ViewLikeRef;
use opweave_standard::{memref, scf};

use crate::device::{MAX_DEPTH, MAX_OPS};

/// Whether `op` stands for a private copy, which the construct that lists it makes.
pub(crate) fn is_copy(op: OpRef<'_>) -> bool {
    op.is::<acc::Private>() || op.is::<acc::Firstprivate>() || op.is::<acc::Reduction>()
}

/// The operand of the data op that gives `value`, if the two are the same variable.
fn before_clause(ir: &Ir<'_>, value: Value) -> Option<Value> {
    let op = ir.defined_by::<DataActionRef<'_>>(value)?;
    let is_same = !is_copy(op.op()) && !op.op().is::<acc::FirstprivateMap>();
    op.host_variable().map(|(var, _)| var).filter(|&var| is_same && ir.type_of(var) == ir.type_of(value))
}

/// The memref that `value` is the device's name for.
pub(crate) fn without_clauses(ir: &Ir<'_>, value: Value) -> Value {
    // The bound ends a cycle, which a graph region can have.
    let chain = std::iter::successors(Some(value), |&value| before_clause(ir, value));
    chain.take(ir.op_capacity() + 1).last().unwrap_or(value)
}

/// The whole variable that `value` is part of.
pub(crate) fn root(ir: &Ir<'_>, value: Value) -> Value {
    lineage(ir, value).last().unwrap_or(value)
}

/// `value`, the memref that it was made from, and so on up to the whole variable.
pub(crate) fn lineage(ir: &Ir<'_>, value: Value) -> impl Iterator<Item = Value> {
    let mut tracer = Tracer { ir, steps_left: ir.op_capacity() + MAX_OPS };
    std::iter::successors(Some(value), move |&value| tracer.source(value, 0))
}

/// Follows memrefs back through all that a kernel can pass them through: clauses, views, regions and calls.
struct Tracer<'a, 'c> {
    ir: &'a Ir<'c>,
    /// Ends a cycle, which a graph region can have, and a tree of calls that is too large to compile.
    steps_left: usize,
}

impl Tracer<'_, '_> {
    /// The memref that `value` is, or is a view of. `depth` counts the calls that have been entered.
    fn source(&mut self, value: Value, depth: usize) -> Option<Value> {
        let Some(mut pending) = alternatives(self.ir, value) else { return self.only_source(value, depth) };
        // Where paths meet, there is a source only if all lead back to one variable.
        let (mut seen, mut variable) = (HashSet::from([value]), None);
        while let Some(next) = pending.pop() {
            self.steps_left = self.steps_left.checked_sub(1)?;
            if !seen.insert(next) {
                continue;
            }
            match alternatives(self.ir, next).or_else(|| Some(vec![self.only_source(next, depth)?])) {
                Some(earlier) => pending.extend(earlier),
                None if variable.replace(next).is_some() => return None,
                None => {}
            }
        }
        variable
    }

    /// [`source`](Self::source), for a value that has no alternatives.
    fn only_source(&mut self, value: Value, depth: usize) -> Option<Value> {
        self.steps_left = self.steps_left.checked_sub(1)?;
        let op = self.ir.value(value).defining_op()?;
        let position = op.results().iter().position(|result| result == value)?;
        if let Some(view) = op.cast::<ViewLikeRef<'_>>() {
            Some(view.viewed())
        } else if op.is::<scf::ExecuteRegion>() || op.is::<memref::AllocaScope>() || op.is::<acc::Loop>() {
            handed_back(op.region(0), position)
        } else if let Some(call) = op.cast::<CallRef<'_>>().filter(|_| depth < MAX_DEPTH) {
            let body = body_of_callee(call)?;
            let mut returned = handed_back(body, position)?;
            while let Some(source) = self.source(returned, depth + 1) {
                returned = source;
            }
            call.arguments().get(body.arguments().iter().position(|argument| argument == returned)?)
        } else {
            before_clause(self.ir, value)
        }
    }
}

/// An operand of the terminator of a region with one block.
fn handed_back(region: RegionRef<'_>, position: usize) -> Option<Value> {
    region.only_block()?.last_op()?.operands().get(position)
}

/// All that `value` may be, if it comes from a branch, a loop or a select.
fn alternatives(ir: &Ir<'_>, value: Value) -> Option<Vec<Value>> {
    let op = ir.value(value).defining_op().or_else(|| ir.value(value).block()?.parent())?;
    let among = |values: Values<'_>| values.iter().position(|other| other == value);
    if let Some(op) = op.cast::<SelectRef<'_>>() {
        Some(vec![op.if_true(), op.if_false()])
    } else if op.is::<scf::If>() || op.is::<scf::IndexSwitch>() {
        let position = among(op.results())?;
        op.regions().iter().map(|region| handed_back(region, position)).collect()
    } else if let Some(each) = op.cast::<scf::ForRef<'_>>() {
        let position = among(op.results()).or_else(|| among(each.carried()))?;
        Some(vec![each.inits().at(position), handed_back(each.body(), position)?])
    } else {
        let repeat = op.cast::<scf::WhileRef<'_>>()?;
        if let Some(position) = among(repeat.before().arguments()) {
            return Some(vec![repeat.inits().at(position), handed_back(repeat.after(), position)?]);
        }
        let position = among(op.results()).or_else(|| among(repeat.after().arguments()))?;
        // The condition comes first.
        Some(vec![handed_back(repeat.before(), position + 1)?])
    }
}

/// The body of the function that is called, if it has one.
pub(crate) fn body_of_callee(call: CallRef<'_>) -> Option<RegionRef<'_>> {
    let callee = call.resolve_symbol(&call.callee().into())?.cast::<FuncRef<'_>>()?;
    Some(callee.body()).filter(|body| !body.is_empty())
}

/// Whether `value` is defined somewhere in the regions of `op`.
pub(crate) fn is_inside(op: OpRef<'_>, value: Value) -> bool {
    let owner = op.ir().value(value).block().and_then(BlockRef::parent);
    owner.is_some_and(|owner| owner.ancestors().any(|outer| outer == op))
}

pub(crate) fn is_atomic(op: OpRef<'_>) -> bool {
    op.is::<acc::AtomicRead>()
        || op.is::<acc::AtomicWrite>()
        || op.is::<acc::AtomicUpdate>()
        || op.is::<memref::AtomicRmw>()
        || op.is::<memref::GenericAtomicRmw>()
}

/// Whether `op` is an atomic on the memref `value`, or passes it on through calls to one.
fn uses_atomically(op: OpRef<'_>, value: Value) -> bool {
    let (mut pending, mut seen) = (vec![(op, value)], HashSet::new());
    while let Some((user, operand)) = pending.pop() {
        let is_destination =
            user.cast::<acc::AtomicReadRef<'_>>().is_some_and(|read| read.destination() == operand);
        if is_atomic(user) && !is_destination {
            return true;
        }
        let Some(body) = user.cast().and_then(body_of_callee) else { continue };
        for (passed, parameter) in user.operands().iter().zip(body.arguments()) {
            if passed == operand && seen.insert(parameter) {
                let ops =
                    body.ops().flat_map(OpRef::walk).filter(|&inner| is_atomic(inner) || inner.is::<Call>());
                let uses = ops.flat_map(|inner| inner.operands().iter().map(move |operand| (inner, operand)));
                pending.extend(uses.filter(|&(_, operand)| root(op.ir(), operand) == parameter));
            }
        }
    }
    false
}

/// One use of a variable.
#[derive(Clone, Copy)]
pub(crate) struct Access {
    pub(crate) root: Value,
    pub(crate) writes: bool,
    pub(crate) is_atomic: bool,
}

/// What `op` does to variables from outside it. A kernel reaches memory only through operands.
pub(crate) fn accesses(op: OpRef<'_>) -> Vec<Access> {
    let (ir, mut found) = (op.ir(), Vec::new());
    for inner in op.walk() {
        let mut add = |value, writes| {
            found.push(Access { root: root(ir, value), writes, is_atomic: uses_atomically(inner, value) });
        };
        if let Some(inner) = inner.cast::<LoopRef<'_>>() {
            inner.firstprivate().iter().for_each(|copy| add(original(ir, copy), false));
            inner.reduction().iter().for_each(|copy| add(original(ir, copy), true));
        } else if inner.cast::<CallLikeRef<'_>>().is_some() {
            let memrefs =
                inner.operands().iter().filter(|&value| ir.type_of(value).is::<MemRefType>(ir.ctx()));
            memrefs.for_each(|value| add(value, true));
        } else if !is_copy(inner) {
            inner.own_effects(|effects, value| {
                if let Some(value) = value.filter(|_| effects.intersects(Effects::READ | Effects::WRITE)) {
                    add(value, effects.contains(Effects::WRITE));
                }
            });
        }
    }
    found.retain(|access| {
        !is_inside(op, access.root) && !op.results().iter().any(|result| result == access.root)
    });
    found
}

/// The variable that an operand of `private`, `firstprivate` or `reduction` is a copy of.
pub(crate) fn original(ir: &Ir<'_>, copy: Value) -> Value {
    ir.defined_by::<DataActionRef<'_>>(copy).and_then(|op| op.host_variable()).map_or(copy, |(var, _)| var)
}
