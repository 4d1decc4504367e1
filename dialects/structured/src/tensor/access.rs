//! Single elements of a tensor, and its sizes.

use opweave::interfaces::Speculation;
use opweave::prelude::*;
use opweave_standard::shapes::check_indices;

use crate::destination::destinations;
use crate::shapes::{RankedTensor, dims_of};

constraint! {
    HasDims: Type = "a tensor of a rank other than zero", |ctx, ty| ty.is::<TensorType>(ctx) && ty.dims(ctx) != Some(&[]);
}

/// The size of one dimension.
///
/// ```mlir
/// func.func @f(%t: tensor<?x4xf32>, %i: index) {
///   %dim = tensor.dim %t, %i : tensor<?x4xf32>
///   return
/// }
/// ```
#[derive(Op)]
#[op(name = "tensor.dim", traits(pure), format = "attr-dict $source `,` $index `:` type($source)")]
pub struct DimOp {
    /// The tensor.
    #[operand(HasDims)]
    pub source: Value,
    /// Which dimension. It must be below the rank.
    #[operand(Index)]
    pub index: Value,
    /// The size.
    #[result(Index, default, name = "dim")]
    pub result: Inferred,
}

#[op_interface]
impl<'ir> Speculation<'ir> for DimOpRef<'ir> {
    fn is_safe_anywhere(self) -> bool {
        self.int_of(self.index())
            .is_some_and(|dim| (0..dims_of(self.ir(), self.source()).len() as i64).contains(&dim))
    }
}

/// The number of dimensions.
///
/// ```mlir
/// func.func @f(%t: tensor<*xf32>) {
///   %rank = tensor.rank %t : tensor<*xf32>
///   return
/// }
/// ```
#[derive(Op)]
#[op(name = "tensor.rank", traits(pure, speculatable), format = "$tensor attr-dict `:` type($tensor)")]
pub struct Rank {
    /// The tensor.
    #[operand(AnyTensor)]
    pub tensor: Value,
    /// The number.
    #[result(Index, default, name = "rank")]
    pub result: Inferred,
}

/// One element.
///
/// ```mlir
/// func.func @f(%t: tensor<4x4xf32>, %i: index) {
///   %extracted = tensor.extract %t[%i, %i] : tensor<4x4xf32>
///   return
/// }
/// ```
#[derive(Op)]
#[op(
    name = "tensor.extract",
    traits(pure),
    verify,
    format = "$tensor `[` $indices `]` attr-dict `:` type($tensor)"
)]
pub struct Extract {
    /// The tensor.
    #[operand(RankedTensor)]
    pub tensor: Value,
    /// A position in each dimension, within its size.
    #[operand(Index)]
    pub indices: Vec<Value>,
    /// The element.
    #[result(from(tensor, element_of), name = "extracted")]
    pub result: Inferred,
}

impl Verify for ExtractRef<'_> {
    fn verify(self) -> VerifyResult {
        check_indices(*self, self.tensor(), self.indices())
    }
}

#[op_interface]
impl<'ir> Speculation<'ir> for ExtractRef<'ir> {
    fn is_safe_anywhere(self) -> bool {
        element_number(self.ir(), self.tensor(), self.indices()).is_some()
    }
}

/// The position of an element in row-major order, if the shape is static and the indices are constants inside it.
pub(super) fn element_number(ir: &Ir<'_>, tensor: Value, indices: Values<'_>) -> Option<u64> {
    dims_of(ir, tensor).iter().zip(indices).try_fold(0_u64, |outer, (dim, index)| {
        let (size, index) = (dim.fixed()?, ir.int_of(index)?);
        require((0..size).contains(&index))?;
        outer.checked_mul(size as u64)?.checked_add(index as u64)
    })
}

/// A tensor with one element replaced.
///
/// ```mlir
/// func.func @f(%x: f32, %t: tensor<4xf32>, %i: index) {
///   %inserted = tensor.insert %x into %t[%i] : tensor<4xf32>
///   return
/// }
/// ```
#[derive(Op)]
#[op(
    name = "tensor.insert",
    traits(pure),
    verify,
    format = "$scalar `into` $destination `[` $indices `]` attr-dict `:` type($destination)"
)]
pub struct Insert {
    /// The new element.
    #[operand(from(destination, element_of))]
    pub scalar: Value,
    /// The tensor.
    #[operand(RankedTensor)]
    pub destination: Value,
    /// A position in each dimension, within its size.
    #[operand(Index)]
    pub indices: Vec<Value>,
    /// The changed tensor.
    #[result(same_as = destination, name = "inserted")]
    pub result: Inferred,
}

impl Verify for InsertRef<'_> {
    fn verify(self) -> VerifyResult {
        check_indices(*self, self.destination(), self.indices())
    }
}

destinations!(InsertRef => Insert::DESTINATION;);
