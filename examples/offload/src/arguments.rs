//! Turns attributes into the arguments of a function.

use opweave::diagnostic::count;
use opweave::prelude::*;
use opweave_acc::ParallelRef;
use opweave_standard::arith::Constant;
use opweave_standard::func::{CallRef, FuncRef};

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

/// The size of a workgroup is part of its shader. So if that of a construct in the function `entry` is no constant,
/// this makes constants of the function's integer arguments, and the module is then good only for these.
pub fn fix_workgroup_sizes(ir: &mut Ir<'_>, entry: &str, arguments: &[Attr]) {
    let (ctx, name) = (ir.ctx(), Name::new(ir.ctx(), entry));
    let Some(function) = ir.body().ops().find(|op| op.symbol_name() == Some(name)) else { return };
    let mut sizes = function.walk().filter_map(OpRef::cast).map(ParallelRef::sizes);
    let varies = sizes.any(|sizes| {
        sizes
            .num_workers()
            .iter()
            .chain(sizes.vector_length().iter())
            .any(|(_, size)| ir.int_of(size).is_none())
    });
    let is_called =
        ir.root().walk().any(|op| op.cast::<CallRef<'_>>().is_some_and(|call| call.callee() == name));
    let body = function.cast().and_then(|function: FuncRef<'_>| function.body().entry());
    let Some(body) = body.filter(|_| varies && !is_called) else { return };
    let (block, parameters) = (body.id(), body.arguments().to_vec());
    let mut builder = ir.builder();
    builder.go_to_start(block);
    for (parameter, &argument) in parameters.into_iter().zip(arguments) {
        let ty = builder.type_of(parameter);
        if argument.ty(ctx) == Some(ty) && (ty == Type::INDEX || ty.is_signless_integer()) {
            let constant = builder.emit(Constant::new(argument));
            builder.replace_all_uses(parameter, constant);
        }
    }
}
