//! Folders and canonical forms of ops on tensors.
//!
//! What is known goes into types: an op takes the most static type that it can, and a `tensor.cast` gives its users
//! the old one, until they look through it.

mod casts;
mod elements;
mod reshapes;
mod sizes;
mod slices;

pub(crate) use casts::look_through_casts;
use casts::retype;
pub use casts::{cast_to, uncast};
use opweave::prelude::*;
pub use sizes::size_of;

use crate::shapes::is_static;

/// The constant of the type `ty` whose elements are all `element`.
fn splat(ctx: &Context, ty: Type, element: Attr) -> Option<Folded> {
    require(is_static(ctx, ty) && !ty.dims(ctx)?.contains(&Dim::Fixed(0)))?;
    Some(ctx.attr(DenseElements::from_attrs(ctx, ty, [element])?).into())
}

/// The element of a constant whose elements are all the same.
fn splat_element(ir: &Ir<'_>, value: Value) -> Option<Attr> {
    ir.constant_of(value)?
        .get::<DenseElements>(ir.ctx())
        .filter(|dense| dense.is_splat())?
        .element(ir.ctx(), 0)
}

/// The result of an op that only moves the elements of its first operand, if those are all the same constant.
fn moved_splat(op: OpRef<'_>) -> Option<Folded> {
    splat(op.ctx(), op.type_of(op.results().at(0)), splat_element(op.ir(), op.operands().at(0))?)
}

/// The result of an op that keeps the elements of its first operand in their order, if that is a constant.
fn reshaped_constant(op: OpRef<'_>) -> Option<Folded> {
    let (ctx, ty) = (op.ctx(), op.type_of(op.results().at(0)));
    let dense =
        op.constant_of(op.operands().at(0))?.get::<DenseElements>(ctx).filter(|_| is_static(ctx, ty))?;
    Some(ctx.attr(DenseElements::from_bytes(ctx, ty, dense.bytes().to_vec())?).into())
}
