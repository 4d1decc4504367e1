//! Functions of complex numbers. Where one has several values, the op gives the principal one.

use opweave::prelude::*;
use opweave::schema::Flags;

use super::{ComplexFloat, part_of};
use crate::arith::FastMath;

macro_rules! example {
    ($($text:literal),*) => {
        concat!("\n```mlir\n%z = complex.constant [3.0, 4.0] : complex<f64>\n%0 = ", $($text,)* " : complex<f64>\n```")
    };
}

macro_rules! binary {
    ($($(#[$doc:meta])* $op:ident = $name:literal;)*) => {$(
        $(#[$doc])*
        #[doc = example!($name, " %z, %z")]
        #[derive(Op)]
        #[op(
            name = $name,
            traits(pure, speculatable, elementwise),
            format = "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)"
        )]
        pub struct $op {
            /// The left operand.
            #[operand(ComplexFloat)]
            pub lhs: Value,
            /// The right operand.
            #[operand(same_as = lhs)]
            pub rhs: Value,
            /// What may be assumed.
            #[attr(default)]
            pub fastmath: Flags<FastMath>,
            /// Of the operands' type.
            #[result(same_as = lhs)]
            pub result: Inferred,
        }
    )*};
}

binary! {
    /// The sum.
    Add = "complex.add";
    /// The difference.
    Sub = "complex.sub";
    /// The product.
    Mul = "complex.mul";
    /// The quotient.
    Div = "complex.div";
    /// The left operand to the power of the right one.
    Pow = "complex.pow";
    /// `atan2(y, x)` for complex numbers: `-i log((x + iy) / sqrt(x² + y²))`.
    Atan2 = "complex.atan2";
}

macro_rules! unary {
    ($result:tt $($(#[$doc:meta])* $op:ident = $name:literal;)*) => {
        $(unary!(@one $result $(#[$doc])* $op = $name);)*
    };
    (@one {$($result:tt)*} $(#[$doc:meta])* $op:ident = $name:literal) => {
        $(#[$doc])*
        #[doc = example!($name, " %z")]
        #[derive(Op)]
        #[op(
            name = $name,
            traits(pure, speculatable, elementwise),
            format = "$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($operand)"
        )]
        pub struct $op {
            /// The number.
            #[operand(ComplexFloat)]
            pub operand: Value,
            /// What may be assumed.
            #[attr(default)]
            pub fastmath: Flags<FastMath>,
            $($result)*
        }
    };
}

unary! {
    {
        /// Of the operand's type.
        #[result(same_as = operand)]
        pub result: Inferred,
    }
    /// Flips the sign of both parts.
    Neg = "complex.neg";
    /// Flips the sign of the imaginary part.
    Conj = "complex.conj";
    /// The number of length one in the same direction. A zero stays as it is.
    Sign = "complex.sign";
    /// The square root.
    Sqrt = "complex.sqrt";
    /// One over the square root.
    Rsqrt = "complex.rsqrt";
    /// `e` to the power of the number.
    Exp = "complex.exp";
    /// `exp(z) - 1`, which stays precise near zero.
    ExpM1 = "complex.expm1";
    /// The natural logarithm.
    Log = "complex.log";
    /// `log(1 + z)`, which stays precise near zero.
    Log1p = "complex.log1p";
    /// The sine.
    Sin = "complex.sin";
    /// The cosine.
    Cos = "complex.cos";
    /// The tangent.
    Tan = "complex.tan";
    /// The hyperbolic tangent.
    Tanh = "complex.tanh";
}

unary! {
    {
        /// Of the type of the operand's parts.
        #[result(from(operand, part_of))]
        pub result: Inferred,
    }
    /// The real part.
    Re = "complex.re";
    /// The imaginary part.
    Im = "complex.im";
    /// The distance from zero.
    Abs = "complex.abs";
    /// The angle to the positive real axis, from `-π` to `π`.
    Angle = "complex.angle";
}

macro_rules! comparisons {
    ($($(#[$doc:meta])* $op:ident = $name:literal;)*) => {$(
        $(#[$doc])*
        #[doc = example!($name, " %z, %z")]
        #[derive(Op)]
        #[op(name = $name, traits(pure, speculatable, elementwise), format = "$lhs `,` $rhs attr-dict `:` type($lhs)")]
        pub struct $op {
            /// The left operand.
            #[operand(ComplexFloat)]
            pub lhs: Value,
            /// The right operand.
            #[operand(same_as = lhs)]
            pub rhs: Value,
            /// The outcome.
            #[result(I1, default)]
            pub result: Inferred,
        }
    )*};
}

comparisons! {
    /// Whether both parts are equal. With a NaN it is false.
    Equal = "complex.eq";
    /// Whether some part differs. With a NaN it is true.
    NotEqual = "complex.neq";
}

/// A complex number to the power of a signed integer.
///
/// ```mlir
/// %z = complex.constant [3.0, 4.0] : complex<f64>
/// %n = arith.constant -2 : i32
/// %0 = complex.powi %z, %n : complex<f64>, i32
/// ```
#[derive(Op)]
#[op(
    name = "complex.powi",
    traits(pure, speculatable, elementwise),
    format = "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result) `,` type($rhs)"
)]
pub struct PowI {
    /// The base.
    #[operand(ComplexFloat)]
    pub lhs: Value,
    /// The exponent.
    #[operand(SignlessInteger)]
    pub rhs: Value,
    /// What may be assumed.
    #[attr(default)]
    pub fastmath: Option<Flags<FastMath>>,
    /// Of the base's type.
    #[result(same_as = lhs)]
    pub result: Inferred,
}
