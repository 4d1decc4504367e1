//! Turns attributes into the arguments of a function.

use opweave::diagnostic::count;
use opweave::prelude::*;
use opweave_standard::func::FuncRef;

use crate::interpreter::Datum;
use crate::memory::Memref;

pub(crate) fn read<'d>(function: FuncRef<'_>, arguments: &[Attr]) -> Result<Vec<Datum<'d>>, Diagnostic> {
    let (ctx, types) = (function.ctx(), &function.function_type().inputs);
    ensure!(
        function,
        types.len() == arguments.len(),
        "takes {}, not {}",
        count(types.len(), "argument"),
        arguments.len()
    );
    let each = (1..).zip(types).zip(arguments).map(|((position, &ty), &attr)| {
        let datum = match ty.get::<MemRefType>(ctx) {
            Some(memref) => Memref::from_dense(ctx, memref, attr).map(Datum::Memory),
            None if attr.ty(ctx) == Some(ty) => Ok(Datum::Number(attr)),
            None => Err("it needs a number of that type".into()),
        };
        let given = attr.ty(ctx).map_or("no type".into(), |given| format!("`{}`", ctx.show(given)));
        datum.map_err(|why| {
            function.error(format_args!(
                "takes `{}` as argument {position}, which has {given}: {why}",
                ctx.show(ty)
            ))
        })
    });
    each.collect()
}
