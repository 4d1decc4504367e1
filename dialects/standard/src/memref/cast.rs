//! The same elements under another type.

use opweave::prelude::*;

use super::rules::{fits, same_element, same_space, source_and_result};
use crate::interfaces::ViewLike;
use crate::rules::same_shape;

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
    checks(same_shape, same_element, same_space),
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

impl Verify for CastRef<'_> {
    fn verify(self) -> VerifyResult {
        let [source, result] = source_and_result(*self);
        fits(*self, source.dims.is_some() || result.dims.is_some(), "one of them needs a rank")?;
        fits(*self, layouts_are_compatible(self.ctx(), source, result), "the layouts cannot be the same")
    }
}

#[op_interface]
impl<'ir> ViewLike<'ir> for CastRef<'ir> {}

/// Whether two memrefs of compatible shapes could have one layout at run time.
pub(super) fn layouts_are_compatible(ctx: &Context, a: &MemRefType, b: &MemRefType) -> bool {
    if a.layout == b.layout || a.dims.is_none() || b.dims.is_none() {
        return true;
    }
    let Some((first, second)) = a.strides(ctx).zip(b.strides(ctx)) else {
        return [a.layout, b.layout]
            .iter()
            .flatten()
            .any(|layout| layout.is::<opweave::attrs::OpaqueAttr>(ctx));
    };
    // The stride of a dimension of size one is never used.
    let is_unit = |dim: usize| [a, b].iter().any(|memref| memref.shape()[dim] == Dim::Fixed(1));
    let mut strides = first.strides.iter().zip(&second.strides).enumerate();
    first.offset.is_compatible(second.offset)
        && strides.all(|(dim, (a, &b))| a.is_compatible(b) || is_unit(dim))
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
