//! Sums of products whose maps may be stated, to transpose or to repeat an input.

use opweave::attrs::AffineExpr;
use opweave::prelude::*;
use opweave::schema::ArrayView;

use super::{Definition, Formula, named_op};
use crate::linalg::maps::{self, Maps, is_projection};
use crate::linalg::{Structured, TypeFn};

/// Reads `indexing_maps = [...]`, if it comes next.
pub(super) fn parse_maps(p: &mut OpParser<'_, '_>, field: Field) -> ParseResult {
    if p.eat("indexing_maps") { p.expect("=").and_then(|()| p.field(field)) } else { Ok(()) }
}

pub(super) fn print_maps(p: &mut Printer<'_>, maps: Option<Attr>) {
    maps.map(|maps| p.text(" indexing_maps = ").attr(maps));
}

macro_rules! products {
    ($($(#[$doc:meta])* $op:ident $view:ident = $name:literal, $definition:expr;)*) => {$(
        named_op! {
            $(#[$doc])*
            $op $view = $name, formula |_| Formula::MultiplyAdd, cast Some(Self::CAST.into()), windows None, {
                /// A map for each operand.
                #[attr(default)]
                indexing_maps: Option<ArrayOf<AffineMap>>,
                /// Whether integer inputs have a sign; by default they do.
                #[attr(default)]
                cast: Option<TypeFn>,
            }
        }

        impl $op {
            /// Its loops unless it states its maps. Without one, it must state them.
            pub const DEFINITION: Option<Definition> = $definition;

            fn default_maps(ctx: &Context) -> Option<Attr> {
                Self::DEFINITION.map(|definition| definition.maps(ctx, [None; 2]))
            }
        }

        impl Verify for $view<'_> {
            fn verify(self) -> VerifyResult {
                ensure!(self, self.inputs().len() == 2 && self.outputs().len() == 1, "needs two inputs and one output");
                let defaults = $op::default_maps(self.ctx());
                match self.indexing_maps().filter(|_| self.field_attr($op::INDEXING_MAPS) != defaults) {
                    Some(stated) => check_maps(*self, stated, defaults.map(|maps| maps::view(self.ctx(), maps))),
                    None => defaults.map(drop).ok_or_else(|| self.error("needs `indexing_maps`")),
                }
            }
        }

        #[op_interface]
        impl<'ir> Structured<'ir> for $view<'ir> {
            fn indexing_maps(self) -> ArrayView<'ir, AffineMap> {
                let defaults = || maps::view(self.ctx(), $op::default_maps(self.ctx()).unwrap_or(Attr::EMPTY_ARRAY));
                self.indexing_maps().unwrap_or_else(defaults)
            }
        }

        impl OpSyntax for $op {
            fn parse(p: &mut OpParser<'_, '_>) -> ParseResult {
                match Self::default_maps(p.ctx()) {
                    Some(defaults) => p.set_attr(Self::INDEXING_MAPS, defaults),
                    None if p.peek("indexing_maps") => {}
                    None => return Err(p.expected_here("`indexing_maps`")),
                }
                parse_maps(p, Self::INDEXING_MAPS.into())?;
                Self::fields().parse(p, Formula::MultiplyAdd, None)
            }

            fn print(op: $view<'_>, p: &mut Printer<'_>) {
                print_maps(p, op.field_attr(Self::INDEXING_MAPS).filter(|&maps| Some(maps) != Self::default_maps(op.ctx())));
                Self::fields().print(p, *op, &["indexing_maps"]);
            }

            fn can_print(op: $view<'_>) -> bool {
                Self::fields().has_implied_body(*op, Formula::MultiplyAdd)
            }
        }
    )*};
}

const fn product(
    name: &'static str,
    loops: &'static str,
    subscripts: &'static [&'static str],
) -> Option<Definition> {
    Some(Definition { name, loops, subscripts, formula: Formula::MultiplyAdd })
}

