//! Canonical forms of parallel loops.

use opweave::prelude::*;

use crate::arith::Constant;
use crate::interfaces::{LoopLike, LoopLikeRef, LoopRange};
use crate::memref::stack::can_drop_scope;
use crate::regions::{exit_of, inline_before, replace_all};
use crate::scf::*;

canonical_forms!(
    drop_if_empty::<Parallel>,
    shrink_parallel,
    merge_nested,
    drop_if_empty::<Forall>,
    inline_constant_bounds,
    drop_unwritten_outputs,
    shrink_forall,
);

fn drop_if_empty<O: OpDef>(op: Id<O>, b: &mut Builder<'_, '_>) -> Rewrite {
    let view = b.op(op).cast::<LoopLikeRef<'_>>()?;
    require(view.ranges().iter().any(|range| range.trip_count(b) == Some(0)))?;
    let values = view.initial_values().to_vec();
    b.replace_op(op, &values);
    Some(Changed)
}

/// Replaces each induction variable that takes one value, and gives the other ranges. `None` if there is none such.
fn drop_single_ranges(b: &mut Builder<'_, '_>, op: Op) -> Option<Vec<LoopRange>> {
    let (mut ranges, body) = (b.op(op).cast::<LoopLikeRef<'_>>()?.ranges(), b.op(op).region(0).entry()?.id());
    let is_single: Vec<_> = ranges.iter().map(|range| range.trip_count(b) == Some(1)).collect();
    require(is_single.contains(&true))?;
    let mut flags = is_single.iter();
    for range in ranges.extract_if(.., |_| flags.next() == Some(&true)) {
        let value = match range.lower {
            Mixed::Static(number) => {
                let constant = Constant::int(b.ctx(), Type::INDEX, number);
                b.emit(constant)
            }
            Mixed::Dynamic(value) => value,
        };
        b.replace_all_uses(range.variable, value);
    }
    b.retain_arguments(body, |index| is_single.get(index) != Some(&true));
    Some(ranges)
}

const BOUNDS: [fn(&LoopRange) -> Mixed; 3] = [|range| range.lower, |range| range.upper, |range| range.step];

fn set_ranges(ir: &mut Ir<'_>, op: Id<Parallel>, ranges: &[LoopRange]) {
    for (field, bound) in [Parallel::LOWER, Parallel::UPPER, Parallel::STEPS].into_iter().zip(BOUNDS) {
        ir.set(op, field, ranges.iter().map(bound).filter_map(Mixed::as_value).collect());
    }
}

fn shrink_parallel(op: Id<Parallel>, b: &mut Builder<'_, '_>) -> Rewrite {
    let reduce = exit_of(b.get(op).body())?.id();
    let runs_once = b.get(op).ranges().iter().all(|range| range.trip_count(b) == Some(1));
    require(!runs_once || can_drop_scope(b.op(op)))?;
    let ranges = drop_single_ranges(b, op.into())?;
    if !ranges.is_empty() {
        set_ranges(b, op, &ranges);
        return Some(Changed);
    }
    let mut results = Vec::new();
    for lane in 0..b.op(op).results().len() {
        let (exit, init) = (b.op(reduce), b.get(op).inits().at(lane));
        let (region, share) = (exit.region(lane).id(), exit.operands().at(lane));
        results.extend(inline_before(b, region, reduce, &[init, share]));
    }
    let body = b.get(op).body().id();
    inline_before(b, body, op, &[]);
    b.replace_op(op, &results);
    Some(Changed)
}

/// A loop that holds nothing but another takes over its ranges.
fn merge_nested(op: Id<Parallel>, b: &mut Builder<'_, '_>) -> Rewrite {
    let outer = b.get(op);
    let inner = outer.body().ops().next()?.cast::<ParallelRef<'_>>()?;
    require(
        inner.next() == exit_of(outer.body()) && outer.results().is_empty() && inner.results().is_empty(),
    )?;
    require(inner.operands().iter().all(|bound| outer.is_invariant(bound)) && !inner.is_pinned())?;
    require(outer.discardable_attrs().is_empty() && inner.discardable_attrs().is_empty())?;
    let (ranges, block, location) =
        ([outer.ranges(), inner.ranges()].concat(), outer.body().entry()?.id(), b.location);
    let (inner, body, added) = (inner.id(), inner.body().id(), inner.lower().len());
    let variables: Vec<_> = (0..added).map(|_| b.add_argument(block, Type::INDEX, location)).collect();
    inline_before(b, body, inner, &variables);
    b.erase(inner);
    set_ranges(b, op, &ranges);
    Some(Changed)
}

fn set_mixed_ranges(ir: &mut Ir<'_>, op: Id<Forall>, ranges: &[LoopRange]) {
    for (field, bound) in [Forall::LOWER, Forall::UPPER, Forall::STEPS].into_iter().zip(BOUNDS) {
        let items = ranges.iter().map(|range| bound(range).folded(ir)).collect();
        ir.set(op, field, items);
    }
}

fn inline_constant_bounds(op: Id<Forall>, b: &mut Builder<'_, '_>) -> Rewrite {
    require(b.op(op).operands().iter().any(|bound| Mixed::from(bound).constant(b).is_some()))?;
    let ranges = b.get(op).ranges();
    set_mixed_ranges(b, op, &ranges);
    Some(Changed)
}

/// A shared tensor that no thread writes to stays what it was.
fn drop_unwritten_outputs(op: Id<Forall>, b: &mut Builder<'_, '_>) -> Rewrite {
    let view = b.get(op);
    let exit = exit_of(view.body())?;
    let is_written = |shared| b.value(shared).users().any(|user| user.ancestors().any(|outer| outer == exit));
    let keeps: Vec<_> = view.shared().iter().map(is_written).collect();
    require(keeps.contains(&false))?;
    let same =
        |lane| [view.shared(), view.results()].map(|values| (values.at(lane), view.outputs().at(lane)));
    let pairs = (0..keeps.len()).filter(|&lane| !keeps[lane]).flat_map(same).collect();
    let (body, rank) = (exit.block()?.id(), view.variables().len());
    replace_all(b, pairs);
    b.retain_arguments(body, |index| index < rank || keeps[index - rank]);
    let mut flags = keeps.iter();
    b.update(op, Forall::OUTPUTS, |outputs| outputs.retain(|_| flags.next() == Some(&true)));
    b.resize_results(op, |index| keeps[index], &[]);
    Some(Changed)
}

fn shrink_forall(op: Id<Forall>, b: &mut Builder<'_, '_>) -> Rewrite {
    let view = b.get(op);
    require(view.mapping().is_none_or(|mapping| mapping.is_empty()))?;
    if view.body().arguments().is_empty() && exit_of(view.body())?.region(0).ops().next().is_none() {
        require(can_drop_scope(*view))?;
        let body = view.body().id();
        return crate::regions::replace_by_region(b, op, body, &[]);
    }
    let ranges = drop_single_ranges(b, op.into())?;
    set_mixed_ranges(b, op, &ranges);
    Some(Changed)
}
