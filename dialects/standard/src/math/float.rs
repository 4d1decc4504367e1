//! Functions of floats.

use opweave::prelude::*;
use opweave::schema::Flags;

use crate::arith::FastMath;

/// Declares ops whose operands and result have one type. `$example` is the text of the operands.
macro_rules! functions {
    ($format:literal, $example:literal, $operands:tt: $($(#[$doc:meta])* $op:ident = $name:literal;)*) => {$(
        functions!(@one $(#[$doc])* $op, $name, $format, $example, $operands);
    )*};
    (@one $(#[$doc:meta])* $op:ident, $name:literal, $format:literal, $example:literal,
        ($first:ident $first_doc:literal $(, $other:ident $other_doc:literal)*)) => {
        $(#[$doc])*
        #[doc = concat!("\n```mlir\n%a = arith.constant 1.5 : f32\n%0 = ", $name, $example, " fastmath<afn> : f32\n```")]
        #[derive(Op)]
        #[op(name = $name, traits(pure, speculatable, elementwise), format = $format)]
        pub struct $op {
            #[doc = $first_doc]
            #[operand(Like(Float))]
            pub $first: Value,
            $(
                #[doc = $other_doc]
                #[operand(same_as = $first)]
                pub $other: Value,
            )*
            /// What may be assumed.
            #[attr(default)]
            pub fastmath: Flags<FastMath>,
            /// Of the operands' type.
            #[result(same_as = $first)]
            pub result: Inferred,
        }
    };
}

functions! {
    "$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($result)", " %a", (operand "The number."):
    /// The magnitude.
    AbsF = "math.absf";
    /// The inverse cosine.
    Acos = "math.acos";
    /// The inverse hyperbolic cosine.
    Acosh = "math.acosh";
    /// The inverse sine.
    Asin = "math.asin";
    /// The inverse hyperbolic sine.
    Asinh = "math.asinh";
    /// The inverse tangent.
    Atan = "math.atan";
    /// The inverse hyperbolic tangent.
    Atanh = "math.atanh";
    /// The cube root.
    Cbrt = "math.cbrt";
    /// Rounds up to an integer.
    Ceil = "math.ceil";
    /// The cosine.
    Cos = "math.cos";
    /// The hyperbolic cosine.
    Cosh = "math.cosh";
    /// The error function.
    Erf = "math.erf";
    /// One minus the error function.
    Erfc = "math.erfc";
    /// A power of e.
    Exp = "math.exp";
    /// A power of two.
    Exp2 = "math.exp2";
    /// A power of e, minus one.
    ExpM1 = "math.expm1";
    /// Rounds down to an integer.
    Floor = "math.floor";
    /// The natural logarithm.
    Log = "math.log";
    /// The logarithm to base ten.
    Log10 = "math.log10";
    /// The natural logarithm of one more than the operand.
    Log1p = "math.log1p";
    /// The logarithm to base two.
    Log2 = "math.log2";
    /// Rounds to the nearest integer, and ties away from zero.
    Round = "math.round";
    /// Rounds to the nearest integer, and ties to the even one.
    RoundEven = "math.roundeven";
    /// One over the square root.
    Rsqrt = "math.rsqrt";
    /// The sine.
    Sin = "math.sin";
    /// The hyperbolic sine.
    Sinh = "math.sinh";
    /// The square root.
    Sqrt = "math.sqrt";
    /// The tangent.
    Tan = "math.tan";
    /// The hyperbolic tangent.
    Tanh = "math.tanh";
    /// Rounds to an integer, towards zero.
    Trunc = "math.trunc";
}

functions! {
    "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)", " %a, %a",
    (lhs "The left operand.", rhs "The right operand."):
    /// The angle of the point whose y is the left operand and whose x is the right one.
    Atan2 = "math.atan2";
    /// The magnitude of the left operand with the sign of the right one.
    CopySign = "math.copysign";
    /// The left operand to the power of the right one.
    PowF = "math.powf";
}

functions! {
    "$a `,` $b `,` $c (`fastmath` `` $fastmath^)? attr-dict `:` type($result)", " %a, %a, %a",
    (a "A factor.", b "The other factor.", c "What is added."):
    /// A product and a sum, rounded once.
    Fma = "math.fma";
}

functions! {
    "$value `to` ` ` `[` $min `,` $max `]` (`fastmath` `` $fastmath^)? attr-dict `:` type($result)",
    " %a to [%a, %a]", (value "The number.", min "The lower end.", max "The upper end."):
    /// The number of an interval that is nearest to a given one.
    ClampF = "math.clampf";
}

macro_rules! classes {
    ($($(#[$doc:meta])* $op:ident = $name:literal;)*) => {$(
        $(#[$doc])*
        #[doc = concat!("\n```mlir\n%a = arith.constant 1.5 : f32\n%0 = ", $name, " %a : f32\n```")]
        #[derive(Op)]
        #[op(name = $name, traits(pure, speculatable, elementwise), format = "$operand attr-dict `:` type($operand)")]
        pub struct $op {
            /// The number.
            #[operand(Like(Float))]
            pub operand: Value,
            /// What may be assumed.
            #[attr(default)]
            pub fastmath: Flags<FastMath>,
            /// `i1`, in the operand's shape.
            #[result(from(operand, bool_like))]
            pub result: Inferred,
        }
    )*};
}

classes! {
    /// Whether a float is neither infinite nor NaN.
    IsFinite = "math.isfinite";
    /// Whether a float is infinite.
    IsInf = "math.isinf";
    /// Whether a float is NaN.
    IsNan = "math.isnan";
    /// Whether a float is finite, and neither zero nor subnormal.
    IsNormal = "math.isnormal";
}

/// A float to the power of a signed integer.
///
/// ```mlir
/// %a = arith.constant 1.5 : f32
/// %n = arith.constant 3 : i32
/// %0 = math.fpowi %a, %n : f32, i32
/// ```
#[derive(Op)]
#[op(
    name = "math.fpowi",
    traits(pure, speculatable, elementwise),
    checks(crate::rules::same_shape),
    format = "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs) `,` type($rhs)"
)]
pub struct FPowI {
    /// The base.
    #[operand(Like(Float))]
    pub lhs: Value,
    /// The exponent, in the shape of the base.
    #[operand(Like(SignlessIntOrIndex))]
    pub rhs: Value,
    /// What may be assumed.
    #[attr(default)]
    pub fastmath: Flags<FastMath>,
    /// Of the base's type.
    #[result(same_as = lhs)]
    pub result: Inferred,
}

/// The sine and the cosine at once.
///
/// ```mlir
/// %a = arith.constant 1.5 : f32
/// %sin, %cos = math.sincos %a : f32
/// ```
#[derive(Op)]
#[op(
    name = "math.sincos",
    traits(pure, speculatable, elementwise),
    format = "$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($operand)"
)]
pub struct SinCos {
    /// The angle.
    #[operand(Like(Float))]
    pub operand: Value,
    /// What may be assumed.
    #[attr(default)]
    pub fastmath: Flags<FastMath>,
    /// The sine.
    #[result(same_as = operand, name = "sin")]
    pub sin: Inferred,
    /// The cosine.
    #[result(same_as = operand, name = "cos")]
    pub cos: Inferred,
}
