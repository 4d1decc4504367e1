//! Constraints and rules that several ops on memrefs share.

use opweave::attrs::OpaqueAttr;
use opweave::prelude::*;

pub(super) use crate::shapes::{check_indices, check_sizes, fits, unfit};

constraint! {
    pub(super) Strided: Type = "a ranked memref with strides", |ctx, ty| {
        let may_have_strides = |memref: &MemRefType| match memref.layout {
            None => memref.dims.is_some(),
            Some(layout) => layout.is::<OpaqueAttr>(ctx) || memref.strides(ctx).is_some(),
        };
        ty.get(ctx).is_some_and(may_have_strides)
    };
    pub(super) Contiguous: Type = "a memref with the default layout", |ctx, ty| {
        ty.get::<MemRefType>(ctx).is_some_and(|memref| memref.has_identity_layout(ctx))
    };
    pub(super) Row: Type = "a memref of rank 1 with the default layout", |ctx, ty| {
        rank(ctx, ty) == Some(1) && Contiguous.accepts(ctx, ty)
    };
    pub(super) StaticMemRef: Type = "a memref of static shape", |ctx, ty| ty.get(ctx).is_some_and(is_static);
}

/// The rank of a ranked memref.
pub(super) fn rank(ctx: &Context, ty: Type) -> Option<usize> {
    Some(ty.get::<MemRefType>(ctx)?.dims.as_ref()?.len())
}

pub(super) fn is_static(memref: &MemRefType) -> bool {
    memref.dims.as_ref().is_some_and(|dims| !dims.contains(&Dim::Dynamic))
}

/// The types of the first operand and of the result, for an op that makes one memref from another.
pub(super) fn source_and_result(op: OpRef<'_>) -> [&MemRefType; 2] {
    [op.operands().at(0), op.results().at(0)].map(|value| op.type_as(value))
}

pub(super) fn same_element(op: OpRef<'_>) -> VerifyResult {
    let [source, result] = source_and_result(op);
    fits(op, source.element == result.element, "the element types differ")
}

pub(super) fn same_space(op: OpRef<'_>) -> VerifyResult {
    let [source, result] = source_and_result(op);
    fits(op, source.memory_space == result.memory_space, "the memory spaces differ")
}
