//! The same elements in the same order, in another shape.

use opweave::prelude::*;
use opweave::types::DYNAMIC;
use opweave_standard::shapes::{Reassociation, check_groups, fits};

use crate::shapes::{RankedTensor, dims_of, is_static, keeps_elements};

constraint! {
    Sizes: Type = "a tensor of rank 1 of signless integers or indices", |ctx, ty| {
        ty.is::<TensorType>(ctx) && matches!(ty.dims(ctx), Some([_])) && SignlessIntOrIndex.accepts(ctx, ty.element(ctx))
    };
}

/// Merges neighbouring dimensions.
///
/// ```mlir
/// %0 = tensor.empty() : tensor<2x3x4xf32>
/// %collapsed = tensor.collapse_shape %0 [[0, 1], [2]] : tensor<2x3x4xf32> into tensor<6x4xf32>
/// ```
#[derive(Op)]
#[op(
    name = "tensor.collapse_shape",
    traits(pure, speculatable),
    checks(keeps_elements),
    verify,
    format = "$source $reassociation attr-dict `:` type($source) `into` type($result)"
)]
pub struct CollapseShape {
    /// The tensor.
    #[operand(RankedTensor)]
    pub source: Value,
    /// The dimensions that make each of the result.
    #[attr]
    pub reassociation: Reassociation,
    /// The tensor of lower rank.
    #[result(RankedTensor, name = "collapsed")]
    pub result: Type,
}

impl Verify for CollapseShapeRef<'_> {
    fn verify(self) -> VerifyResult {
        let [source, result] = [self.source(), self.result()].map(|value| dims_of(self.ir(), value));
        fits(*self, self.reassociation().iter().all(|group| !group.is_empty()), "no group may be empty")?;
        check_groups(*self, self.reassociation(), result, source)
    }
}

/// Splits dimensions.
///
/// ```mlir
/// func.func @f(%t: tensor<?xf32>, %n: index) {
///   %expanded = tensor.expand_shape %t [[0, 1]] output_shape [%n, 4] : tensor<?xf32> into tensor<?x4xf32>
///   return
/// }
/// ```
#[derive(Op)]
#[op(
    name = "tensor.expand_shape",
    traits(pure),
    checks(keeps_elements),
    verify,
    format = "$source $reassociation `output_shape` $output_shape attr-dict `:` type($source) `into` type($result)"
)]
pub struct ExpandShape {
    /// The tensor.
    #[operand(RankedTensor)]
    pub source: Value,
    /// The dimensions that each of the source becomes.
    #[attr]
    pub reassociation: Reassociation,
    /// The size of each of those.
    #[operand(Index)]
    pub output_shape: Vec<Mixed>,
    /// The tensor of higher rank.
    #[result(RankedTensor, name = "expanded")]
    pub result: Type,
}

impl Verify for ExpandShapeRef<'_> {
    fn verify(self) -> VerifyResult {
        let [source, result] = [self.source(), self.result()].map(|value| dims_of(self.ir(), value));
        let sizes = self.output_shape().statics();
        let agree =
            |(dim, &size): (&Dim, &i64)| size == DYNAMIC || size >= 0 && dim.is_compatible(Dim::Fixed(size));
        let is_stated = sizes.len() == result.len() && result.iter().zip(sizes).all(agree);
        fits(*self, is_stated, "`output_shape` gives another shape")?;
        check_groups(*self, self.reassociation(), source, result)
    }
}

/// Gives a tensor the shape that another tensor holds.
///
/// ```mlir
/// func.func @f(%t: tensor<6xf32>, %shape: tensor<2xindex>) {
///   %reshape = tensor.reshape %t(%shape) : (tensor<6xf32>, tensor<2xindex>) -> tensor<?x?xf32>
///   return
/// }
/// ```
#[derive(Op)]
#[op(
    name = "tensor.reshape",
    traits(pure),
    checks(keeps_elements),
    verify,
    format = "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)"
)]
pub struct Reshape {
    /// The tensor.
    #[operand(AnyTensor)]
    pub source: Value,
    /// The size of each dimension.
    #[operand(Sizes)]
    pub shape: Value,
    /// It has a rank only if the length of the shape is static.
    #[result(AnyTensor, name = "reshape")]
    pub result: Type,
}

impl Verify for ReshapeRef<'_> {
    fn verify(self) -> VerifyResult {
        let (ctx, [source, result]) =
            (self.ctx(), [self.source(), self.result()].map(|value| self.type_of(value)));
        let Some(dims) = result.dims(ctx) else { return Ok(()) };
        let count = |ty: Type| ty.dims(ctx).filter(|_| is_static(ctx, ty)).map(Dim::product);
        fits(
            *self,
            count(source).zip(count(result)).is_none_or(|(a, b)| a == b),
            "the numbers of elements differ",
        )?;
        let has_rank = dims_of(self.ir(), self.shape()) == [Dim::Fixed(dims.len() as i64)];
        fits(*self, has_rank, "the shape must have its rank as a static length")
    }
}
