//! Checks that what was built belongs to a dialect of the context. Its text could not be read back otherwise.

use std::fmt::Display;
use std::sync::atomic::Ordering;

use foldhash::HashSet;

use super::VerifyResult;
use crate::dialect::namespace_of;
use crate::ensure;
use crate::ir::OpRef;
use crate::symbols::references::parts_of;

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
    check_dialect(op, op.schema().name(), "belongs")?;
    let is_loaded = || ctx.op_named(op.name()).is_some_and(|schema| std::ptr::eq(schema, op.schema()));
    let dialect = namespace_of(op.schema().name());
    ensure!(
        op,
        !ctx.replaces_dialects || is_loaded(),
        "belongs to another dialect `{dialect}` than the loaded one"
    );
    Ok(())
}

/// Checks the types and attributes of `root` and of all that it holds. Nearly always the context has none to find.
pub(super) fn check_entities(root: OpRef<'_>) -> VerifyResult {
    let (ctx, mut seen) = (root.ctx(), HashSet::default());
    if !ctx.interner.has_unloaded.load(Ordering::Relaxed) {
        return Ok(());
    }
    for op in root.walk() {
        let parts =
            parts_of(op).into_iter().filter(|&part| seen.insert(part)).flat_map(|part| part.walk(ctx));
        for name in parts.filter_map(|part| ctx.interner.entry_of(part)?.value.name()) {
            check_dialect(op, name, format_args!("uses `{name}`, which belongs"))?;
        }
    }
    Ok(())
}

fn check_dialect(op: OpRef<'_>, name: &str, subject: impl Display) -> VerifyResult {
    let (ctx, dialect) = (op.ctx(), namespace_of(name));
    if ctx.has_dialect(dialect) {
        return Ok(());
    }
    let error = op.error(format_args!("{subject} to the dialect `{dialect}`, which is not loaded"));
    Err(error
        .suggest(dialect, ctx.dialects().iter().copied())
        .note("`Context::new` takes the dialects to load"))
}
