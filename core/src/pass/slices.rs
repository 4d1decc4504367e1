//! Spreads the units of a large module over threads.
//!
//! The module is cut into slices of whole units. Each slice is copied into a small `Ir` of its own, where one thread
//! runs all the passes while it is in the cache. The results are gathered without most that was erased. Slices are
//! taken from the end, so the old `Ir` shrinks as the new one grows. A slice that is most of the module is not
//! copied: it keeps the old `Ir`, and the others are gathered there.

use std::sync::{PoisonError, RwLock};

use super::run::Outcome;
use super::units::LocalRun;
use crate::ir::{Extent, Ir, Mapping, Op, OpRef};
use crate::parallel;

/// A slice ends once it has this many ops.
const SLICE_OPS: usize = 1024;
/// How many slices are transformed between two steps of shrinking.
const SLICES_PER_CUT: usize = 24;
/// A slice is compacted before it is gathered if one in so many of its ops is erased.
const GARBAGE_PARTS: usize = 8;

struct Slice {
    units: Vec<Op>,
    /// The number of ops at any depth.
    size: usize,
    /// What the slices before it need.
    earlier: Extent,
}

/// Replaces each unit of the module by what the passes make of it.
pub(super) fn transform<'c>(run: &LocalRun<'_, 'c>, ir: &mut Ir<'c>, slice_size: Option<usize>) -> Outcome {
    let is_small = |size| slice_size.is_none() && size < parallel::MIN_OPS;
    if !run.has_several_units() || is_small(ir.op_capacity()) {
        return run.on_units(ir, None);
    }
    let slices = cut(ir, slice_size.unwrap_or(SLICE_OPS));
    let total: usize = slices.iter().map(|slice| slice.size).sum();
    let outcomes = match slices.iter().position(|slice| slice.size > total / 2 && !is_small(slice.size)) {
        Some(largest) if slice_size.is_none() => transform_around(run, ir, &slices, largest),
        _ => transform_copies(run, ir, &slices, total),
    };
    outcomes.into_iter().reduce(Outcome::merge).unwrap_or_default()
}

fn cut(ir: &Ir<'_>, slice_size: usize) -> Vec<Slice> {
    let units: Vec<_> = ir.body().ops().collect();
    let measure = |&unit: &OpRef<'_>| {
        let mut extent = Extent::default();
        (unit.id(), extent.cover(unit), extent)
    };
    let batches = units.chunks(units.len().div_ceil(parallel::PIECES)).collect();
    let measured = parallel::map(ir.ctx(), batches, |units| units.iter().map(measure).collect::<Vec<_>>());
    let (mut slices, mut earlier) = (Vec::<Slice>::new(), Extent::default());
    for (unit, size, extent) in measured.into_iter().flatten() {
        match slices.last_mut().filter(|last| last.size < slice_size && size < parallel::MIN_OPS) {
            Some(last) => {
                last.units.push(unit);
                last.size += size;
            }
            None => slices.push(Slice { units: vec![unit], size, earlier }),
        }
        earlier.include(extent);
    }
    slices
}

fn transform_copies<'c>(
    run: &LocalRun<'_, 'c>,
    ir: &mut Ir<'c>,
    slices: &[Slice],
    size: usize,
) -> Vec<Outcome> {
    let template = ir.empty_copy();
    let source = std::mem::replace(ir, template.empty_copy());
    ir.reserve_like(&source, size);
    ir.take_reports_of(&source);
    let (source, mut outcomes) = (RwLock::new(source), Vec::new());
    let transform = |slice: &Slice| {
        let copy = slice.copy(&source.read().unwrap_or_else(PoisonError::into_inner), &template);
        (run_on(run, copy), slice.earlier)
    };
    parallel::stream(ir.ctx(), slices.iter().rev(), transform, |((result, outcome), earlier)| {
        prepend(ir, result);
        outcomes.push(outcome);
        if outcomes.len() % SLICES_PER_CUT == 0 {
            source.write().unwrap_or_else(PoisonError::into_inner).cut_down_to(earlier);
        }
        true
    });
    outcomes.reverse();
    outcomes
}

/// Leaves the slice at `largest` where it is.
fn transform_around<'c>(
    run: &LocalRun<'_, 'c>,
    ir: &mut Ir<'c>,
    slices: &[Slice],
    largest: usize,
) -> Vec<Outcome> {
    let others: Vec<_> = slices[..largest].iter().chain(&slices[largest + 1..]).collect();
    let units: Vec<_> = others.iter().flat_map(|slice| slice.units.iter().copied()).collect();
    let mut before = parallel::map(ir.ctx(), others, |slice| run_on(run, slice.copy(ir, ir)));
    let after = before.split_off(largest);
    ir.erase_ops(&units);
    let mut outcomes = std::collections::VecDeque::from([run.on_units(ir, None)]);
    for (result, outcome) in before.into_iter().rev() {
        prepend(ir, result);
        outcomes.push_front(outcome);
    }
    for (result, outcome) in after {
        ir.append(result, ir.body().id());
        outcomes.push_back(outcome);
    }
    outcomes.into()
}

impl Slice {
    /// The outermost module of `source` may be gone, so that of the copy is like `template`'s.
    fn copy<'c>(&self, source: &Ir<'c>, template: &Ir<'c>) -> Ir<'c> {
        let mut copy = template.empty_copy();
        copy.reserve_like(source, self.size);
        let body = copy.body().id();
        for unit in copy.import_ops(source, self.units.iter().copied(), &mut Mapping::default()) {
            copy.move_to_end(unit, body);
        }
        copy
    }
}

fn run_on<'c>(run: &LocalRun<'_, 'c>, mut slice: Ir<'c>) -> (Ir<'c>, Outcome) {
    let outcome = run.on_units(&mut slice, None);
    slice.collect_garbage(GARBAGE_PARTS);
    (slice, outcome)
}

/// Moves the ops of the module of `slice` to the start of that of `ir`.
fn prepend(ir: &mut Ir<'_>, slice: Ir<'_>) {
    let (body, old_first) = (ir.body().id(), ir.body().first_op().map(OpRef::id));
    let ops: Vec<_> = slice.body().ops().map(OpRef::id).collect();
    let shift = ir.append(slice, body);
    if let Some(old_first) = old_first {
        ops.into_iter().for_each(|op| ir.move_before(shift.op(op), old_first));
    }
}
