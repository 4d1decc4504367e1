//! Runs local passes on the units of a module, or of a slice of it.
//!
//! While a pass runs on one unit, all others are out of the module's block. So the pass cannot tell which of them
//! share its arena.

use std::slice;
use std::sync::Arc;
use std::time::{Duration, Instant};

use smallvec::{SmallVec, smallvec};

use super::outline;
use super::pipeline::Stage;
use super::run::{Observer, Outcome, blame};
use crate::attrs::Attr;
use crate::effects::CallableRef;
use crate::ir::{Ir, Op, OpRef};
use crate::symbols::Outline;

/// One op of the module, or whatever the passes so far have made of it.
type Unit = SmallVec<[Op; 1]>;

/// What other units can know of a unit that is one function.
#[derive(PartialEq)]
struct Header {
    function: Op,
    properties: SmallVec<[u32; 8]>,
    attributes: Attr,
    has_body: bool,
}

impl Header {
    /// The unit may be invalid, so this calls no method of the op's own.
    fn of(unit: &Ir<'_>) -> Option<Self> {
        let is_lone_function = |op: &OpRef<'_>| op.next().is_none() && op.cast::<CallableRef<'_>>().is_some();
        let op = unit.body().first_op().filter(is_lone_function)?;
        Some(Self {
            function: op.id(),
            properties: SmallVec::from_slice(op.stored_words()),
            attributes: op.discardable_dictionary(),
            has_body: op.regions().iter().any(|region| !region.is_empty()),
        })
    }
}

/// A run of local passes on one module.
pub(super) struct LocalRun<'p, 'c> {
    stages: &'p [Stage],
    verifies: bool,
    /// `None` if the module is a single unit.
    outline: Option<Arc<Outline<'c>>>,
    /// What the passes must not change.
    module: Ir<'c>,
}

impl<'p, 'c> LocalRun<'p, 'c> {
    pub(super) fn new(stages: &'p [Stage], verifies: bool, ir: &Ir<'c>) -> Self {
        let has_several_ops = ir.body().first_op() != ir.body().last_op();
        let has_several_units = has_several_ops && ir.body().ops().all(|op| op.results().is_empty());
        let outline = has_several_units.then(|| Arc::new(outline::of(ir)));
        Self { stages, verifies, outline, module: ir.empty_copy() }
    }

    pub(super) fn has_several_units(&self) -> bool {
        self.outline.is_some()
    }

    /// Runs the passes on each unit of `ir`, up to the first that fails. What the last one that ran has left is
    /// not shown to `observer`, since only the caller has the whole module.
    pub(super) fn on_units(&self, ir: &mut Ir<'c>, mut observer: Option<&mut Observer<'_>>) -> Outcome {
        ir.sort_uses_by_text();
        ir.outline.clone_from(&self.outline);
        let ops = ir.body().ops().map(OpRef::id);
        let mut units: Vec<Unit> = match self.has_several_units() {
            true => ops.map(|op| smallvec![op]).collect(),
            false => vec![ops.collect()],
        };
        let mut outcome = Outcome::default();
        for (position, stage) in self.stages.iter().enumerate() {
            let is_last = position + 1 == self.stages.len();
            outcome.stage = position;
            self.run_stage(stage, is_last, &mut units, ir, &mut outcome);
            if is_last || !outcome.errors.is_empty() {
                break;
            }
            if let Some(observer) = &mut observer {
                let roots = stage.roots(ir.root()).into_iter();
                roots.for_each(|root| observer(stage.pass.schema(), ir.op(root), false));
            }
        }
        ir.outline = None;
        outcome
    }

    fn run_stage(
        &self,
        stage: &Stage,
        is_last: bool,
        units: &mut [Unit],
        ir: &mut Ir<'c>,
        outcome: &mut Outcome,
    ) {
        let (start, mut in_verifier, body) = (Instant::now(), Duration::ZERO, ir.body().id());
        units.iter().flatten().for_each(|&op| ir.detach(op));
        for unit in &mut *units {
            unit.iter().for_each(|&op| ir.move_to_end(op, body));
            ir.forget_symbols();
            let header = Header::of(ir);
            let has_edited = outcome.run(stage, ir);
            if self.has_changed_module(ir) {
                let name = stage.pass.schema().name;
                let error =
                    ir.root().error(format_args!("or its resources were changed by the local pass `{name}`"));
                outcome.errors.push(error.note("a pass that does that implements `Pass`, not `LocalPass`"));
            } else if has_edited && self.verifies {
                let start = Instant::now();
                // Other units can depend only on a function's header, and the outline has that as it was.
                let keeps_header = self.has_several_units() && header.is_some() && header == Header::of(ir);
                let is_valid = keeps_header && ir.root().verify_nested().is_ok();
                outcome.needs_verifying |= !is_valid;
                if !is_valid && !is_last {
                    outcome
                        .errors
                        .append(&mut blame(slice::from_ref(stage), ir.verify_but_for_symbol_uses()));
                }
                in_verifier += start.elapsed();
            }
            *unit = ir.body().ops().map(OpRef::id).collect();
            unit.iter().for_each(|&op| ir.detach(op));
        }
        units.iter().flatten().for_each(|&op| ir.move_to_end(op, body));
        ir.forget_symbols();
        stage.add_time(start.elapsed() - in_verifier, in_verifier);
    }

    fn has_changed_module(&self, ir: &Ir<'c>) -> bool {
        let (before, now) = (self.module.root(), ir.root());
        before.signature() != now.signature()
            || before.location() != now.location()
            || !self.module.resources.is_shared_with(&ir.resources)
    }

    /// Hands over what passes have reported at the symbols that they looked up.
    pub(super) fn finish(self, ir: &mut Ir<'c>) {
        self.outline.iter().for_each(|outline| ir.take_reports_of(outline.ir()));
    }
}
