//! Between a tensor and the same elements in tiles.

use opweave::prelude::*;
use opweave::rewrite::ValidityRule;
use opweave::types::DYNAMIC;

use crate::destination::destinations;
use crate::shapes::{RankedTensor, are_distinct_below, dims_of, expect_dims, expect_same_elements};

/// How a tensor is cut into tiles. The tiled tensor has its dimensions, counted in tiles, and then those of one tile.
#[derive(Group, Clone, Debug, PartialEq)]
pub struct Tiling {
    /// The order of the outer dimensions, unless it stays.
    #[attr(default = Vec::new())]
    pub outer_dims_perm: Option<Vec<i64>>,
    /// The dimension that each of a tile comes from.
    #[attr]
    pub inner_dims_pos: Vec<i64>,
    /// The size of each.
    #[operand(Index)]
    pub inner_tiles: Vec<Mixed>,
}

impl<'ir> TilingRef<'ir> {
    /// For each outer dimension of the tiled tensor, that of the plain one.
    pub fn outer_order(self, rank: usize) -> impl Iterator<Item = usize> + 'ir {
        let order = self.outer_dims_perm().unwrap_or_default();
        (0..rank).map(move |dim| order.get(dim).map_or(dim, |&source| source as usize))
    }

    /// The size of the tiles in one dimension of the plain tensor.
    pub fn tile_of(self, dim: usize) -> Option<Mixed> {
        self.inner_tiles().get(self.inner_dims_pos().iter().position(|&tiled| tiled == dim as i64)?)
    }

    fn check(self, op: OpRef<'_>, plain: Value, tiled: Value) -> VerifyResult {
        let (dims, tiles, order) =
            (dims_of(op.ir(), plain), self.inner_tiles(), self.outer_dims_perm().unwrap_or_default());
        let is_positive = tiles.statics().iter().all(|&size| size > 0 || size == DYNAMIC);
        ensure!(
            op,
            is_positive && tiles.values().iter().all(|size| op.int_of(size) != Some(0)),
            "needs tiles of sizes above zero"
        );
        ensure!(
            op,
            are_distinct_below(dims.len(), self.inner_dims_pos()),
            "needs distinct dimensions in `inner_dims_pos`"
        );
        let is_order = order.is_empty() || order.len() == dims.len() && are_distinct_below(dims.len(), order);
        ensure!(op, is_order, "needs `outer_dims_perm` to be a permutation of the dimensions");
        ensure!(op, tiles.len() == self.inner_dims_pos().len(), "needs a size for each tiled dimension");
        let count = |dim: usize| match (dims[dim].fixed(), self.tile_of(dim).map(Mixed::as_static)) {
            (_, None) => dims[dim],
            (Some(size), Some(Some(tile))) => {
                Dim::Fixed(size.unsigned_abs().div_ceil(tile.unsigned_abs()) as i64)
            }
            _ => Dim::Dynamic,
        };
        let expected: Vec<_> =
            self.outer_order(dims.len()).map(count).chain(tiles.iter().map(Mixed::dim)).collect();
        expect_dims(op, "the tiled tensor", tiled, &expected)?;
        let is_stated = dims_of(op.ir(), tiled)[dims.len()..] == expected[dims.len()..];
        ensure!(
            op,
            is_stated,
            "needs a static dimension for each tile size that is static, and only for those"
        );
        expect_same_elements(op, plain, tiled)
    }
}

/// Cuts a tensor into tiles.
///
/// ```mlir
/// func.func @f(%t: tensor<7x8xf32>, %empty: tensor<2x2x4x4xf32>, %zero: f32) {
///   %pack = linalg.pack %t padding_value(%zero : f32) inner_dims_pos = [0, 1] inner_tiles = [4, 4] into %empty
///       : tensor<7x8xf32> -> tensor<2x2x4x4xf32>
///   return
/// }
/// ```
#[derive(Op)]
#[op(
    name = "linalg.pack",
    traits(pure),
    verify,
    format = "$source (`padding_value` `(` $padding_value^ `:` type($padding_value) `)`)?
              (`outer_dims_perm` `=` $outer_dims_perm^)? `inner_dims_pos` `=` $inner_dims_pos `inner_tiles` `=` $inner_tiles
              `into` $destination attr-dict `:` type($source) `->` type($destination)"
)]
pub struct Pack {
    /// The plain tensor.
    #[operand(RankedTensor)]
    pub source: Value,
    /// What it fills.
    #[operand(RankedTensor)]
    pub destination: Value,
    /// What fills the rest of the last tiles. Without it, the tiles must fit exactly.
    #[operand(from(source, element_of))]
    pub padding_value: Option<Value>,
    /// The tiles.
    #[group]
    pub tiling: Tiling,
    /// The tiled tensor.
    #[result(same_as = destination, name = "pack")]
    pub result: Inferred,
}

