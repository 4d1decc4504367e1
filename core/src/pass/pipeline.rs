//! A list of passes, each with the ops that it runs on.

use std::sync::Mutex;
use std::time::Duration;

use super::Pass;
use crate::schema::{OpDef, OpSchema};

/// The kind of op that one level of a pipeline runs on; `None` for every isolated op.
pub(super) type Anchor = Option<&'static OpSchema>;

/// Passes to run on a module, in order: `Pipeline::new().then(Inline::default()).then(Cse).run(&mut ir)`.
pub struct Pipeline {
    pub(super) steps: Vec<Step>,
    pub(super) verifies: bool,
}

pub(super) struct Step {
    /// The way from the outermost module to the ops that the pass runs on.
    pub(super) path: Vec<Anchor>,
    pub(super) pass: Box<dyn Pass>,
    /// The time spent so far in the pass, and in the verifier after it.
    pub(super) spent: Mutex<[Duration; 2]>,
}

impl Step {
    /// Whether it treats each op of the outermost module by itself.
    pub(super) fn is_local(&self) -> bool {
        let schema = self.pass.schema();
        !self.path.is_empty()
            || schema.is_local
            || schema.on.is_some_and(|kind| !std::ptr::eq(kind(), crate::builtin::Module::schema()))
    }
}

impl Default for Pipeline {
    fn default() -> Self {
        Self { steps: Vec::new(), verifies: true }
    }
}

impl Pipeline {
    /// No pass.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a pass.
    pub fn then(self, pass: impl Pass) -> Self {
        self.then_boxed(Box::new(pass))
    }

    /// Adds a pass, such as one from [`Context::pass`](crate::Context::pass).
    pub(crate) fn then_boxed(mut self, pass: Box<dyn Pass>) -> Self {
        self.push(Vec::new(), pass);
        self
    }

    /// Adds passes that run on each `O` directly inside.
    pub fn nest<O: OpDef>(mut self, inner: Self) -> Self {
        for step in inner.steps {
            self.push([Some(O::schema())].into_iter().chain(step.path).collect(), step.pass);
        }
        self
    }

    /// Sets whether the IR is verified after each pass. By default it is.
    pub fn verify_each(self, verifies: bool) -> Self {
        Self { verifies, ..self }
    }

    /// Whether it has no pass.
    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    /// Each pass's name, the time that it has taken so far, and that of the verifier after it, summed over threads.
    pub fn timings(&self) -> impl Iterator<Item = (&'static str, Duration, Duration)> {
        self.steps.iter().map(|step| {
            let [pass, verifier] = step.spent.lock().map_or_else(|_| Default::default(), |spent| *spent);
            (step.pass.schema().name, pass, verifier)
        })
    }

    pub(super) fn push(&mut self, path: Vec<Anchor>, pass: Box<dyn Pass>) {
        self.steps.push(Step { path, pass, spent: Mutex::default() });
    }
}
