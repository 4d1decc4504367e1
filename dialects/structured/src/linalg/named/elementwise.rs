//! Ops that compute each element by itself. An input without dimensions stands for the same element everywhere.

use opweave::prelude::*;
use opweave::schema::ArrayView;

use super::matmul::{parse_maps, print_maps};
use super::{Formula, defined_op, named_op};
use crate::linalg::{ElementwiseKind, Structured, TypeFn, maps};
use crate::shapes::dims_of;

macro_rules! functions {
    ($inputs:literal, $element:literal; $($(#[$doc:meta])* $op:ident $view:ident = $name:literal, $kind:ident;)*) => {$(
        defined_op! {
            $(#[$doc])*
            #[doc = concat!(
                "\n```mlir\n!t = tensor<4x", $element, ">\nfunc.func @f(%a: !t, %b: !t, %c: !t) {\n  %0 = ", $name, " ins(", $inputs,
                ") outs(%c : !t) -> !t\n  return\n}\n```"
            )]
            $op $view = $name, [], Formula::Apply(ElementwiseKind::$kind), cast None, windows None, {}
        }
    )*};
}

functions! {
    "%a : !t", "f32";
    /// e to the power of each float.
    Exp ExpRef = "linalg.exp", Exp;
    /// The natural logarithm of each float.
    Log LogRef = "linalg.log", Log;
    /// The magnitude of each float.
    Abs AbsRef = "linalg.abs", Abs;
    /// Each float, rounded up.
    Ceil CeilRef = "linalg.ceil", Ceil;
    /// Each float, rounded down.
    Floor FloorRef = "linalg.floor", Floor;
    /// Each float with the other sign.
    NegF NegFRef = "linalg.negf", Negf;
    /// One over each float.
    Reciprocal ReciprocalRef = "linalg.reciprocal", Reciprocal;
    /// The whole number nearest to each float, with ties away from zero.
    Round RoundRef = "linalg.round", Round;
    /// The square root of each float.
    Sqrt SqrtRef = "linalg.sqrt", Sqrt;
    /// One over the square root of each float.
    Rsqrt RsqrtRef = "linalg.rsqrt", Rsqrt;
    /// Each float times itself.
    Square SquareRef = "linalg.square", Square;
    /// The hyperbolic tangent of each float.
    Tanh TanhRef = "linalg.tanh", Tanh;
    /// The error function of each float.
    Erf ErfRef = "linalg.erf", Erf;
}

functions! {
    "%a, %b : !t, !t", "f32";
    /// The sum of each pair.
    Add AddRef = "linalg.add", Add;
    /// The difference of each pair.
    Sub SubRef = "linalg.sub", Sub;
    /// The product of each pair.
    Mul MulRef = "linalg.mul", Mul;
    /// The quotient of each pair. Integers have a sign, and their quotient is rounded towards zero.
    Div DivRef = "linalg.div", Div;
    /// The greater of each pair, or NaN if either is.
    Max MaxRef = "linalg.max", MaxSigned;
    /// The lesser of each pair, or NaN if either is.
    Min MinRef = "linalg.min", MinSigned;
    /// Each float of the first input to the power of that of the second.
    PowF PowFRef = "linalg.powf", Powf;
}

functions! {
    "%a, %b : !t, !t", "i32";
    /// The quotient of each pair of unsigned integers.
    DivUnsigned DivUnsignedRef = "linalg.div_unsigned", DivUnsigned;
}

functions! {
    "%a, %b, %c : !t, !t, !t", "i1";
    /// The element of the second input where that of the first is true, and otherwise that of the third.
    Select SelectRef = "linalg.select", Select;
}

defined_op! {
    /// Copies each element, and converts it to the type of the output.
    ///
    /// ```mlir
    /// func.func @f(%from: memref<4xi8>, %to: memref<4xi32>) {
    ///   linalg.copy ins(%from : memref<4xi8>) outs(%to : memref<4xi32>)
    ///   return
    /// }
    /// ```
    CopyOp CopyOpRef = "linalg.copy", [], Formula::Convert, cast Some(Self::CAST.into()), windows None, {
        /// Whether integers have a sign; by default they do.
        #[attr(default)]
        cast: Option<TypeFn>,
    }
}

