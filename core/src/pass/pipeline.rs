//! A list of passes, each with the ops that it runs on.

use std::sync::Mutex;
use std::time::Duration;

use smallvec::{SmallVec, smallvec};

use super::Pass;
use crate::ir::{Op, OpRef, RegionRef};
use crate::parallel;
use crate::schema::{OpDef, OpSchema, Traits};

/// The kind of op that one level of a pipeline runs on; `None` for every isolated op.
pub(super) type Anchor = Option<&'static OpSchema>;

/// Passes to run on a module, in order: `Pipeline::new().then(Inline::default()).then(Cse).run(&mut ir)`.
pub struct Pipeline {
    pub(super) stages: Vec<Stage>,
    pub(super) verifies: bool,
    /// `None` leaves the choice to the pass manager.
    pub(super) slice_size: Option<usize>,
}

pub(super) struct Stage {
    /// The way from the outermost module to the ops that the pass runs on.
    pub(super) path: Vec<Anchor>,
    pub(super) pass: Box<dyn Pass>,
    /// The time spent so far in the pass, and in the verifier after it.
    spent: Mutex<[Duration; 2]>,
}

impl Stage {
    pub(super) fn is_local(&self) -> bool {
        self.pass.locality().is_some_and(|locality| !locality.sees_whole_module || !self.path.is_empty())
    }

    /// The ops that it runs on. A pass for one kind of op that is given another runs on those directly inside.
    pub(super) fn roots(&self, module: OpRef<'_>) -> Roots {
        let mut ops: SmallVec<[OpRef<'_>; 2]> = smallvec![module];
        for &anchor in &self.path {
            ops = ops.into_iter().flat_map(|op| ops_inside(op, anchor)).collect();
        }
        let kind = self.pass.schema().on.map(|kind| kind());
        let mut roots = Roots::new();
        for op in ops {
            match kind {
                Some(kind) if !std::ptr::eq(op.schema(), kind) => {
                    roots.extend(ops_inside(op, Some(kind)).map(OpRef::id));
                }
                _ => roots.push(op.id()),
            }
        }
        roots
    }

    pub(super) fn add_time(&self, in_pass: Duration, in_verifier: Duration) {
        let mut spent = parallel::lock(&self.spent);
        *spent = [spent[0] + in_pass, spent[1] + in_verifier];
    }
}

type Roots = SmallVec<[Op; 2]>;

fn ops_inside(op: OpRef<'_>, anchor: Anchor) -> impl Iterator<Item = OpRef<'_>> {
    let fits =
        move |op: &OpRef<'_>| anchor.map_or(op.has(Traits::ISOLATED), |kind| std::ptr::eq(kind, op.schema()));
    op.regions().iter().flat_map(RegionRef::ops).filter(fits)
}

impl Default for Pipeline {
    fn default() -> Self {
        Self { stages: Vec::new(), verifies: true, slice_size: None }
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
    pub fn then_boxed(mut self, pass: Box<dyn Pass>) -> Self {
        self.push(Vec::new(), pass);
        self
    }

    /// Adds passes that run on each `O` directly inside.
    pub fn nest<O: OpDef>(mut self, inner: Self) -> Self {
        for stage in inner.stages {
            self.push([Some(O::schema())].into_iter().chain(stage.path).collect(), stage.pass);
        }
        self
    }

    /// Sets whether the IR is verified after each pass. By default it is.
    pub fn verify_each(self, verifies: bool) -> Self {
        Self { verifies, ..self }
    }

    /// Makes [local passes](super::LocalPass) work on copied slices of about this many ops, however small the module.
    /// The result is the same at every size; tests can check that with a size of 1.
    pub fn slice_size(self, ops: usize) -> Self {
        Self { slice_size: Some(ops), ..self }
    }

    /// Whether it has no pass.
    pub fn is_empty(&self) -> bool {
        self.stages.is_empty()
    }

    /// Each pass's name, the time that it has taken so far, and that of the verifier after it, summed over threads.
    pub fn timings(&self) -> impl Iterator<Item = (&'static str, Duration, Duration)> {
        self.stages.iter().map(|stage| {
            let [pass, verifier] = *parallel::lock(&stage.spent);
            (stage.pass.schema().name, pass, verifier)
        })
    }

    pub(super) fn push(&mut self, path: Vec<Anchor>, pass: Box<dyn Pass>) {
        self.stages.push(Stage { path, pass, spent: Mutex::default() });
    }
}
