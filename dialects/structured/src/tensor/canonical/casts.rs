//! Casts that cancel, and ops that look through them.

use opweave::prelude::*;

use super::reshaped_constant;
use crate::tensor::*;
use crate::{DestinationStyleRef, folders};

/// Whether `precise` states all that `loose` does.
fn states_all(ctx: &Context, precise: Type, loose: Type) -> bool {
    let Some((a, b)) = precise.get::<TensorType>(ctx).zip(loose.get::<TensorType>(ctx)) else { return false };
    let covers = |(a, b): (&[Dim], &[Dim])| {
        a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a == b || *b == Dim::Dynamic)
    };
    a.encoding == b.encoding && precise.dims(ctx).zip(loose.dims(ctx)).is_some_and(covers)
}

/// The tensor that `value` is a cast of, if the type of that has the same rank and states all sizes that the type of
/// `value` does.
pub fn uncast(ir: &Ir<'_>, value: Value) -> Option<Value> {
    let source = ir.defined_by::<CastRef<'_>>(value)?.source();
    states_all(ir.ctx(), ir.type_of(source), ir.type_of(value)).then_some(source)
}

/// A tensor in the type `ty`, through a cast unless it has that.
pub fn cast_to(b: &mut Builder<'_, '_>, source: Value, result: Type) -> Value {
    if b.type_of(source) == result { source } else { b.emit(Cast { source, result }) }
}

/// Gives a result another type. Its users get a cast to the old one.
pub(super) fn retype(ir: &mut Ir<'_>, source: Value, ty: Type) -> Rewrite {
    let (op, result) = (ir.value(source).defining_op()?.id(), ir.type_of(source));
    if ty != result {
        ir.set_type(source, ty);
        let mut b = Builder::before(ir, op);
        b.go_after(op);
        let cast = b.insert(Cast { source, result });
        let value = b.get(cast).result();
        b.replace_uses_if(source, value, |operand| operand.user.id() != cast.into());
    }
    Some(Changed)
}

/// Gives `op` new operands, some of them tensors of other types, and its results the types of their destinations.
pub(crate) fn look_through_casts(ir: &mut Ir<'_>, op: Op, operands: &[Value]) -> Rewrite {
    require(!ir.op(op).operands().iter().eq(operands.iter().copied()))?;
    operands.iter().enumerate().for_each(|(index, &value)| ir.set_operand(op, index, value));
    for result in ir.op(op).results().to_vec() {
        let destination =
            ir.op(op).cast::<DestinationStyleRef<'_>>().and_then(|op| op.destination_of(result));
        destination.and_then(|destination| retype(ir, result, ir.type_of(destination)));
    }
    Some(Changed)
}

rules! {
    Cast(x: t): t => x;
    Cast(Cast(x: first): middle): last if adds_nothing(ctx, middle, [first, last]) => try Cast(x);
    Bitcast(x: t): t => x;
    Bitcast(Bitcast(x)) => try Bitcast(x);
    Extract(Cast(x: t), [indices @ ..]) if t.dims(ctx).is_some() => Extract(x, [..indices]);
}

folders!(CastRef => |op| reshaped_constant(*op););

canonical_forms!(cast_of_empty, insert_through_cast);

/// Whether `middle` states no rank and no size that neither of `ends` does.
fn adds_nothing(ctx: &Context, middle: Type, ends: [Type; 2]) -> bool {
    let ranked = || ends.iter().filter_map(|ty| ty.dims(ctx));
    let is_stated = |(at, dim)| dim == &Dim::Dynamic || ranked().any(|dims| dims.get(at) == Some(dim));
    middle.dims(ctx).is_none_or(|dims| ranked().next().is_some() && dims.iter().enumerate().all(is_stated))
}

fn cast_of_empty(op: Id<Cast>, b: &mut Builder<'_, '_>) -> Rewrite {
    let (ctx, source, result) = (b.ctx(), b.get(op).source(), b.type_of(b.get(op).result()));
    require(b.defined_by::<EmptyRef<'_>>(source).is_some() && states_all(ctx, result, b.type_of(source)))?;
    let dynamic = result.dims(ctx)?.iter().enumerate().filter(|&(_, &dim)| dim == Dim::Dynamic);
    let sizes = dynamic.map(|(dim, _)| size_of(b, source, dim)?.as_value()).collect::<Option<_>>()?;
    b.replace_with(op, Empty { sizes, result });
    Some(Changed)
}

fn insert_through_cast(op: Id<Insert>, b: &mut Builder<'_, '_>) -> Rewrite {
    let source = uncast(b, b.get(op).destination())?;
    b.set(op, Insert::DESTINATION, source);
    let (result, ty) = (b.get(op).result(), b.type_of(source));
    retype(b, result, ty)
}
