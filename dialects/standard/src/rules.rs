//! Rules that ops of several dialects share, for `checks(...)`.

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
