//! What a memref says about itself, and what may be assumed of it.

use opweave::prelude::*;

use super::rules::{Strided, rank};
use crate::interfaces::ViewLike;

constraint! {
    HasDims: Type = "a memref of a rank other than zero", |ctx, ty| ty.is::<MemRefType>(ctx) && rank(ctx, ty) != Some(0);
}

/// The size of a dimension.
///
/// ```mlir
/// func.func @f(%m: memref<?x4xf32>, %i: index) -> index {
///   %dim = memref.dim %m, %i : memref<?x4xf32>
///   return %dim : index
/// }
/// ```
#[derive(Op)]
#[op(name = "memref.dim", traits(pure), format = "attr-dict $source `,` $index `:` type($source)")]
pub struct DimOp {
    /// The memref.
    #[operand(HasDims)]
    pub source: Value,
    /// Which dimension. It must be below the rank.
    #[operand(Index)]
    pub index: Value,
    /// The size.
    #[result(Index, name = "dim")]
    pub result: Inferred,
}

/// The number of dimensions.
///
/// ```mlir
/// func.func @f(%m: memref<*xf32>) -> index {
///   %0 = memref.rank %m : memref<*xf32>
///   return %0 : index
/// }
/// ```
#[derive(Op)]
#[op(name = "memref.rank", traits(pure, speculatable), format = "$memref attr-dict `:` type($memref)")]
pub struct Rank {
    /// The memref.
    #[operand(AnyMemRef)]
    pub memref: Value,
    /// The number.
    #[result(Index)]
    pub result: Inferred,
}

/// The address from which the offset of a memref counts.
///
/// ```mlir
/// %alloc = memref.alloc() : memref<4xf32>
/// %intptr = memref.extract_aligned_pointer_as_index %alloc : memref<4xf32> -> index
/// ```
#[derive(Op)]
#[op(
    name = "memref.extract_aligned_pointer_as_index",
    traits(pure, speculatable),
    format = "$source `:` type($source) `->` type($result) attr-dict"
)]
pub struct ExtractAlignedPointer {
    /// The memref.
    #[operand(AnyMemRef)]
    pub source: Value,
    /// The address.
    #[result(Index, name = "intptr")]
    pub result: Inferred,
}

/// Takes a memref apart, into what `memref.reinterpret_cast` would make it from.
///
/// ```mlir
/// %alloc = memref.alloc() : memref<4xf32>
/// %base_buffer, %offset, %sizes, %strides = memref.extract_strided_metadata %alloc
///     : memref<4xf32> -> memref<f32>, index, index, index
/// ```
#[derive(Op)]
#[op(
    name = "memref.extract_strided_metadata",
    traits(pure, speculatable, same_size_results),
    format = "$source `:` type($source) `->` type(results) attr-dict"
)]
pub struct ExtractStridedMetadata {
    /// The memref.
    #[operand(Strided)]
    pub source: Value,
    /// Its memory, as a memref of rank zero.
    #[result(from(source, base_of), name = "base_buffer")]
    pub base: Inferred,
    /// The position of its first element.
    #[result(Index, name = "offset")]
    pub offset: Inferred,
    /// The size of each dimension.
    #[result(from(source, index_per_dim), name = "sizes")]
    pub sizes: Vec<Type>,
    /// The stride of each dimension.
    #[result(from(source, index_per_dim), name = "strides")]
    pub strides: Vec<Type>,
}

fn base_of(ctx: &Context, source: Type) -> Option<Type> {
    let &MemRefType { element, memory_space, .. } = source.get(ctx)?;
    Some(ctx.ty(MemRefType { dims: Some(Default::default()), element, layout: None, memory_space }))
}

fn index_per_dim(ctx: &Context, source: Type) -> Option<Vec<Type>> {
    Some(vec![Type::INDEX; rank(ctx, source)?])
}

#[op_interface]
impl<'ir> ViewLike<'ir> for ExtractStridedMetadataRef<'ir> {}

/// The same memref, with the promise that its address is a multiple of a power of two.
///
/// ```mlir
/// %alloc = memref.alloc() : memref<4xf32>
/// %assume_align = memref.assume_alignment %alloc, 16 : memref<4xf32>
/// ```
#[derive(Op)]
#[op(
    name = "memref.assume_alignment",
    traits(pure),
    format = "$memref `,` $alignment attr-dict `:` type($memref)"
)]
pub struct AssumeAlignment {
    /// The memref.
    #[operand(RankedMemRef)]
    pub memref: Value,
    /// In bytes.
    #[attr(PowerOfTwo)]
    pub alignment: i32,
    /// The memref of which that is known.
    #[result(same_as = memref, name = "assume_align")]
    pub result: Inferred,
}

#[op_interface]
impl<'ir> ViewLike<'ir> for AssumeAlignmentRef<'ir> {}

/// The same memrefs, with the promise that no two overlap.
///
/// ```mlir
/// func.func @f(%a: memref<4xf32>, %b: memref<?xi8>) {
///   %0:2 = memref.distinct_objects %a, %b : memref<4xf32>, memref<?xi8>
///   return
/// }
/// ```
#[derive(Op)]
#[op(name = "memref.distinct_objects", traits(pure), format = "$memrefs attr-dict `:` type($memrefs)")]
pub struct DistinctObjects {
    /// The memrefs.
    #[operand(RankedMemRef, min = 1)]
    pub memrefs: Vec<Value>,
    /// The memrefs of which that is known.
    #[result(same_as = memrefs)]
    pub results: Vec<Type>,
}
