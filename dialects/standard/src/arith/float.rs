//! Arithmetic on floats.

use opweave::prelude::*;
use opweave::schema::Flags;

use super::FastMath;

macro_rules! binary {
    ($($(#[$doc:meta])* $op:ident = $name:literal $(, $traits:ident)?;)*) => {$(
        $(#[$doc])*
        #[doc = concat!("\n```mlir\n%a = arith.constant 1.5 : f32\n%0 = ", $name, " %a, %a fastmath<nnan> : f32\n```")]
        #[derive(Op)]
        #[op(
            name = $name,
            traits(pure, speculatable, elementwise $(, $traits)?),
            format = "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)"
        )]
        pub struct $op {
            /// The left operand.
            #[operand(Like(Float))]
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
    AddF = "arith.addf", commutative;
    /// The difference.
    SubF = "arith.subf";
    /// The product.
    MulF = "arith.mulf", commutative;
    /// The quotient.
    DivF = "arith.divf";
    /// The remainder, which has the sign of the left operand.
    RemF = "arith.remf";
    /// The maximum. It is NaN if either operand is, and -0 counts as less than +0.
    MaximumF = "arith.maximumf", commutative;
    /// The minimum. It is NaN if either operand is, and -0 counts as less than +0.
    MinimumF = "arith.minimumf", commutative;
    /// The maximum of the operands that are not NaN.
    MaxNumF = "arith.maxnumf", commutative;
    /// The minimum of the operands that are not NaN.
    MinNumF = "arith.minnumf", commutative;
}

/// Flips the sign.
///
/// ```mlir
/// %a = arith.constant 1.5 : f32
/// %0 = arith.negf %a : f32
/// ```
#[derive(Op)]
#[op(
    name = "arith.negf",
    traits(pure, speculatable, elementwise),
    format = "$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($result)"
)]
pub struct NegF {
    /// The number.
    #[operand(Like(Float))]
    pub operand: Value,
    /// What may be assumed.
    #[attr(default)]
    pub fastmath: Flags<FastMath>,
    /// Of the operand's type.
    #[result(same_as = operand)]
    pub result: Inferred,
}
