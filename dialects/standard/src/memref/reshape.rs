//! The same elements in the same order, in another shape.

use std::ops::Range;

use opweave::prelude::*;
use opweave::types::{Extent, Strides};

use super::rules::{Contiguous, Strided, fits, rank, same_element, same_space, source_and_result, unfit};
use crate::interfaces::ViewLike;
use crate::shapes::{Reassociation, check_groups, groups};

/// Merges neighbouring dimensions.
///
/// ```mlir
/// %alloc = memref.alloc() : memref<2x3x4xf32>
/// %collapse_shape = memref.collapse_shape %alloc [[0, 1], [2]] : memref<2x3x4xf32> into memref<6x4xf32>
/// ```
#[derive(Op)]
#[op(
    name = "memref.collapse_shape",
    traits(pure, speculatable),
    checks(same_space, same_element),
    verify,
    format = "$source $reassociation attr-dict `:` type($source) `into` type($result)"
)]
pub struct CollapseShape {
    /// The memref. There are no gaps between the dimensions that are merged.
    #[operand(Strided)]
    pub source: Value,
    /// The dimensions that make each of the result.
    #[attr]
    pub reassociation: Reassociation,
    /// The view.
    #[result(Strided, name = "collapse_shape")]
    pub result: Type,
}

impl Verify for CollapseShapeRef<'_> {
    fn verify(self) -> VerifyResult {
        let [source, result] = source_and_result(*self);
        check_groups(*self, self.reassociation(), result.shape(), source.shape())?;
        check_layout(*self, |layout| collapsed_layout(layout, source.shape(), groups(self.reassociation())))
    }
}

#[op_interface]
impl<'ir> ViewLike<'ir> for CollapseShapeRef<'ir> {}

/// Splits dimensions.
///
/// ```mlir
/// func.func @f(%m: memref<?xf32>, %n: index) {
///   %expand_shape = memref.expand_shape %m [[0, 1]] output_shape [%n, 4] : memref<?xf32> into memref<?x4xf32>
///   return
/// }
/// ```
#[derive(Op)]
#[op(
    name = "memref.expand_shape",
    traits(pure, speculatable),
    checks(same_space, same_element),
    verify,
    format = "$source $reassociation `output_shape` $output_shape attr-dict `:` type($source) `into` type($result)"
)]
pub struct ExpandShape {
    /// The memref.
    #[operand(Strided)]
    pub source: Value,
    /// The dimensions that each of the source becomes.
    #[attr]
    pub reassociation: Reassociation,
    /// The size of each of those.
    #[operand(Index)]
    pub output_shape: Vec<Mixed>,
    /// The view.
    #[result(Strided, name = "expand_shape")]
    pub result: Type,
}

impl Verify for ExpandShapeRef<'_> {
    fn verify(self) -> VerifyResult {
        let ([source, result], sizes) = (source_and_result(*self), self.output_shape().statics());
        check_groups(*self, self.reassociation(), source.shape(), result.shape())?;
        check_layout(*self, |layout| {
            Some(expanded_layout(layout, result.shape(), groups(self.reassociation())))
        })?;
        let agree = |(dim, &size): (&Dim, &i64)| dim.fixed().is_none_or(|fixed| fixed == size);
        let is_stated = sizes.len() == result.shape().len() && result.shape().iter().zip(sizes).all(agree);
        fits(*self, is_stated, "`output_shape` gives another shape")
    }
}

#[op_interface]
impl<'ir> ViewLike<'ir> for ExpandShapeRef<'ir> {}

/// The default layout stays. From any other, `derive` gives that of the result.
fn check_layout(op: OpRef<'_>, derive: impl FnOnce(Strides) -> Option<Strides>) -> VerifyResult {
    let (ctx, [source, result]) = (op.ctx(), source_and_result(op));
    if source.has_identity_layout(ctx) {
        return fits(op, result.layout.is_none(), "the layout must stay the default one");
    }
    let Some(layout) = source.strides(ctx) else { return Ok(()) };
    let layout =
        derive(layout).ok_or_else(|| unfit(op, "there are gaps between the dimensions that it merges"))?;
    match layout.to_attr(ctx) {
        layout if result.layout == Some(layout) => Ok(()),
        layout => Err(unfit(op, format_args!("the layout must be `{}`", op.show(layout)))),
    }
}

pub(super) fn expanded_layout(
    from: Strides,
    dims: &[Dim],
    groups: impl Iterator<Item = Range<usize>>,
) -> Strides {
    let mut to = Strides { offset: from.offset, strides: dims.iter().map(|_| Extent(1)).collect() };
    for (group, mut stride) in groups.zip(from.strides) {
        for dim in group.rev() {
            to.strides[dim] = stride;
            stride = stride * dims[dim].into();
        }
    }
    to
}

/// `None` if the strides show that a group has gaps.
pub(super) fn collapsed_layout(
    from: Strides,
    dims: &[Dim],
    groups: impl Iterator<Item = Range<usize>>,
) -> Option<Strides> {
    let stride_of = |group: Range<usize>| {
        // The stride of a dimension of size one says nothing, and a dynamic dimension may be such a one.
        let inner = group.clone().rev().find(|&dim| dims[dim] != Dim::Fixed(1)).or(group.clone().next())?;
        let is_known = dims[inner] != Dim::Dynamic || inner == group.start;
        let stride = if is_known { from.strides[inner] } else { Extent::DYNAMIC };
        let mut expected = stride;
        let is_dense = (group.start + 1..group.end).rev().all(|dim| {
            expected = expected * dims[dim].into();
            dims[dim - 1] == Dim::Fixed(1) || expected.is_compatible(from.strides[dim - 1])
        });
        is_dense.then_some(stride)
    };
    Some(Strides { offset: from.offset, strides: groups.map(stride_of).collect::<Option<_>>()? })
}

constraint! {
    Sizes: Type = "a memref of rank 1 of signless integers or indices", |ctx, ty| {
        rank(ctx, ty) == Some(1) && MemRefOf(SignlessIntOrIndex).accepts(ctx, ty)
    };
}

/// Gives a memref the shape that another memref holds.
///
/// ```mlir
/// func.func @f(%m: memref<6xf32>, %shape: memref<2xindex>) {
///   %reshape = memref.reshape %m(%shape) : (memref<6xf32>, memref<2xindex>) -> memref<?x?xf32>
///   return
/// }
/// ```
#[derive(Op)]
#[op(
    name = "memref.reshape",
    checks(same_element),
    verify,
    format = "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)"
)]
pub struct Reshape {
    /// The memref.
    #[operand(Contiguous)]
    pub source: Value,
    /// The size of each dimension.
    #[operand(Sizes, effects(read))]
    pub shape: Value,
    /// The view. It has a rank only if the length of the shape is static.
    #[result(Contiguous, name = "reshape")]
    pub result: Type,
}

impl Verify for ReshapeRef<'_> {
    fn verify(self) -> VerifyResult {
        let Some(dims) = &self.type_as::<MemRefType>(self.result()).dims else { return Ok(()) };
        let length = self.type_as::<MemRefType>(self.shape()).shape()[0];
        fits(
            *self,
            length == Dim::Fixed(dims.len() as i64),
            "the shape must have its rank as a static length",
        )
    }
}

#[op_interface]
impl<'ir> ViewLike<'ir> for ReshapeRef<'ir> {}
