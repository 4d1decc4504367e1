//! Ops that stand for several nests of loops.

use opweave::effects::{Effects, MemoryEffects};
use opweave::prelude::*;

use super::WinogradSizes;
use crate::destination::{destinations, report_effects};
use crate::shapes::{RankedTensor, Shaped, dims_of, expect_dims, expect_same_elements};

constraint! {
    Rank4: Type = "a tensor of rank 4", |ctx, ty| ty.is::<TensorType>(ctx) && matches!(ty.dims(ctx), Some([_, _, _, _]));
    Rank6: Type = "a tensor of rank 6", |ctx, ty| ty.is::<TensorType>(ctx) && matches!(ty.dims(ctx), Some([_, _, _, _, _, _]));
}

/// The exponential of each element, over the sum of those along one dimension.
///
/// ```mlir
/// func.func @f(%t: tensor<2x8xf32>) {
///   %0 = linalg.softmax dimension(1) ins(%t : tensor<2x8xf32>) outs(%t : tensor<2x8xf32>) -> tensor<2x8xf32>
///   return
/// }
/// ```
#[derive(Op)]
#[op(
    name = "linalg.softmax",
    verify,
    format = "attr-dict `dimension` `(` $dimension `)` `ins` `(` $input `:` type($input) `)`
              `outs` `(` $output `:` type($output) `)` (`->` type($results)^)?"
)]
pub struct Softmax {
    /// The elements.
    #[operand(Shaped)]
    pub input: Value,
    /// What it fills, in the same shape.
    #[operand(Shaped)]
    pub output: Value,
    /// The dimension along which the new elements add up to one.
    #[attr(NonNegative)]
    pub dimension: i64,
    /// The filled tensor.
    #[result(RankedTensor)]
    pub results: Vec<Type>,
}

impl Verify for SoftmaxRef<'_> {
    fn verify(self) -> VerifyResult {
        let dims = dims_of(self.ir(), self.input());
        ensure!(
            self,
            (self.dimension() as u64) < dims.len() as u64,
            "needs a dimension below the rank of its input"
        );
        expect_same_elements(*self, self.input(), self.output())?;
        expect_dims(*self, "an output", self.output(), dims)
    }
}

destinations!(SoftmaxRef => Softmax::OUTPUT;);

#[op_interface]
impl<'ir> MemoryEffects<'ir> for SoftmaxRef<'ir> {
    fn report_effects(self, report: &mut dyn FnMut(Effects, Option<Value>)) {
        report_effects(*self, self.field_values(Softmax::OUTPUT), report);
    }
}

macro_rules! winograd {
    ($($(#[$doc:meta])* $op:ident $view:ident = $name:literal: $from:ident $input:literal -> $to:ident $output:literal, $dims:ident;)*) => {$(
        $(#[$doc])*
        #[doc = concat!(
            "\n```mlir\nfunc.func @f(%t: ", $input, ", %empty: ", $output, ") {\n  %0 = ", $name, " fmr(F_4_3) ins(%t : ", $input,
            ")\n      outs(%empty : ", $output, ") -> ", $output, "\n  return\n}\n```"
        )]
        #[derive(Op)]
        #[op(
            name = $name,
            traits(pure),
            verify,
            format = "attr-dict `fmr` `(` $fmr `)` `ins` `(` $input `:` type($input) `)`
                      `outs` `(` $output `:` type($output) `)` `->` type($result)"
        )]
        pub struct $op {
            /// What it transforms.
            #[operand($from)]
            pub input: Value,
            /// What it fills.
            #[operand($to)]
            pub output: Value,
            /// The sizes of the algorithm.
            #[attr]
            pub fmr: WinogradSizes,
            /// The filled tensor.
            #[result($to)]
            pub result: Type,
        }

        destinations!($view => $op::OUTPUT;);

        impl Verify for $view<'_> {
            fn verify(self) -> VerifyResult {
                let [input, output] = [self.input(), self.output()].map(|value| dims_of(self.ir(), value));
                let expected = $dims(self.fmr().sizes(), input, output).map_err(|why| self.error(why))?;
                expect_same_elements(*self, self.input(), self.output())?;
                expect_dims(*self, "an output", self.output(), &expected)
            }
        }
    )*};
}

winograd! {
    /// The first step of a convolution by Winograd's algorithm: takes filters in the layout FHWC to HWCF, in its domain.
    WinogradFilterTransform WinogradFilterTransformRef = "linalg.winograd_filter_transform":
        Rank4 "tensor<2x3x3x5xf32>" -> Rank4 "tensor<6x6x5x2xf32>", filter_dims;
    /// The second step: cuts images in the layout NHWC into tiles, and takes those to the same domain.
    WinogradInputTransform WinogradInputTransformRef = "linalg.winograd_input_transform":
        Rank4 "tensor<2x10x10x5xf32>" -> Rank6 "tensor<6x6x2x2x2x5xf32>", tile_dims;
    /// The last step: takes the products of tiles and filters back to images in the layout NHWF.
    WinogradOutputTransform WinogradOutputTransformRef = "linalg.winograd_output_transform":
        Rank6 "tensor<6x6x2x2x2x2xf32>" -> Rank4 "tensor<2x8x8x2xf32>", image_dims;
}

/// The widths of what a tile gives, of the filter, and of the tile.
type Sizes = [i64; 3];

impl WinogradSizes {
    fn sizes(self) -> Sizes {
        match self {
            Self::TwoByThree => [2, 3, 4],
            Self::FourByThree => [4, 3, 6],
            Self::TwoByFive => [2, 5, 6],
        }
    }
}

/// A dimension of this size is not transformed.
const ONE: Dim = Dim::Fixed(1);

fn filter_dims([_, filter, tile]: Sizes, input: &[Dim], _: &[Dim]) -> Result<Vec<Dim>, &'static str> {
    let side =
        |dim| [(Dim::Fixed(filter), Dim::Fixed(tile)), (ONE, ONE)].into_iter().find(|&(from, _)| from == dim);
    match (side(input[1]), side(input[2])) {
        (Some((_, height)), Some((_, width))) if [height, width] != [ONE; 2] => {
            Ok(vec![height, width, input[3], input[0]])
        }
        _ => Err("needs filters whose height and width are those of `fmr`, or one of them 1"),
    }
}

fn tile_dims(
    [outputs, filter, tile]: Sizes,
    input: &[Dim],
    output: &[Dim],
) -> Result<Vec<Dim>, &'static str> {
    let [(height, rows), (width, columns)] = [0, 1].map(|side| match input[1 + side].fixed() {
        None => (Dim::Fixed(tile), Dim::Dynamic),
        Some(size) if output[side] == ONE => (ONE, Dim::Fixed(size)),
        Some(size) => (Dim::Fixed(tile), Dim::Fixed((size - (filter - 1)).max(0) / outputs)),
    });
    Ok(vec![height, width, rows, columns, input[0], input[3]])
}

fn image_dims([outputs, _, tile]: Sizes, input: &[Dim], _: &[Dim]) -> Result<Vec<Dim>, &'static str> {
    let side = |side: usize| match (input[side].fixed(), input[2 + side].fixed()) {
        (Some(1), Some(count)) => Ok(Dim::Fixed(count)),
        (Some(size), Some(count)) if size == tile => Ok(Dim::Fixed(count.saturating_mul(outputs))),
        (Some(_), Some(_)) => Err("needs tiles whose height and width are those of `fmr`, or 1"),
        _ => Ok(Dim::Dynamic),
    };
    Ok(vec![input[4], side(0)?, side(1)?, input[5]])
}