impl PackRef<'_> {
    /// Whether the types show that tiles of these sizes leave a rest.
    fn leaves_rest(self, size_of: impl Fn(Mixed) -> Option<i64>) -> bool {
        let [plain, tiled] = [self.source(), self.destination()].map(|value| dims_of(self.ir(), value));
        self.tiling().outer_order(plain.len()).zip(tiled).any(|(dim, count)| {
            let divisor = self.tiling().tile_of(dim).and_then(|tile| size_of(tile).or(count.fixed()));
            plain[dim].fixed().zip(divisor).is_some_and(|(size, divisor)| size.checked_rem(divisor) > Some(0))
        })
    }
}

impl Verify for PackRef<'_> {
    fn verify(self) -> VerifyResult {
        self.tiling().check(*self, self.source(), self.destination())?;
        let is_filled = self.padding_value().is_some() || !self.leaves_rest(|tile| tile.constant(self.ir()));
        ensure!(self, is_filled, "needs a `padding_value`, since its tiles do not fit exactly");
        Ok(())
    }
}

/// Joins the tiles of a tensor, and leaves out what they have beyond its destination.
///
/// ```mlir
/// func.func @f(%t: tensor<2x2x4x4xf32>, %empty: tensor<7x8xf32>) {
///   %unpack = linalg.unpack %t inner_dims_pos = [0, 1] inner_tiles = [4, 4] into %empty
///       : tensor<2x2x4x4xf32> -> tensor<7x8xf32>
///   return
/// }
/// ```
#[derive(Op)]
#[op(
    name = "linalg.unpack",
    traits(pure),
    verify,
    format = "$source (`outer_dims_perm` `=` $outer_dims_perm^)? `inner_dims_pos` `=` $inner_dims_pos
              `inner_tiles` `=` $inner_tiles `into` $destination attr-dict `:` type($source) `->` type($destination)"
)]
pub struct Unpack {
    /// The tiled tensor.
    #[operand(RankedTensor)]
    pub source: Value,
    /// What it fills.
    #[operand(RankedTensor)]
    pub destination: Value,
    /// The tiles.
    #[group]
    pub tiling: Tiling,
    /// The plain tensor.
    #[result(same_as = destination, name = "unpack")]
    pub result: Inferred,
}

impl Verify for UnpackRef<'_> {
    fn verify(self) -> VerifyResult {
        self.tiling().check(*self, self.destination(), self.source())
    }
}

destinations!(PackRef => Pack::DESTINATION; UnpackRef => Unpack::DESTINATION;);

fn is_tile(op: OpRef<'_>, tiling: TilingRef<'_>, index: usize) -> bool {
    index + tiling.inner_tiles().values().len() >= op.operands().len()
}

#[op_interface]
impl<'ir> ValidityRule<'ir> for PackRef<'ir> {
    fn accepts_operand(self, index: usize, value: Value) -> bool {
        let Some(size) = self.int_of(value).filter(|_| is_tile(*self, self.tiling(), index)) else {
            return true;
        };
        let size_of = |tile| (tile == self.operands().at(index).into()).then_some(size);
        size != 0 && (self.padding_value().is_some() || !self.leaves_rest(size_of))
    }
}

#[op_interface]
impl<'ir> ValidityRule<'ir> for UnpackRef<'ir> {
    fn accepts_operand(self, index: usize, value: Value) -> bool {
        !is_tile(*self, self.tiling(), index) || self.int_of(value) != Some(0)
    }
}
