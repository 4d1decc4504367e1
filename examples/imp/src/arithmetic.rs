//! Integers, what is known of them, and when they may be computed early.

use opweave::interfaces::{InferRange, Speculation};
use opweave::number::{IntRange, NoWrap};
use opweave::prelude::*;
use opweave::semantics::{PoisonIf, Undefined};

/// A number.
#[derive(Op)]
#[op(name = "imp.const", traits(pure, constant), format = "$value attr-dict")]
pub struct Const {
    /// The number.
    #[attr]
    pub value: i64,
    /// The same, as a value.
    #[result(I64, default)]
    pub result: Inferred,
}

macro_rules! binary {
    ($($(#[$doc:meta])* $op:ident = $name:literal, traits($($traits:ident),*);)*) => {$(
        $(#[$doc])*
        #[derive(Op)]
        #[op(name = $name, traits($($traits),*), format = "$lhs `,` $rhs attr-dict")]
        pub struct $op {
            /// The left operand.
            #[operand(I64)]
            pub lhs: Value,
            /// The right operand.
            #[operand(I64)]
            pub rhs: Value,
            /// The result.
            #[result(I64, default)]
            pub result: Inferred,
        }
    )*};
}

binary! {
    /// The sum. An overflow gives poison.
    Add = "imp.add", traits(pure, speculatable);
    /// The unsigned remainder. There is none by zero.
    Rem = "imp.rem", traits(pure);
}

semantics! {
    AddRef => |_, [a, b]: [ApInt; 2]| Some(PoisonIf(a.to_i64()?.checked_add(b.to_i64()?).is_none(), a + b));
    RemRef => |_, [a, b]: [ApInt; 2]| a.rem_unsigned(&b).ok_or(Undefined("divides by zero"));
}

#[op_interface]
impl<'ir> Speculation<'ir> for RemRef<'ir> {
    fn is_safe_anywhere(self) -> bool {
        self.int_of(self.rhs()).is_some_and(|divisor| divisor != 0)
    }
}

#[op_interface]
impl<'ir> InferRange<'ir> for AddRef<'ir> {
    fn result_range(self, _: usize, operands: &[Option<IntRange>]) -> Option<IntRange> {
        Some(operands[0]?.plus(operands[1]?, NoWrap::SIGNED))
    }
}

#[op_interface]
impl<'ir> InferRange<'ir> for RemRef<'ir> {
    fn result_range(self, _: usize, operands: &[Option<IntRange>]) -> Option<IntRange> {
        Some(operands[0]?.remainder(operands[1]?, false))
    }

    fn equal_operand(self, operands: &[Option<IntRange>]) -> Option<usize> {
        operands[0]?.is_less(operands[1]?, false)?.then_some(0)
    }
}
