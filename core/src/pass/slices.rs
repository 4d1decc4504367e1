//! Runs local passes on a large module in parallel.
//!
//! The module is cut into slices of whole top-level ops. Each slice is copied into a small `Ir` of its own, where
//! one thread runs all the passes and the verifier while it is in the cache. The results are gathered into a new
//! `Ir`, without most that was erased. Slices are taken from the end, so the old `Ir` shrinks as the new one grows.
//!
//! The cuts depend on the module alone, so the output and the errors do not depend on the number of threads.

use std::sync::RwLock;

use super::PassResult;
use crate::diagnostic::Diagnostics;
use crate::effects::CallableRef;
use crate::ir::{Extent, Ir, Mapping, Op, OpRef, OpState};
use crate::parallel;
use crate::symbols::Surroundings;

/// A slice ends once it has this many ops.
const SLICE_OPS: usize = 1024;
/// How many slices are transformed between two steps of shrinking.
const SLICES_PER_CUT: usize = 24;

struct Slice {
    ops: Vec<Op>,
    /// The number of ops at any depth.
    size: usize,
    /// What the slices before it need.
    earlier: Extent,
}

struct Outcome<'c> {
    ir: Ir<'c>,
    verdict: PassResult,
    keeps_symbols: bool,
    earlier: Extent,
}

pub(super) struct Slices(Vec<Slice>);

impl Slices {
    /// Cuts the module, unless it is small, is mostly one op, or has values at its top level.
    pub(super) fn of(ir: &Ir<'_>) -> Option<Self> {
        let is_one_op = ir.body().first_op() == ir.body().last_op();
        if is_one_op
            || ir.op_capacity() < parallel::MIN_OPS
            || ir.body().ops().any(|op| !op.results().is_empty())
        {
            return None;
        }
        let ops: Vec<_> = ir.body().ops().collect();
        let measure = |&op: &OpRef<'_>| {
            let mut extent = Extent::default();
            (op.id(), extent.cover(op), extent)
        };
        let batches = ops.chunks(ops.len().div_ceil(parallel::PIECES)).collect();
        let measured = parallel::map(ir.ctx(), batches, |ops| ops.iter().map(measure).collect::<Vec<_>>());
        let (mut slices, mut earlier) = (Vec::<Slice>::new(), Extent::default());
        for (op, size, extent) in measured.into_iter().flatten() {
            if slices.last().is_none_or(|last| last.size >= SLICE_OPS) {
                slices.push(Slice { ops: Vec::new(), size: 0, earlier });
            }
            let last = slices.last_mut()?;
            last.ops.push(op);
            last.size += size;
            earlier.include(extent);
        }
        let total: usize = slices.iter().map(|slice| slice.size).sum();
        (total >= parallel::MIN_OPS && slices.iter().all(|slice| slice.size <= total / 2))
            .then_some(Self(slices))
    }

    /// Replaces the module by what `work` makes of each slice. Gives whether all kept their symbols.
    pub(super) fn transform(
        self,
        ir: &mut Ir<'_>,
        work: impl Fn(&mut Ir<'_>) -> PassResult + Sync,
    ) -> Result<bool, Diagnostics> {
        let (ctx, headers, empty) = (ir.ctx(), headers(ir), ir.empty_copy());
        let surroundings = Surroundings::of(&headers);
        let mut source = std::mem::replace(ir, empty);
        ir.resources = std::mem::take(&mut source.resources);
        ir.reserve_like(&source, self.0.iter().map(|slice| slice.size).sum());
        let (source, mut verdicts) = (RwLock::new(source), Vec::new());
        let transform = |slice: &Slice| {
            let mut ir = headers.empty_copy();
            ir.surroundings = Some(&surroundings);
            if let Ok(source) = source.read() {
                ir.reserve_like(&source, slice.size);
                let ops = ir.import_ops(&source, slice.ops.iter().copied(), &mut Mapping::default());
                prepend(&mut ir, ops);
            }
            let symbols = |ir: &Ir<'_>| ir.body().ops().filter_map(OpRef::symbol_name).collect::<Vec<_>>();
            let (before, verdict) = (symbols(&ir), work(&mut ir));
            Outcome { keeps_symbols: before == symbols(&ir), ir, verdict, earlier: slice.earlier }
        };
        parallel::stream(ctx, self.0.iter().rev(), transform, |outcome| {
            let (body, ops) = (ir.body().id(), outcome.ir.body().ops().map(OpRef::id).collect::<Vec<_>>());
            let ops = if outcome.ir.is_compact() {
                let shift = ir.append(outcome.ir, body);
                ops.into_iter().map(|op| shift.op(op)).collect()
            } else {
                ir.import_ops(&outcome.ir, ops, &mut Mapping::default())
            };
            prepend(ir, ops);
            verdicts.push((outcome.verdict, outcome.keeps_symbols));
            if verdicts.len() % SLICES_PER_CUT == 0
                && let Ok(mut source) = source.write()
            {
                source.cut_down_to(outcome.earlier);
            }
            true
        });
        let keeps_symbols = verdicts.iter().all(|&(_, keeps_symbols)| keeps_symbols);
        let failures = verdicts.into_iter().rev().filter_map(|(verdict, _)| verdict.err());
        Diagnostics::check(failures.flat_map(|errors| errors.to_vec()).collect()).map(|()| keeps_symbols)
    }
}

/// A copy of the module without the bodies of its functions.
fn headers<'c>(ir: &Ir<'c>) -> Ir<'c> {
    let mut headers = ir.empty_copy();
    let body = headers.body().id();
    for op in ir.body().ops().filter(|op| op.symbol_name().is_some()) {
        let copy = match op.cast::<CallableRef<'_>>() {
            Some(_) => headers.create_op(&OpState::of(op)),
            None => headers.import_op(ir, op, &mut Mapping::default()),
        };
        headers.move_to_end(copy, body);
    }
    headers
}

fn prepend(ir: &mut Ir<'_>, ops: Vec<Op>) {
    let (body, mut builder) = (ir.body().id(), ir.builder());

    builder.go_to_start(body);
    if builder.body().first_op().map(OpRef::id) != ops.first().copied() {
        ops.into_iter().for_each(|op| builder.move_here(op));
    }
}