defined_op! {
    /// Sets each element to one value.
    ///
    /// ```mlir
    /// func.func @f(%zero: f32, %t: tensor<4xf32>) {
    ///   %0 = linalg.fill ins(%zero : f32) outs(%t : tensor<4xf32>) -> tensor<4xf32>
    ///   return
    /// }
    /// ```
    Fill FillRef = "linalg.fill", [], Formula::Fill, cast None, windows None, {}
}

defined_op! {
    /// Fills a matrix with pseudo-random numbers, given the least, the greatest and a seed.
    ///
    /// ```mlir
    /// func.func @f(%least: f64, %greatest: f64, %seed: i32, %m: memref<4x4xf32>) {
    ///   linalg.fill_rng_2d ins(%least, %greatest, %seed : f64, f64, i32) outs(%m : memref<4x4xf32>)
    ///   return
    /// }
    /// ```
    FillRng2d FillRng2dRef = "linalg.fill_rng_2d", [i j] [] [] [] [i j], Formula::Random, cast None, windows None, {}
}

named_op! {
    /// Any function of elements. Its maps may transpose and repeat its inputs.
    ///
    /// ```mlir
    /// !t = tensor<4xf32>
    /// func.func @f(%a: !t, %b: !t) {
    ///   %0 = linalg.elementwise kind=#linalg.elementwise_kind<add> ins(%a, %b : !t, !t) outs(%a : !t) -> !t
    ///   return
    /// }
    /// ```
    Elementwise ElementwiseRef = "linalg.elementwise", formula |op| Formula::Apply(op.kind()), cast None, windows None, {
        /// The function.
        #[attr]
        kind: ElementwiseKind,
        /// A map for each operand; by default the identity.
        #[attr(default)]
        indexing_maps: Option<ArrayOf<AffineMap>>,
    }
}

fn identities(ctx: &Context, kind: ElementwiseKind, rank: usize) -> Attr {
    let count = kind.arity() + 1;
    maps::implied(ctx, ("map", [None; 2], [rank, count]), || vec![maps::identity(rank); count])
}

impl ElementwiseRef<'_> {
    fn default_maps(self) -> Attr {
        identities(self.ctx(), self.kind(), self.loop_count())
    }
}

impl Verify for ElementwiseRef<'_> {
    fn verify(self) -> VerifyResult {
        let inputs = self.kind().arity();
        ensure!(
            self,
            self.inputs().len() == inputs && self.outputs().len() == 1,
            "needs {inputs} inputs and one output"
        );
        Ok(())
    }
}

#[op_interface]
impl<'ir> Structured<'ir> for ElementwiseRef<'ir> {
    fn indexing_maps(self) -> ArrayView<'ir, AffineMap> {
        self.indexing_maps().unwrap_or_else(|| maps::view(self.ctx(), self.default_maps()))
    }

    fn loop_count(self) -> usize {
        self.outputs().first().map_or(0, |output| dims_of(self.ir(), output).len())
    }
}

impl OpSyntax for Elementwise {
    fn parse(p: &mut OpParser<'_, '_>) -> ParseResult {
        p.expect("kind")?;
        p.expect("=")?;
        let (ctx, start, attr) = (p.ctx(), p.mark(), p.attr()?);
        let kind = ElementwiseKind::view(ctx, attr)
            .ok_or_else(|| p.error_at(start, "expected a `#linalg.elementwise_kind`"))?;
        p.set(Self::KIND, kind);
        parse_maps(p, Self::INDEXING_MAPS.into())?;
        Self::fields().parse(p, Formula::Apply(kind), None)?;
        let rank =
            p.types_of(Self::OUTPUTS).last().and_then(|output| output.dims(ctx)).map_or(0, <[Dim]>::len);
        let stated = p.attr_of(Self::INDEXING_MAPS);
        p.set_attr(Self::INDEXING_MAPS, stated.unwrap_or_else(|| identities(ctx, kind, rank)));
        Ok(())
    }

    fn print(op: ElementwiseRef<'_>, p: &mut Printer<'_>) {
        p.text(" kind=").attr(op.kind().to_attr(op.ctx()));
        print_maps(p, op.field_attr(Self::INDEXING_MAPS).filter(|&maps| maps != op.default_maps()));
        Self::fields().print(p, *op, &["kind", "indexing_maps"]);
    }

    fn can_print(op: ElementwiseRef<'_>) -> bool {
        Self::fields().has_implied_body(*op, op.formula())
    }
}
