//! The same elements under another type.

use opweave::prelude::*;

use super::rules::{fits, same_element, source_and_result, unfit};
use crate::interfaces::ViewLike;

/// Makes a type say more or less about the rank, sizes, strides and offset, which stay as they are.
///
/// ```mlir
/// %alloc = memref.alloc() : memref<4xf32>
/// %cast = memref.cast %alloc : memref<4xf32> to memref<?xf32>
/// ```
#[derive(Op)]
#[op(
    name = "memref.cast",
    traits(pure),
    verify,
    format = "$source attr-dict `:` type($source) `to` type($result)"
)]
pub struct Cast {
    /// The memref.
    #[operand(AnyMemRef)]
    pub source: Value,
    /// The same memref.
    #[result(AnyMemRef, name = "cast")]
    pub result: Type,
}

impl Cast {
    /// Whether a memref of one type may be cast to another.
    pub fn is_valid(ctx: &Context, from: Type, to: Type) -> bool {
        obstacle(ctx, from, to).is_none()
    }
}

impl Verify for CastRef<'_> {
    fn verify(self) -> VerifyResult {
        let why = obstacle(self.ctx(), self.type_of(self.source()), self.type_of(self.result()));
        why.map_or(Ok(()), |why| Err(unfit(*self, why)))
    }
}

fn obstacle(ctx: &Context, from: Type, to: Type) -> Option<&'static str> {
    let Some((a, b)) = from.get::<MemRefType>(ctx).zip(to.get::<MemRefType>(ctx)) else {
        return Some("both must be memrefs");
    };
    Some(match () {
        _ if !from.has_compatible_shape(ctx, to) => "the shapes cannot be the same",
        _ if a.element != b.element => "the element types differ",
        _ if a.memory_space != b.memory_space => "the memory spaces differ",
        _ if a.dims.is_none() && b.dims.is_none() => "one of them needs a rank",
        _ if !layouts_are_compatible(ctx, a, b) => "the layouts cannot be the same",
        _ => return None,
    })
}

#[op_interface]
impl<'ir> ViewLike<'ir> for CastRef<'ir> {}

/// Whether two memrefs of compatible shapes could have one layout at run time.
fn layouts_are_compatible(ctx: &Context, a: &MemRefType, b: &MemRefType) -> bool {
    if a.layout == b.layout || a.dims.is_none() || b.dims.is_none() {
        return true;
    }
    let Some((first, second)) = a.strides(ctx).zip(b.strides(ctx)) else {
        return [a.layout, b.layout]
            .iter()
            .flatten()
            .any(|layout| layout.is::<opweave::attrs::OpaqueAttr>(ctx));
    };
    let mut strides = first.strides.into_iter().zip(second.strides);
    first.offset.is_compatible(second.offset) && strides.all(|(a, b)| a.is_compatible(b))
}

/// The same memory, as seen from another memory space.
///
/// ```mlir
/// %alloc = memref.alloc() : memref<4xf32, 1>
/// %memspacecast = memref.memory_space_cast %alloc : memref<4xf32, 1> to memref<4xf32>
/// ```
#[derive(Op)]
#[op(
    name = "memref.memory_space_cast",
    traits(pure),
    checks(same_element),
    verify,
    format = "$source attr-dict `:` type($source) `to` type($result)"
)]
pub struct MemorySpaceCast {
    /// The memref.
    #[operand(AnyMemRef)]
    pub source: Value,
    /// Of its shape and layout.
    #[result(AnyMemRef, name = "memspacecast")]
    pub result: Type,
}

impl Verify for MemorySpaceCastRef<'_> {
    fn verify(self) -> VerifyResult {
        let [source, result] = source_and_result(*self);
        fits(
            *self,
            source.dims == result.dims && source.layout == result.layout,
            "only the memory space may differ",
        )
    }
}

#[op_interface]
impl<'ir> ViewLike<'ir> for MemorySpaceCastRef<'ir> {}
