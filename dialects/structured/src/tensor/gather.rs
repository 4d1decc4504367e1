//! Reading and replacing the parts of a tensor that a tensor of indices names.

use opweave::prelude::*;

use crate::shapes::{RankedTensor, dims_of, with_dims};

constraint! {
    Positions: Type = "a ranked tensor of signless integers or indices", |ctx, ty| {
        RankedTensor.accepts(ctx, ty) && SignlessIntOrIndex.accepts(ctx, ty.element(ctx))
    };
}

/// The parts of a tensor at some positions.
///
/// ```mlir
/// func.func @f(%t: tensor<8x4xf32>, %rows: tensor<3x1xindex>) {
///   %gather = tensor.gather %t[%rows] gather_dims([0]) : (tensor<8x4xf32>, tensor<3x1xindex>) -> tensor<3x4xf32>
///   return
/// }
/// ```
#[derive(Op)]
#[op(
    name = "tensor.gather",
    traits(pure),
    verify,
    format = "$source `[` $indices `]` `gather_dims` `(` $gather_dims `)` (`unique` $unique^)? attr-dict
              `:` functional-type(operands, results)"
)]
pub struct Gather {
    /// The tensor.
    #[operand(RankedTensor)]
    pub source: Value,
    /// The positions. The last dimension holds an index for each of `gather_dims`.
    #[operand(Positions)]
    pub indices: Value,
    /// The dimensions in which one index is taken, in order. The others are taken whole.
    #[attr]
    pub gather_dims: Vec<i64>,
    /// Whether no position is known to come twice.
    #[attr(unit)]
    pub unique: bool,
    /// A part for each position. The dimensions of `gather_dims` have the size one, or are all left out.
    #[result(RankedTensor, name = "gather")]
    pub result: Type,
}

impl Verify for GatherRef<'_> {
    fn verify(self) -> VerifyResult {
        check_parts(*self, self.source(), self.indices(), self.gather_dims(), self.result())
    }
}

/// A tensor with the parts at some positions replaced.
///
/// ```mlir
/// func.func @f(%new: tensor<3x4xf32>, %t: tensor<8x4xf32>, %rows: tensor<3x1xindex>) {
///   %scatter = tensor.scatter %new into %t[%rows] scatter_dims([0]) unique
///       : (tensor<3x4xf32>, tensor<8x4xf32>, tensor<3x1xindex>) -> tensor<8x4xf32>
///   return
/// }
/// ```
#[derive(Op)]
#[op(
    name = "tensor.scatter",
    traits(pure),
    verify,
    format = "$source `into` $destination `[` $indices `]` `scatter_dims` `(` $scatter_dims `)` (`unique` $unique^)?
              attr-dict `:` functional-type(operands, results)"
)]
pub struct Scatter {
    /// A part for each position, as `tensor.gather` gives them.
    #[operand(RankedTensor)]
    pub source: Value,
    /// The tensor.
    #[operand(RankedTensor)]
    pub destination: Value,
    /// The positions. The last dimension holds an index for each of `scatter_dims`.
    #[operand(Positions)]
    pub indices: Value,
    /// The dimensions in which one index is replaced, in order.
    #[attr]
    pub scatter_dims: Vec<i64>,
    /// That no position comes twice. It must be set.
    #[attr(unit)]
    pub unique: bool,
    /// The changed tensor.
    #[result(same_as = destination, name = "scatter")]
    pub result: Inferred,
}

impl Verify for ScatterRef<'_> {
    fn verify(self) -> VerifyResult {
        ensure!(self, self.unique(), "needs `unique`, since nothing says which of two parts would stay");
        check_parts(*self, self.destination(), self.indices(), self.scatter_dims(), self.source())
    }
}

fn check_parts(op: OpRef<'_>, whole: Value, indices: Value, chosen: &[i64], parts: Value) -> VerifyResult {
    let dims = dims_of(op.ir(), whole);
    let is_inside = |dim: &i64| (0..dims.len() as i64).contains(dim);
    let is_ordered = !chosen.is_empty() && chosen.is_sorted_by(|a, b| a < b) && chosen.iter().all(is_inside);
    ensure!(
        op,
        is_ordered,
        "needs at least one dimension to index, each below the rank and after the one before"
    );
    let outer = dims_of(op.ir(), indices).strip_suffix(&[Dim::Fixed(chosen.len() as i64)]);
    let outer = outer
        .ok_or_else(|| op.error(format_args!("needs indices whose last dimension is {}", chosen.len())))?;
    let [kept, dropped] = [Some(Dim::Fixed(1)), None].map(|unit| {
        let inner =
            dims.iter().zip(0..).filter_map(|(&dim, at)| if chosen.contains(&at) { unit } else { Some(dim) });
        with_dims(op.ctx(), op.type_of(whole), outer.iter().copied().chain(inner))
    });
    let found = op.type_of(parts);
    let [first, second, shown] = [kept, dropped, found].map(|ty| op.show(ty));
    ensure!(op, found == kept || found == dropped, "needs parts of `{first}` or `{second}`, not `{shown}`");
    Ok(())
}
