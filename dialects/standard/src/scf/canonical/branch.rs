//! Canonical forms of regions that run at most once.

use std::iter::successors;

use opweave::effects::CallableRef;
use opweave::ir::Use;
use opweave::prelude::*;

use super::truth;
use crate::arith::{Select, complement_of};
use crate::cf::Br;
use crate::regions::{exit_of, inline_before, is_idle, is_outside, replace_all, replace_by_region};
use crate::scf::*;

canonical_forms!(
    decide_if,
    drop_idle_else,
    uninvert_condition,
    propagate_condition,
    select_outer_values,
    merge_neighbours,
    merge_with_inner,
    decide_switch,
    inline_one_block,
    inline_many_blocks,
);

/// What the first or the second region of an `scf.if` yields.
fn yielded(op: IfRef<'_>, side: usize) -> Values<'_> {
    exit_of(op.region(side)).map_or(op.operands().slice(..0), OpRef::operands)
}

fn decide_if(op: Id<If>, b: &mut Builder<'_, '_>) -> Rewrite {
    let is_false = b.splat_of::<ApInt>(b.get(op).condition())?.is_zero();
    let taken = b.op(op).region(is_false.into()).id();
    replace_by_region(b, op, taken, &[])
}

fn drop_idle_else(op: Id<If>, b: &mut Builder<'_, '_>) -> Rewrite {
    let view = b.get(op);
    require(view.results().is_empty() && is_idle(view.else_region()))?;
    let block = view.else_region().entry()?.id();
    b.erase_blocks(&[block]);
    Some(Changed)
}

/// `if !c { x } else { y }` becomes `if c { y } else { x }`.
fn uninvert_condition(op: Id<If>, b: &mut Builder<'_, '_>) -> Rewrite {
    let view = b.get(op);
    let condition = complement_of(b, view.condition())?;
    let (first, second) = (view.then_region().entry()?.id(), view.else_region().entry()?.id());
    let (then_region, else_region) = (view.then_region().id(), view.else_region().id());
    b.move_block(first, else_region, None);
    b.move_block(second, then_region, None);
    b.set(op, If::CONDITION, condition);
    Some(Changed)
}

/// Which region of `op` holds `inner`, at any depth.
fn side_of(op: OpRef<'_>, inner: OpRef<'_>) -> Option<usize> {
    let region = inner.ancestors().find(|outer| outer.parent() == Some(op))?.block()?.region()?;
    Some(usize::from(region != op.region(0)))
}

/// Inside a region, the condition is known.
fn propagate_condition(op: Id<If>, b: &mut Builder<'_, '_>) -> Rewrite {
    /// With more uses than this, it is likely to be quicker to look through the regions.
    const FEW_USES: usize = 16;
    let (view, condition) = (b.op(op), b.get(op).condition());
    let uses = || view.ir().value(condition).uses();
    let inside =
        view.walk().flat_map(|user| (0..user.operands().len()).map(move |index| Use { user, index }));
    let uses: Vec<_> = match uses().nth(FEW_USES) {
        Some(_) => inside.filter(|at| at.user.operands().at(at.index) == condition).collect(),
        None => uses().collect(),
    };
    let inner: Vec<_> =
        uses.into_iter().filter_map(|at| Some((at.user.id(), at.index, side_of(view, at.user)?))).collect();
    require(!inner.is_empty())?;
    let known = [truth(b, true), truth(b, false)];
    inner.into_iter().for_each(|(user, index, side)| b.set_operand(user, index, known[side]));
    Some(Changed)
}

/// A result that is one of two values from outside becomes an `arith.select`.
fn select_outer_values(op: Id<If>, b: &mut Builder<'_, '_>) -> Rewrite {
    let view = b.get(op);
    let lanes = view.results().iter().zip(yielded(view, 0).iter().zip(yielded(view, 1)));
    let is_plain = |&(result, (x, y)): &(Value, (Value, Value))| {
        !b.value(result).is_unused() && is_outside(*view, x) && is_outside(*view, y)
    };
    let (condition, plain) = (view.condition(), lanes.filter(is_plain).collect::<Vec<_>>());
    let selected =
        plain.into_iter().map(|(result, (x, y))| (result, b.emit(Select::new(condition, x, y)))).collect();
    replace_all(b, selected)
}

/// If two ops can be merged: 0 if their conditions are the same, and 1 if they are opposite.
fn flip_between(first: IfRef<'_>, other: OpRef<'_>) -> Option<usize> {
    let (ir, x, y) = (first.ir(), first.condition(), other.cast::<IfRef<'_>>()?.condition());
    require(x == y || complement_of(ir, x) == Some(y) || complement_of(ir, y) == Some(x))?;
    require(
        !first.is_pinned() && !other.is_pinned() && other.discardable_attrs() == first.discardable_attrs(),
    )?;
    Some(usize::from(x != y))
}

/// Neighbours with the same condition, or with opposite ones, become one. A whole run is merged at once, so that
/// the time stays linear.
fn merge_neighbours(op: Id<If>, b: &mut Builder<'_, '_>) -> Rewrite {
    let previous = b.op(op).previous().and_then(OpRef::cast::<IfRef<'_>>);
    let first = previous.filter(|&previous| flip_between(previous, b.op(op)).is_some()).unwrap_or(b.get(op));
    let second = first.next().filter(|&second| flip_between(first, second).is_some())?;
    // Ops that stand between the members of a run often go one by one.
    let (first, cost) = (first.id(), first.results().len() + second.results().len());
    b.postpone(op, cost)?;
    let first = b.get(first);
    let run =
        successors(Some(*first), |op| op.next()).map_while(|op| Some((op.id(), flip_between(first, op)?)));
    let (op, run, else_region) = (first.id(), run.collect::<Vec<_>>(), first.else_region().id());
    let (mut results, mut yields) = (Vec::new(), [Vec::new(), Vec::new()]);
    if b.region(else_region).is_empty() {
        let block = b.append_block(else_region, &[]);
        b.go_to_end(block);
        b.insert(Yield { values: Vec::new() });
    }
    let exits = [exit_of(b.op(op).region(0))?.id(), exit_of(b.op(op).region(1))?.id()];
    for &(member, flip) in &run {
        results.extend(b.op(member).results());
        for (side, values) in yields.iter_mut().enumerate() {
            let region = b.op(member).region(side ^ flip).id();
            values.extend(match member == op.into() {
                true => b.op(exits[side]).operands().to_vec(),
                false => inline_before(b, region, exits[side], &[]),
            });
        }
    }
    // Inside a region, an earlier result is what that region yields for it.
    for (exit, values) in exits.into_iter().zip(yields) {
        b.set(Id::unchecked(exit), Yield::VALUES, values);
    }
    for (lane, &result) in results.iter().enumerate() {
        let inner = b
            .value(result)
            .uses()
            .filter_map(|at| Some((at.user.id(), at.index, side_of(b.op(op), at.user)?)));
        for (user, index, side) in inner.collect::<Vec<_>>() {
            let value = b.op(exits[side]).operands().at(lane);
            b.set_operand(user, index, value);
        }
    }
    let later = results.split_off(b.op(op).results().len());
    let types: Vec<_> = later.iter().map(|&result| b.type_of(result)).collect();
    let merged = b.resize_results(op, |_| true, &types);
    let pairs = later.into_iter().zip(b.op(merged).results().slice(results.len()..)).collect();
    replace_all(b, pairs);
    run[1..].iter().for_each(|&(member, _)| b.erase(member));
    Some(Changed)
}

/// `if c { if d { x } }` becomes `if c && d { x }`.
fn merge_with_inner(op: Id<If>, b: &mut Builder<'_, '_>) -> Rewrite {
    let outer = b.get(op);
    let inner = outer.then_region().ops().next()?.cast::<IfRef<'_>>()?;
    require(inner.next() == exit_of(outer.then_region()) && !inner.is_pinned())?;
    require(
        is_idle(outer.else_region()) && is_idle(inner.else_region()) && outer.discardable_attrs().is_empty(),
    )?;
    // Each result must be the same whichever condition fails.
    let agrees = |(passed, otherwise): (Value, Value)| match b.value(passed).def() {
        ValueDef::Result(owner, lane) => owner == *inner && yielded(inner, 1).at(lane) == otherwise,
        ValueDef::Argument(..) => false,
    };
    require(yielded(outer, 0).iter().zip(yielded(outer, 1)).all(agrees))?;
    let (first, second, body, inner) =
        (outer.condition(), inner.condition(), outer.then_region().id(), inner.id());
    // Unlike `andi`, this is not poison if the second condition is and the first is false.
    let never = truth(b, false);
    let both = b.emit(Select::new(first, second, never));
    b.set(inner, If::CONDITION, both);
    replace_by_region(b, op, body, &[])
}

fn decide_switch(op: Id<IndexSwitch>, b: &mut Builder<'_, '_>) -> Rewrite {
    let view = b.get(op);
    let flag = if view.cases().is_empty() { 0 } else { b.int_of(view.flag())? };
    let case = view.cases().iter().position(|&case| case == flag);
    let taken = case.map_or(view.default_region(), |case| view.case_regions().at(case)).id();
    replace_by_region(b, op, taken, &[])
}

fn inline_one_block(op: Id<ExecuteRegion>, b: &mut Builder<'_, '_>) -> Rewrite {
    let view = b.get(op);
    require(!view.no_inline() && exit_of(view.body())?.is::<Yield>())?;
    let body = view.body().id();
    replace_by_region(b, op, body, &[])
}

/// Where the region around it may have many blocks, the yields become branches.
fn inline_many_blocks(op: Id<ExecuteRegion>, b: &mut Builder<'_, '_>) -> Rewrite {
    let parent = b.op(op).parent()?;
    let allows_blocks = parent.is::<ExecuteRegion>() || parent.cast::<CallableRef<'_>>().is_some();
    // An unregistered terminator may hand values to the op.
    let can_go = |view: &ExecuteRegionRef<'_>| {
        !view.no_inline()
            && !view.is_pinned()
            && view.body().blocks().filter_map(BlockRef::last_op).all(OpRef::is_registered)
    };
    require(allows_blocks && !parent.has(Traits::SINGLE_BLOCK) && can_go(&b.get(op)))?;
    require(b.op(op).block()?.can_split())?;
    // All such ops of the block go, last first, so that no op moves to a new block twice.
    let all = successors(Some(b.op(op)), |op| op.next()).filter_map(OpRef::cast).filter(can_go);
    let all: Vec<_> = all.map(|view| view.id()).collect();
    all.into_iter().rev().try_fold(Changed, |_, op| splice_blocks(op, &mut Builder::before(b, op)))
}

fn splice_blocks(op: Id<ExecuteRegion>, b: &mut Builder<'_, '_>) -> Rewrite {
    let view = b.get(op);
    let exits = view.body().blocks().filter_map(BlockRef::last_op);
    let yields: Vec<_> = exits.filter(|exit| exit.is::<Yield>()).map(OpRef::id).collect();
    let (body, entry, results) = (view.body().id(), view.body().entry()?.id(), view.results().to_vec());
    let (before, region, location) = (view.block()?.id(), view.block()?.region()?.id(), b.location);
    let after = b.split_block(op);
    let arguments: Vec<_> = results.iter().map(|&result| b.type_of(result)).collect();
    let arguments: Vec<_> = arguments.into_iter().map(|ty| b.add_argument(after, ty, location)).collect();
    b.go_to_end(before);
    b.insert(Br { target: entry, arguments: Vec::new() });
    for exit in yields {
        let arguments = b.op(exit).operands().to_vec();
        Builder::before(b, exit).replace_with(exit, Br { target: after, arguments });
    }
    b.move_blocks(body, region, Some(after));
    b.replace_op(op, &arguments);
    Some(Changed)
}
