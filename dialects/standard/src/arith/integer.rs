//! Arithmetic on signless integers and indices. Each operation says how it reads the top bit.

use opweave::prelude::*;
use opweave::schema::Flags;
use opweave::text::ResultNames;

use super::{ConstantRef, Overflow};

macro_rules! binary {
    ($format:literal, $extra:tt $($(#[$doc:meta])* $op:ident = $name:literal $(, $traits:ident)*;)*) => {
        $(binary!(@one $format, $extra, $(#[$doc])* $op = $name $(, $traits)*);)*
    };
    (@one $format:literal, {$($extra:tt)*}, $(#[$doc:meta])* $op:ident = $name:literal $(, $traits:ident)*) => {
        $(#[$doc])*
        #[doc = concat!("\n```mlir\n%a = arith.constant 6 : i32\n%0 = ", $name, " %a, %a : i32\n```")]
        #[derive(Op)]
        #[op(name = $name, traits(pure, elementwise $(, $traits)*), format = $format)]
        pub struct $op {
            /// The left operand.
            #[operand(Like(SignlessIntOrIndex))]
            pub lhs: Value,
            /// The right operand.
            #[operand(same_as = lhs)]
            pub rhs: Value,
            $($extra)*
            /// Of the operands' type.
            #[result(same_as = lhs)]
            pub result: Inferred,
        }
    };
}

binary! {
    "$lhs `,` $rhs (`overflow` `` $overflow^)? attr-dict `:` type($result)",
    {
        /// Which overflows give poison.
        #[attr(name = "overflowFlags", default)]
        pub overflow: Flags<Overflow>,
    }
    /// The sum.
    AddI = "arith.addi", speculatable, commutative;
    /// The difference.
    SubI = "arith.subi", speculatable;
    /// The product.
    MulI = "arith.muli", speculatable, commutative;
    /// Shifts left. Shifting by the width or more gives poison.
    ShLI = "arith.shli", speculatable;
}

binary! {
    "$lhs `,` $rhs (`exact` $exact^)? attr-dict `:` type($result)",
    {
        /// Whether a remainder, or a bit that is shifted out, gives poison.
        #[attr(unit, name = "isExact")]
        pub exact: bool,
    }
    /// The signed quotient, rounded towards zero.
    DivSI = "arith.divsi";
    /// The unsigned quotient, rounded down.
    DivUI = "arith.divui";
    /// Shifts right, and repeats the top bit.
    ShRSI = "arith.shrsi", speculatable;
    /// Shifts right, and fills with zeros.
    ShRUI = "arith.shrui", speculatable;
}

binary! {
    "$lhs `,` $rhs attr-dict `:` type($result)",
    {}
    /// The signed quotient, rounded up.
    CeilDivSI = "arith.ceildivsi";
    /// The unsigned quotient, rounded up.
    CeilDivUI = "arith.ceildivui";
    /// The signed quotient, rounded down.
    FloorDivSI = "arith.floordivsi";
    /// The signed remainder, which has the sign of the left operand.
    RemSI = "arith.remsi";
    /// The unsigned remainder.
    RemUI = "arith.remui";
    /// The bits that both operands have.
    AndI = "arith.andi", speculatable, commutative;
    /// The bits that either operand has.
    OrI = "arith.ori", speculatable, commutative;
    /// The bits that exactly one operand has.
    XOrI = "arith.xori", speculatable, commutative;
    /// The signed maximum.
    MaxSI = "arith.maxsi", speculatable, commutative;
    /// The unsigned maximum.
    MaxUI = "arith.maxui", speculatable, commutative;
    /// The signed minimum.
    MinSI = "arith.minsi", speculatable, commutative;
    /// The unsigned minimum.
    MinUI = "arith.minui", speculatable, commutative;
}

/// A constant multiple of `vector.vscale` is named after that.
#[op_interface]
impl<'ir> ResultNames<'ir> for MulIRef<'ir> {
    fn result_name(self, _: usize, name: &mut String) {
        if self.type_of(self.result()) != Type::INDEX {
            return;
        }
        let multiple = |factor, other| {
            let factor =
                self.ir().value(factor).defined_by::<ConstantRef<'_>>()?.value().to_i64(self.ctx())?;
            (self.ir().value(other).defining_op()?.name() == "vector.vscale").then_some(factor)
        };
        if let Some(factor) = multiple(self.lhs(), self.rhs()).or_else(|| multiple(self.rhs(), self.lhs())) {
            name.push_str(&format!("c{factor}_vscale"));
        }
    }
}

/// The unsigned sum, and whether it overflowed.
///
/// ```mlir
/// %a = arith.constant 6 : i32
/// %sum, %overflow = arith.addui_extended %a, %a : i32, i1
/// ```
#[derive(Op)]
#[op(
    name = "arith.addui_extended",
    traits(pure, speculatable, elementwise, commutative),
    format = "$lhs `,` $rhs attr-dict `:` type($sum) `,` type($overflow)"
)]
pub struct AddUIExtended {
    /// The left operand.
    #[operand(Like(SignlessIntOrIndex))]
    pub lhs: Value,
    /// The right operand.
    #[operand(same_as = lhs)]
    pub rhs: Value,
    /// The wrapped sum.
    #[result(same_as = lhs, name = "sum")]
    pub sum: Inferred,
    /// The carry.
    #[result(Like(I1), name = "overflow")]
    pub overflow: Type,
}

macro_rules! extended_products {
    ($($(#[$doc:meta])* $op:ident = $name:literal;)*) => {$(
        $(#[$doc])*
        #[doc = concat!("\n```mlir\n%a = arith.constant 6 : i32\n%low, %high = ", $name, " %a, %a : i32\n```")]
        #[derive(Op)]
        #[op(name = $name, traits(pure, speculatable, elementwise, commutative), format = "$lhs `,` $rhs attr-dict `:` type($lhs)")]
        pub struct $op {
            /// The left operand.
            #[operand(Like(SignlessIntOrIndex))]
            pub lhs: Value,
            /// The right operand.
            #[operand(same_as = lhs)]
            pub rhs: Value,
            /// The low half of the product.
            #[result(same_as = lhs, name = "low")]
            pub low: Inferred,
            /// The high half.
            #[result(same_as = lhs, name = "high")]
            pub high: Inferred,
        }
    )*};
}

extended_products! {
    /// The signed product, at twice the width.
    MulSIExtended = "arith.mulsi_extended";
    /// The unsigned product, at twice the width.
    MulUIExtended = "arith.mului_extended";
}
