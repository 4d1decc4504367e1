//! Folders and canonical forms of ops on memrefs.
//!
//! What is known goes into types: an op takes the most static type that it can, and a `memref.cast` gives its users
//! the old one, until they look through it.

mod memory;
mod queries;
mod reshapes;
mod views;

pub use memory::ranked_source;
use opweave::prelude::*;
use opweave::types::Extent;
pub use queries::size_of;

use super::{Cast, CastRef};
use crate::shapes::with_constants;

/// The memref that `value` is a cast of, if the type of that states all that the type of `value` does.
pub fn uncast(ir: &Ir<'_>, value: Value) -> Option<Value> {
    let (ctx, source) = (ir.ctx(), ir.defined_by::<CastRef<'_>>(value)?.source());
    let (from, to) = (numbers(ctx, ir.type_of(source))?, numbers(ctx, ir.type_of(value))?);
    from.iter().zip(to).all(|(&from, to)| from == to || to == Extent::DYNAMIC).then_some(source)
}

/// The offset, the sizes and the strides that a type states.
fn numbers(ctx: &Context, ty: Type) -> Option<Vec<Extent>> {
    let memref = ty.get::<MemRefType>(ctx)?;
    let layout = memref.strides(ctx)?;
    Some(
        [layout.offset]
            .into_iter()
            .chain(memref.shape().iter().map(|&dim| dim.into()))
            .chain(layout.strides)
            .collect(),
    )
}

/// Gives the result of `op` another type. Its users get a cast to the old one.
fn retype(ir: &mut Ir<'_>, op: impl Into<Op>, ty: Type) -> Rewrite {
    let op = op.into();
    let source = ir.op(op).results().at(0);
    let result = ir.type_of(source);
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

/// Replaces a view by a memref that it equals.
fn replace_by(b: &mut Builder<'_, '_>, op: impl Into<Op>, source: Value) -> Rewrite {
    let op = op.into();
    let result = b.type_of(b.op(op).results().at(0));
    require(Cast::is_valid(b.ctx(), b.type_of(source), result))?;
    b.replace_with(op, Cast { source, result });
    Some(Changed)
}
