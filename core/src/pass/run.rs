//! Runs a pipeline.

use std::time::{Duration, Instant};

use foldhash::HashSet;

use super::pipeline::Stage;
use super::units::LocalRun;
use super::{PassResult, PassSchema, Pipeline, slices};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::ir::{Ir, OpRef};

pub(super) type Observer<'a> = dyn FnMut(&'static PassSchema, OpRef<'_>, bool) + 'a;

impl Pipeline {
    /// Runs the passes on a valid module, and stops at the first that fails or leaves it invalid.
    ///
    /// It frees the memory of what the passes erase. So all earlier handles into `ir` are void afterwards, whatever
    /// the size of the module.
    pub fn run(&self, ir: &mut Ir<'_>) -> PassResult {
        ir.unheard(|ir| self.run_stages(ir, None))
    }

    /// Gives what [`run`](Self::run) gives, on one thread. It shows `observer` each op that a pass has just run on,
    /// and whether the verifier has found the module valid since.
    pub fn run_observed(
        &self,
        ir: &mut Ir<'_>,
        mut observer: impl FnMut(&'static PassSchema, OpRef<'_>, bool),
    ) -> PassResult {
        ir.unheard(|ir| self.run_stages(ir, Some(&mut observer)))
    }

    fn run_stages(&self, ir: &mut Ir<'_>, mut observer: Option<&mut Observer<'_>>) -> PassResult {
        let mut verdict = Ok(());
        for stages in self.stages.chunk_by(|a, b| a.is_local() && b.is_local()) {
            ir.collect_garbage(2);
            verdict = self.run_group(stages, ir, observer.as_deref_mut());
            if verdict.is_err() {
                break;
            }
        }
        ir.collect_garbage(2);
        verdict
    }

    /// `stages` are a run of local passes, or one other pass.
    fn run_group(
        &self,
        stages: &[Stage],
        ir: &mut Ir<'_>,
        mut observer: Option<&mut Observer<'_>>,
    ) -> PassResult {
        let last = stages.last().expect("a group is not empty");
        let mut outcome = if last.is_local() {
            let run = LocalRun::new(stages, self.verifies, ir);
            let outcome = match observer.as_deref_mut() {
                Some(observer) => run.on_units(ir, Some(observer)),
                None => slices::transform(&run, ir, self.slice_size),
            };
            run.finish(ir);
            outcome
        } else {
            let (start, mut outcome) = (Instant::now(), Outcome::default());
            outcome.needs_verifying = outcome.run(last, ir);
            last.add_time(start.elapsed(), Duration::ZERO);
            outcome
        };
        if outcome.errors.is_empty() && outcome.needs_verifying && self.verifies {
            let start = Instant::now();
            outcome.errors = blame(stages, ir.root().verify_nested());
            last.add_time(Duration::ZERO, start.elapsed());
        }
        if let Some(observer) = observer {
            let stage = &stages[outcome.stage];
            let is_valid = self.verifies && outcome.errors.is_empty();
            stage
                .roots(ir.root())
                .into_iter()
                .for_each(|root| observer(stage.pass.schema(), ir.op(root), is_valid));
        }
        let mut seen = HashSet::default();
        outcome.errors.retain(|error| seen.insert(error.clone()));
        Diagnostics::check(outcome.errors)
    }
}

/// What the passes of a group have done to a module, or to a part of it.
#[derive(Default)]
pub(super) struct Outcome {
    /// The position in the group of the last stage that ran.
    pub(super) stage: usize,
    /// The errors of that stage.
    pub(super) errors: Vec<Diagnostic>,
    /// Whether the whole module is left to be verified.
    pub(super) needs_verifying: bool,
}

impl Outcome {
    /// Runs one pass on its roots in `ir`, and says whether that has succeeded and made edits.
    pub(super) fn run(&mut self, stage: &Stage, ir: &mut Ir<'_>) -> bool {
        let (before, earlier_errors) = (ir.revision(), self.errors.len());
        for root in stage.roots(ir.root()) {
            // A pass that sees the whole module may have erased one of its later roots.
            if ir.contains(root)
                && let Err(errors) = stage.pass.run(ir, root)
            {
                self.errors.extend_from_slice(&errors);
            }
            ir.listeners = Default::default();
        }
        let has_edited = ir.revision() != before;
        if has_edited {
            // They are stale, and would take memory until the next is asked for.
            ir.analyses.take();
        }
        has_edited && self.errors.len() == earlier_errors
    }

    /// Adds the outcome for the next part of the module. Only the first stage that fails anywhere counts.
    pub(super) fn merge(mut self, mut next: Self) -> Self {
        let needs_verifying = self.needs_verifying || next.needs_verifying;
        if self.stage == next.stage {
            self.errors.append(&mut next.errors);
        }
        Self { needs_verifying, ..if next.stage < self.stage { next } else { self } }
    }
}

/// The errors of the verifier on IR that was valid before `stages`.
pub(super) fn blame(stages: &[Stage], verdict: Result<(), Diagnostics>) -> Vec<Diagnostic> {
    let Err(errors) = verdict else { return Vec::new() };
    let names: Vec<_> = stages.iter().map(|stage| format!("`{}`", stage.pass.schema().name)).collect();
    let passes = if names.len() == 1 { "pass" } else { "passes" };
    let note = format!("the IR was valid before the {passes} {}", names.join(", "));
    errors.iter().map(|error| error.clone().note(&note)).collect()
}
