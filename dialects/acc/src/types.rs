//! The dialect's types, and the types that its data clauses take.

use opweave::prelude::*;
use opweave::types::OpaqueType;

/// A section of one dimension of an array.
#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "acc.data_bounds_ty")]
pub struct BoundsType;

/// Links an `acc.declare_enter` to its `acc.declare_exit`.
#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "acc.declare_token")]
pub struct DeclareTokenType;

/// A type that holds the address of a variable.
#[type_interface]
pub trait PointerLike {
    /// The type of the variable, or of its elements, if the pointer says.
    fn pointee(&self) -> Option<Type>;
}

/// A type that describes a variable well enough to copy it, such as an array descriptor. It needs no recipe to be
/// made private.
#[type_interface]
pub trait Mappable {}

#[type_interface]
impl PointerLike for MemRefType {
    fn pointee(&self) -> Option<Type> {
        Some(self.element)
    }
}

#[inline]
pub(crate) fn as_pointer(ctx: &Context, ty: Type) -> Option<&dyn PointerLike> {
    // Nearly every pointer is a memref, which spares the look-up.
    match ty.get::<MemRefType>(ctx) {
        Some(memref) => Some(memref),
        None => ty.cast(ctx),
    }
}

pub(crate) fn pointee(ctx: &Context, ty: Type) -> Option<Type> {
    as_pointer(ctx, ty)?.pointee()
}

pub(crate) fn may_be_mappable(ctx: &Context, ty: Type) -> bool {
    ty.is::<OpaqueType>(ctx) || ty.cast::<dyn Mappable>(ctx).is_some()
}

constraint! {
    /// What is [`PointerLike`], or is unregistered and so may be.
    pub Pointer: Type = "pointer-like", |ctx, ty| as_pointer(ctx, ty).is_some() || ty.is::<OpaqueType>(ctx);
    /// What is [`PointerLike`] or [`Mappable`], or is unregistered and so may be.
    pub Variable: Type = "pointer-like or mappable", |ctx, ty| as_pointer(ctx, ty).is_some() || may_be_mappable(ctx, ty);
}

constraint! {
    /// [`BoundsType`]
    pub DataBounds = "`!acc.data_bounds_ty`", only |ctx| ctx.ty(BoundsType);
    /// [`DeclareTokenType`]
    pub DeclareToken = "`!acc.declare_token`", only |ctx| ctx.ty(DeclareTokenType);
}
