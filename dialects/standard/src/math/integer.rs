//! Functions of integers.

use opweave::prelude::*;

macro_rules! unary {
    ($($(#[$doc:meta])* $op:ident = $name:literal;)*) => {$(
        $(#[$doc])*
        #[doc = concat!("\n```mlir\n%a = arith.constant 6 : i32\n%0 = ", $name, " %a : i32\n```")]
        #[derive(Op)]
        #[op(name = $name, traits(pure, speculatable, elementwise), format = "$operand attr-dict `:` type($result)")]
        pub struct $op {
            /// The number.
            #[operand(Like(SignlessIntOrIndex))]
            pub operand: Value,
            /// Of the operand's type.
            #[result(same_as = operand)]
            pub result: Inferred,
        }
    )*};
}

unary! {
    /// The magnitude. That of the most negative number is that number.
    AbsI = "math.absi";
    /// The number of zeros above the highest set bit.
    Ctlz = "math.ctlz";
    /// The number of zeros below the lowest set bit.
    Cttz = "math.cttz";
    /// The number of set bits.
    Ctpop = "math.ctpop";
}

/// A power of signed integers, which wraps and is rounded towards zero.
///
/// ```mlir
/// %a = arith.constant 6 : i32
/// %0 = math.ipowi %a, %a : i32
/// ```
#[derive(Op)]
#[op(name = "math.ipowi", traits(pure, elementwise), format = "$lhs `,` $rhs attr-dict `:` type($result)")]
pub struct IPowI {
    /// The base.
    #[operand(Like(SignlessIntOrIndex))]
    pub lhs: Value,
    /// The exponent.
    #[operand(same_as = lhs)]
    pub rhs: Value,
    /// Of the operands' type.
    #[result(same_as = lhs)]
    pub result: Inferred,
}
