//! Runs a pipeline.
//!
//! For a run of local passes, a large module is cut into slices of whole top-level ops. Each slice is copied into a
//! small `Ir` of its own, where one thread runs all those passes and the verifier while it is in the cache. The
//! results are gathered into a new `Ir`, without what was erased. The cuts depend on the module alone, so the
//! output and the errors do not depend on the number of threads.

use std::time::Instant;

use super::pipeline::{Anchor, Step};
use super::{PassResult, PassSchema, Pipeline};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::ir::{Ir, Mapping, Op, OpRef, RegionRef};
use crate::parallel;
use crate::schema::Traits;
use crate::symbols::Surroundings;

/// A slice ends once it has this many ops.
const SLICE_OPS: usize = 1024;
/// How many slices are held at a time.
const WAVE: usize = 32;

type Observer<'a> = dyn FnMut(&'static PassSchema, OpRef<'_>, bool) + 'a;

impl Pipeline {
    /// Runs the passes on a valid module, and stops at the first that fails or leaves it invalid.
    ///
    /// The module may move to a new arena, so no earlier handle into `ir` may be used afterwards.
    pub fn run(&self, ir: &mut Ir<'_>) -> PassResult {
        for steps in self.steps.chunk_by(|a, b| a.is_local() && b.is_local()) {
            match steps[0].is_local().then(|| slices(ir)).flatten() {
                Some(slices) => self.run_on_slices(steps, ir, &slices)?,
                None => self.run_in_place(steps, ir, &mut |_, _, _| {})?,
            }
        }
        Ok(())
    }

    /// Runs the passes on one thread, and shows `observer` each op that a pass has just run on, and whether the
    /// verifier has found the module valid since.
    pub fn run_observed(
        &self,
        ir: &mut Ir<'_>,
        mut observer: impl FnMut(&'static PassSchema, OpRef<'_>, bool),
    ) -> PassResult {
        self.run_in_place(&self.steps, ir, &mut observer)
    }

    fn run_in_place(&self, steps: &[Step], ir: &mut Ir<'_>, observer: &mut Observer<'_>) -> PassResult {
        for step in steps {
            let (start, schema, mut errors) = (Instant::now(), step.pass.schema(), Vec::new());
            let roots = roots(step, ir);
            for &root in &roots {
                step.pass.run(ir, root).unwrap_or_else(|failure| errors.extend_from_slice(&failure));
            }
            let in_pass = start.elapsed();
            if let Some(invalid) = (self.verifies && errors.is_empty()).then(|| ir.verify().err()).flatten() {
                let blame = |error: &Diagnostic| {
                    error.clone().note(format_args!("the IR was valid before the pass `{}`", schema.name))
                };
                errors.extend(invalid.iter().map(blame));
            }
            if let Ok(mut spent) = step.spent.lock() {
                *spent = [spent[0] + in_pass, spent[1] + (start.elapsed() - in_pass)];
            }
            roots
                .into_iter()
                .for_each(|root| observer(schema, ir.op(root), self.verifies && errors.is_empty()));
            Diagnostics::check(errors)?;
        }
        Ok(())
    }

    fn run_on_slices(&self, steps: &[Step], ir: &mut Ir<'_>, slices: &[Vec<Op>]) -> PassResult {
        let (mut gathered, mut errors, mut keeps_symbols) = (ir.empty_copy(), Vec::new(), true);
        let surroundings = Surroundings::of(ir);
        for wave in slices.chunks(WAVE) {
            let outcomes = parallel::map(ir.ctx(), wave.iter().collect(), |ops| {
                let mut slice = ir.empty_copy();
                slice.surroundings = Some(&surroundings);
                append(&mut slice, ir, ops.iter().copied());
                let symbols =
                    |slice: &Ir<'_>| slice.body().ops().filter_map(OpRef::symbol_name).collect::<Vec<_>>();
                let before = symbols(&slice);
                self.run_in_place(steps, &mut slice, &mut |_, _, _| {})
                    .map(|()| (before == symbols(&slice), slice))
            });
            for outcome in outcomes {
                match outcome {
                    Ok((has_same_symbols, slice)) => {
                        keeps_symbols &= has_same_symbols;
                        append(&mut gathered, &slice, slice.body().ops().map(OpRef::id));
                    }
                    Err(failure) => errors.extend_from_slice(&failure),
                }
            }
        }
        Diagnostics::check(errors)?;
        gathered.resources = std::mem::take(&mut ir.resources);
        *ir = gathered;
        // No slice can tell what the others did to their symbols.
        if self.verifies && !keeps_symbols { ir.verify() } else { Ok(()) }
    }
}

/// The ops that a step runs on. A pass for one kind of op that is given another runs on those directly inside.
fn roots(step: &Step, ir: &Ir<'_>) -> Vec<Op> {
    fn inside(op: OpRef<'_>, anchor: Anchor) -> impl Iterator<Item = OpRef<'_>> {
        let fits = move |op: &OpRef<'_>| {
            anchor.map_or(op.has(Traits::ISOLATED), |kind| std::ptr::eq(kind, op.schema()))
        };
        op.regions().iter().flat_map(RegionRef::ops).filter(fits)
    }
    let mut ops = vec![ir.root()];
    for &anchor in &step.path {
        ops = ops.into_iter().flat_map(|op| inside(op, anchor)).collect();
    }
    if let Some(kind) = step.pass.schema().on.map(|kind| kind()) {
        let nested = |op: OpRef<'_>| {
            if std::ptr::eq(op.schema(), kind) {
                vec![op.id()]
            } else {
                inside(op, Some(kind)).map(OpRef::id).collect()
            }
        };
        return ops.into_iter().flat_map(nested).collect();
    }
    ops.into_iter().map(OpRef::id).collect()
}

/// Cuts the module, unless it is small, is mostly one op, or has values at its top level.
fn slices(ir: &Ir<'_>) -> Option<Vec<Vec<Op>>> {
    let (mut slices, mut open, mut size, mut total, mut largest) = (Vec::new(), Vec::new(), 0, 0, 0);
    for op in ir.body().ops() {
        if !op.results().is_empty() {
            return None;
        }
        open.push(op.id());
        size += op.walk().count();
        if size >= SLICE_OPS || op.next().is_none() {
            (total, largest, size) = (total + size, largest.max(size), 0);
            slices.push(std::mem::take(&mut open));
        }
    }
    (total >= parallel::MIN_OPS && largest <= total / 2).then_some(slices)
}

fn append(target: &mut Ir<'_>, source: &Ir<'_>, ops: impl Iterator<Item = Op>) {
    let (body, mut mapping) = (target.body().id(), Mapping::default());
    let copies = target.import_ops(source, ops, &mut mapping);
    copies.into_iter().for_each(|copy| target.move_to_end(copy, body));
}
