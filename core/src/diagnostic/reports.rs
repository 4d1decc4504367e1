//! The warnings and remarks that an IR keeps until someone shows them.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::sync::Mutex;

use super::{Diagnostic, Severity};
use crate::ir::{Ir, OpRef};
use crate::parallel::lock;

/// A sorted set, so that threads cannot change the order, and verifying again repeats nothing.
#[derive(Default)]
pub(crate) struct Reports(Mutex<BTreeSet<Diagnostic>>);

impl Ir<'_> {
    /// Keeps `diagnostic` as a warning. A front end, a verifier and a pass may all do that; an `opt` tool shows it.
    ///
    /// ```
    /// # use opweave::prelude::*;
    /// let ctx = Context::new(&[]);
    /// let ir = Ir::parse(&ctx, "module @old {}")?;
    /// ir.warn(Diagnostic::new(&ctx, ir.root().location(), "this name is deprecated").note("use `@new`"));
    /// ir.root().remark("is empty");
    /// assert_eq!(ir.take_reports().len(), 2);
    /// # Ok::<(), Diagnostics>(())
    /// ```
    pub fn warn(&self, diagnostic: Diagnostic) {
        lock(&self.reports.0).insert(diagnostic.with_severity(Severity::Warning));
    }

    /// Keeps `diagnostic` as a remark.
    pub fn remark(&self, diagnostic: Diagnostic) {
        lock(&self.reports.0).insert(diagnostic.with_severity(Severity::Remark));
    }

    /// Takes the warnings and remarks so far, each once, sorted by place.
    pub fn take_reports(&self) -> Vec<Diagnostic> {
        std::mem::take(&mut *lock(&self.reports.0)).into_iter().collect()
    }

    pub(crate) fn take_reports_of(&mut self, other: &Ir<'_>) {
        lock(&self.reports.0).extend(other.take_reports());
    }
}

impl OpRef<'_> {
    /// Leaves a [warning](Ir::warn) at this op. The op's name is put before the text.
    #[cold]
    pub fn warn(self, text: impl Display) {
        self.ir().warn(self.error(text));
    }

    /// Leaves a [remark](Ir::remark) at this op. The op's name is put before the text.
    #[cold]
    pub fn remark(self, text: impl Display) {
        self.ir().remark(self.error(text));
    }
}
