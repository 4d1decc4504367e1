//! Checks that what was built belongs to a dialect of the context. Its text could not be read back otherwise.

use super::VerifyResult;
use crate::dialect::namespace_of;
use crate::ensure;
use crate::ir::OpRef;

pub(super) fn check(op: OpRef<'_>) -> VerifyResult {
    let ctx = op.ctx();
    if !op.is_registered() {
        ensure!(
            op,
            ctx.op_named(op.name()).is_none(),
            "is built as an unregistered op, but its dialect defines it"
        );
        ensure!(op, ctx.accepts_unregistered(op.name()), "is not defined by a loaded dialect");
        return Ok(());
    }
    let dialect = namespace_of(op.schema().name());
    if ctx.has_dialect(dialect) {
        return Ok(());
    }
    let error = op.error(format_args!("belongs to the dialect `{dialect}`, which is not loaded"));
    Err(error
        .suggest(dialect, ctx.dialects().iter().copied())
        .note("`Context::new` takes the dialects to load"))
}
