//! The same elements, or the same bits, under another type.

use opweave::prelude::*;
use opweave_standard::shapes::fits;

use crate::shapes::keeps_elements;

constraint! {
    OfNumbers: Type = "a tensor of integers or floats", |ctx, ty| {
        ty.is::<TensorType>(ctx) && AnyOf(Integer, Float).accepts(ctx, ty.element(ctx))
    };
}

/// Makes a type say more or less about the rank and the sizes, which stay as they are.
///
/// ```mlir
/// %0 = tensor.empty() : tensor<4xf32>
/// %cast = tensor.cast %0 : tensor<4xf32> to tensor<?xf32>
/// ```
#[derive(Op)]
#[op(
    name = "tensor.cast",
    traits(pure),
    checks(keeps_elements, keeps_shape),
    format = "$source attr-dict `:` type($source) `to` type($result)"
)]
pub struct Cast {
    /// The tensor.
    #[operand(AnyTensor)]
    pub source: Value,
    /// The same tensor.
    #[result(AnyTensor, name = "cast")]
    pub result: Type,
}

/// Reads the bits of each element as another type of the same width.
///
/// ```mlir
/// %0 = tensor.empty() : tensor<4xf32>
/// %1 = tensor.bitcast %0 : tensor<4xf32> to tensor<4xui32>
/// ```
#[derive(Op)]
#[op(
    name = "tensor.bitcast",
    traits(pure),
    checks(keeps_width, keeps_shape),
    format = "$source attr-dict `:` type($source) `to` type($result)"
)]
pub struct Bitcast {
    /// The tensor.
    #[operand(OfNumbers)]
    pub source: Value,
    /// Its bits.
    #[result(OfNumbers)]
    pub result: Type,
}

fn source_and_result(op: OpRef<'_>) -> [Type; 2] {
    [op.operands().at(0), op.results().at(0)].map(|value| op.type_of(value))
}

fn keeps_shape(op: OpRef<'_>) -> VerifyResult {
    let [source, result] = source_and_result(op);
    fits(op, source.has_compatible_shape(op.ctx(), result), "the shapes cannot be the same")
}

fn keeps_width(op: OpRef<'_>) -> VerifyResult {
    let [source, result] = source_and_result(op).map(|ty| ty.element(op.ctx()).bit_width());
    fits(op, source == result, "the elements differ in width")
}
