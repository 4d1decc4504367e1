//! Runs a pipeline.

use std::time::Instant;

use super::pipeline::{Anchor, Step};
use super::slices::Slices;
use super::{PassResult, PassSchema, Pipeline};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::ir::{Ir, Op, OpRef, RegionRef};
use crate::schema::Traits;

type Observer<'a> = dyn FnMut(&'static PassSchema, OpRef<'_>, bool) + 'a;

impl Pipeline {
    /// Runs the passes on a valid module, and stops at the first that fails or leaves it invalid.
    ///
    /// The module may move to a new arena, so no earlier handle into `ir` may be used afterwards.
    pub fn run(&self, ir: &mut Ir<'_>) -> PassResult {
        for steps in self.steps.chunk_by(|a, b| a.is_local() && b.is_local()) {
            let run = |ir: &mut Ir<'_>| self.run_in_place(steps, ir, &mut |_, _, _| {});
            let Some(slices) = steps[0].is_local().then(|| Slices::of(ir)).flatten() else {
                run(ir)?;
                continue;
            };
            // No slice can tell what the others did to their symbols.
            if !slices.transform(ir, run)? && self.verifies {
                ir.verify()?;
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
            ir.take_edited();
            for &root in &roots {
                step.pass.run(ir, root).unwrap_or_else(|failure| errors.extend_from_slice(&failure));
            }
            let in_pass = start.elapsed();
            let must_verify = ir.take_edited() && self.verifies && errors.is_empty();
            if let Some(invalid) = must_verify.then(|| ir.verify().err()).flatten() {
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