products! {
    /// Adds the product of two matrices to its output: `[m k], [k n] -> [m n]`.
    ///
    /// ```mlir
    /// func.func @f(%a: memref<2x3xf32>, %b: memref<3x4xf32>, %c: memref<2x4xf32>) {
    ///   linalg.matmul ins(%a, %b : memref<2x3xf32>, memref<3x4xf32>) outs(%c : memref<2x4xf32>)
    ///   return
    /// }
    /// ```
    Matmul MatmulRef = "linalg.matmul", product("matmul", "m n k", &["m k", "k n", "m n"]);

    /// The same for each of a batch: `[b m k], [b k n] -> [b m n]`.
    ///
    /// ```mlir
    /// !t = tensor<8x2x2xf32>
    /// func.func @f(%a: !t, %b: !t, %c: !t) {
    ///   %0 = linalg.batch_matmul ins(%a, %b : !t, !t) outs(%c : !t) -> !t
    ///   return
    /// }
    /// ```
    BatchMatmul BatchMatmulRef = "linalg.batch_matmul", product("batch_matmul", "b m n k", &["b m k", "b k n", "b m n"]);

    /// Adds the products of a whole batch of matrices to its output: `[b m k], [b k n] -> [m n]`.
    ///
    /// ```mlir
    /// !t = memref<8x2x2xf32>
    /// func.func @f(%a: !t, %b: !t, %c: memref<2x2xf32>) {
    ///   linalg.batch_reduce_matmul ins(%a, %b : !t, !t) outs(%c : memref<2x2xf32>)
    ///   return
    /// }
    /// ```
    BatchReduceMatmul BatchReduceMatmulRef = "linalg.batch_reduce_matmul",
        product("batch_reduce_matmul", "b m n k", &["b m k", "b k n", "m n"]);

    /// Adds any sum of products to its output. It sums over the loops that index both inputs but not the output.
    ///
    /// ```mlir
    /// func.func @f(%a: memref<4xf32>, %b: memref<4xf32>, %c: memref<f32>) {
    ///   linalg.contract indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>]
    ///       ins(%a, %b : memref<4xf32>, memref<4xf32>) outs(%c : memref<f32>)
    ///   return
    /// }
    /// ```
    Contract ContractRef = "linalg.contract", None;
}

fn check_maps(op: OpRef<'_>, stated: Maps<'_>, defaults: Option<Maps<'_>>) -> VerifyResult {
    let maps: Vec<_> = stated.iter().collect();
    let &[first, second, output] = &maps[..] else { return Err(op.error("needs three maps")) };
    ensure!(
        op,
        maps.iter().all(|map| is_projection(map)),
        "needs maps whose results are distinct dimensions"
    );
    let loops = defaults.and_then(|maps| maps.get(0)).unwrap_or(first).dims;
    ensure!(op, maps.iter().all(|map| map.dims == loops), "needs each map to have {loops} dimensions");
    let Some(defaults) = defaults else {
        let uses = |map: &AffineMap, dim| map.results.contains(&AffineExpr::Dim(dim));
        let summed: Vec<_> = (0..loops).filter(|&dim| !uses(output, dim)).collect();
        let is_contraction =
            !summed.is_empty() && summed.iter().all(|&dim| uses(first, dim) && uses(second, dim));
        ensure!(
            op,
            is_contraction,
            "needs at least one loop that its output lacks, and both inputs to have each such loop"
        );
        return Ok(());
    };
    let (batch, summed) = (AffineExpr::Dim(0), AffineExpr::Dim(loops - 1));
    for (map, usual) in [first, second].into_iter().zip(defaults.iter()) {
        ensure!(
            op,
            map.results.iter().all(|dim| usual.results.contains(dim)),
            "needs each input to keep to its own loops"
        );
        ensure!(op, map.results.contains(&summed), "needs each input to have the loop that it sums over");
        ensure!(
            op,
            map.results.len() < 3 || map.results[0] == batch,
            "needs the batch to come first in an input of full rank"
        );
    }
    let usual = defaults.get(2).map_or(&[][..], |map| &map.results);
    let is_transposed = || loops == 3 && output.results.iter().rev().eq(usual);
    ensure!(op, output.results == usual || is_transposed(), "needs the usual map for its output");
    Ok(())
}
