//! Canonical forms of loops that run in order.

use opweave::prelude::*;

use super::truth;
use crate::arith::{CmpIRef, IntPredicate};
use crate::interfaces::LoopLike;
use crate::memref::stack::can_drop_scope;
use crate::regions::{exit_of, inline_before, replace_all, replace_by_region};
use crate::scf::*;

canonical_forms!(use_trip_count, run_once, propagate_condition, repeat_comparison);

/// A loop that runs at most once is no loop, and one that runs at all ends with the invariant values that it yields.
fn use_trip_count(op: Id<For>, b: &mut Builder<'_, '_>) -> Rewrite {
    let view = b.get(op);
    let trips = view.range().trip_count(b)?;
    let (mut values, body) = (view.inits().to_vec(), view.body().id());
    match trips {
        0 => {
            b.replace_op(op, &values);
            Some(Changed)
        }
        1 if can_drop_scope(*view) => {
            values.insert(0, view.lower());
            replace_by_region(b, op, body, &values)
        }
        _ => {
            let lanes = view.results().iter().zip(exit_of(view.body())?.operands());
            let invariant = lanes.filter(|&(_, value)| view.is_invariant(value)).collect();
            replace_all(b, invariant)
        }
    }
}

/// With a false condition, only the first region runs.
fn run_once(op: Id<While>, b: &mut Builder<'_, '_>) -> Rewrite {
    let view = b.get(op);
    require(b.constant_of(view.condition()?.condition())? == Attr::FALSE)?;
    let (before, inits) = (view.before().id(), view.inits().to_vec());
    let passed = inline_before(b, before, op, &inits);
    b.replace_op(op, &passed[1..]);
    Some(Changed)
}

/// A condition that is passed on is true in the second region, and false after the loop.
fn propagate_condition(op: Id<While>, b: &mut Builder<'_, '_>) -> Rewrite {
    let (view, mut known) = (b.get(op), Vec::new());
    let exit = view.condition()?;
    for (lane, _) in exit.values().iter().enumerate().filter(|&(_, value)| value == exit.condition()) {
        known.extend([(view.after().arguments().at(lane), true), (view.results().at(lane), false)]);
    }
    replace_by_constants(b, known)
}

/// The comparison that is the condition need not be made again in the second region.
fn repeat_comparison(op: Id<While>, b: &mut Builder<'_, '_>) -> Rewrite {
    let (view, mut known) = (b.get(op), Vec::new());
    let exit = view.condition()?;
    let test = b.defined_by::<CmpIRef<'_>>(exit.condition())?;
    let as_passed = |value| match b.value(value).def() {
        ValueDef::Argument(block, lane) if Some(block) == view.after().entry() => exit.values().at(lane),
        _ => value,
    };
    let users = view.after().arguments().iter().flat_map(|argument| b.value(argument).users());
    for again in users.filter_map(OpRef::cast::<CmpIRef<'_>>) {
        let (predicate, operands): (IntPredicate, _) =
            (again.predicate(), again.operands().iter().map(as_passed));
        if operands.eq(test.operands()) && [predicate, predicate.inverse()].contains(&test.predicate()) {
            known.push((again.result(), predicate == test.predicate()));
        }
    }
    replace_by_constants(b, known)
}

/// Replaces values by constants.
fn replace_by_constants(b: &mut Builder<'_, '_>, mut known: Vec<(Value, bool)>) -> Rewrite {
    known.retain(|&(value, _)| !b.value(value).is_unused());
    let pairs = known.into_iter().map(|(value, holds)| (value, truth(b, holds))).collect();
    replace_all(b, pairs)
}
