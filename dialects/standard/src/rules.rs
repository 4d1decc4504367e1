//! Rules that ops of several dialects share.

use opweave::prelude::*;

/// Either no operand or result has a shape, or all have shapes that could be equal at run time.
pub fn same_shape(op: OpRef<'_>) -> VerifyResult {
    let types = op.operands().types().chain(op.results().types());
    for (index, a) in types.clone().enumerate() {
        if let Some(b) = types.clone().take(index).find(|&b| !a.has_compatible_shape(op.ctx(), b)) {
            return Err(op.error(format_args!(
                "needs `{}` and `{}` to agree in shape",
                op.show(b),
                op.show(a)
            )));
        }
    }
    Ok(())
}

/// Checks that a region has the arguments that its op gives it.
pub fn expect_arguments(
    op: OpRef<'_>,
    body: RegionRef<'_>,
    types: impl Iterator<Item = Type> + Clone,
) -> VerifyResult {
    op.expect_types("a body with the arguments", body.arguments(), "the values that it passes", types)
}

/// The last op of a region, which must be an `O`.
pub fn expect_terminator<'ir, O: OpDef>(
    op: OpRef<'ir>,
    region: RegionRef<'ir>,
    what: &str,
) -> Result<O::View<'ir>, Diagnostic> {
    let last = region.entry().and_then(BlockRef::last_op);
    last.and_then(OpRef::cast).ok_or_else(|| {
        let error = op.error(format_args!("needs {what} to end in `{}`", O::schema().name()));
        match last {
            Some(last) => {
                error.note_at(op.ctx(), last.location(), format_args!("it ends in `{}`", last.name()))
            }
            None => error,
        }
    })
}
