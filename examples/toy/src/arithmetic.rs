//! The ops that compute values.

use opweave::prelude::*;

use crate::{AnyTile, Clamp, Tile};

/// A count, such as a number of threads.
///
/// ```mlir
/// %four = toy.count 4
/// ```
#[derive(Op)]
#[op(name = "toy.count", traits(pure), format = "$value attr-dict")]
pub struct Count {
    /// The number.
    #[attr(NonNegative)]
    pub value: i64,
    /// The same, as a value.
    #[result(Index, default)]
    pub result: Inferred,
}

/// A tile with one number in every place.
///
/// ```mlir
/// %ones = toy.fill 1 : !toy.tile<2, 3>
/// ```
#[derive(Op)]
#[op(name = "toy.fill", traits(pure), format = "$value attr-dict `:` type($result)")]
pub struct Fill {
    /// The number.
    #[attr]
    pub value: i64,
    /// The tile.
    #[result(AnyTile)]
    pub result: Type,
}

/// Makes rows of a tile's columns.
///
/// ```mlir
/// %wide = toy.fill 1 : !toy.tile<2, 3>
/// %tall = toy.transpose %wide : !toy.tile<2, 3>
/// ```
#[derive(Op)]
#[op(name = "toy.transpose", traits(pure), format = "$input attr-dict `:` type($input)")]
pub struct Transpose {
    /// The tile to turn.
    #[operand(AnyTile)]
    pub input: Value,
    /// The turned tile.
    #[result(from(input, transposed))]
    pub result: Inferred,
}

fn transposed(ctx: &Context, ty: Type) -> Option<Type> {
    ty.get::<Tile>(ctx).map(|tile| ctx.ty(Tile { rows: tile.columns, columns: tile.rows }))
}

/// The matrix product.
///
/// ```mlir
/// %a = toy.fill 1 : !toy.tile<2, 3>
/// %b = toy.fill 2 : !toy.tile<3, 4>
/// %c = toy.matmul %a, %b : !toy.tile<2, 3>, !toy.tile<3, 4>
/// ```
#[derive(Op)]
#[op(name = "toy.matmul", traits(pure), format = "$lhs `,` $rhs attr-dict `:` type($lhs) `,` type($rhs)")]
pub struct MatMul {
    /// What gives the rows.
    #[operand(AnyTile)]
    pub lhs: Value,
    /// What gives the columns.
    #[operand(AnyTile)]
    pub rhs: Value,
    /// The product.
    #[result(infer = product_type)]
    pub result: Inferred,
}

fn product_type(op: MatMulRef<'_>) -> Result<Type, Diagnostic> {
    let [lhs, rhs] = [op.lhs(), op.rhs()].map(|value| op.type_of(value).get::<Tile>(op.ctx()));
    match lhs.zip(rhs).filter(|(lhs, rhs)| lhs.columns == rhs.rows) {
        Some((lhs, rhs)) => Ok(op.ctx().ty(Tile { rows: lhs.rows, columns: rhs.columns })),
        None => Err(op.error("needs two tiles, with as many columns on the left as rows on the right")),
    }
}

/// Adds some tiles and subtracts others. Three fields vary in length, so the op has segments.
///
/// ```mlir
/// %a = toy.fill 1 : !toy.tile<2, 2>
/// %b = toy.sum(%a, %a) minus(%a) onto(%a) clamp<max = 255> : !toy.tile<2, 2>
/// ```
#[derive(Op)]
#[op(
    name = "toy.sum",
    traits(pure),
    format = "`(` $added `)`
              oilist(`minus` `(` $subtracted `)` | `onto` `(` $initial `)` | `clamp` `` $clamp)
              attr-dict `:` type($result)"
)]
pub struct Sum {
    /// The tiles to add.
    #[operand(same_as = result, min = 1)]
    pub added: Vec<Value>,
    /// The tiles to subtract.
    #[operand(same_as = result, default)]
    pub subtracted: Vec<Value>,
    /// What to start from, if not zero.
    #[operand(same_as = result, default)]
    pub initial: Option<Value>,
    /// The range of the result's elements.
    #[attr(default)]
    pub clamp: Option<Clamp>,
    /// The sum.
    #[result(AnyTile)]
    pub result: Type,
}
