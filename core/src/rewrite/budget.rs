//! The bound that reports patterns which never converge.

use super::PatternSet;
use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op};

/// Patterns may apply this often for each op, and `SPARE_REWRITES` times besides.
const REWRITES_PER_OP: usize = 16;
const SPARE_REWRITES: usize = 100_000;

pub(super) struct Budget {
    limit: usize,
    spent: usize,
}

impl Budget {
    pub(super) fn new(limit: usize) -> Self {
        Self { limit, spent: 0 }
    }

    pub(super) fn for_ops(count: usize) -> Self {
        Self::new(count * REWRITES_PER_OP + SPARE_REWRITES)
    }

    /// Applies the first pattern that matches `op`.
    #[inline]
    pub(super) fn rewrite(
        &mut self,
        patterns: &PatternSet<'_>,
        ir: &mut Ir<'_>,
        op: Op,
    ) -> Result<(), Diagnostic> {
        let location = ir.op(op).location();
        let Some(pattern) = patterns.rewrite(ir, op)? else { return Ok(()) };
        self.spent += 1;
        if self.spent <= self.limit {
            return Ok(());
        }
        let text = format_args!("the patterns have not converged after {} rewrites", self.limit);
        Err(Diagnostic::new(ir.ctx(), location, text)
            .note(format_args!("the last to apply was `{}`", pattern.name())))
    }
}
