//! Integers of a binary as Rust values. Each operator on one writes an instruction.

use std::cell::RefCell;
use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Not, Rem, Shl, Shr, Sub};

use opweave::prelude::*;
use spirv::{GlslStd450Op as Glsl, Op, Word};

use crate::emit::{EmitResult, Writer};
use crate::spv::Opcode;

/// A writer that many values share. The trait hides its lifetimes from them.
pub(super) trait Code {
    fn lend(&self, borrower: &mut dyn FnMut(&mut Writer<'_>));
}

impl Code for RefCell<&mut Writer<'_>> {
    fn lend(&self, borrower: &mut dyn FnMut(&mut Writer<'_>)) {
        borrower(&mut self.borrow_mut());
    }
}

/// Writes instructions whose types the target is known to have.
pub(super) fn write<T>(code: &dyn Code, mut write: impl FnMut(&mut Writer<'_>) -> EmitResult<T>) -> T {
    let mut written = None;
    code.lend(&mut |w| written = write(w).ok());
    written.expect("the types of a routine are declared when it is first called")
}

/// An `i1`, `i32` or `i64`. It has no sign unless a method says so.
#[derive(Clone, Copy)]
pub(super) struct Int<'c> {
    pub(super) code: &'c dyn Code,
    pub(super) ty: Type,
    pub(super) id: Word,
}

/// An [`Int`], or a number that stands for a constant of the other operand's type.
pub(super) trait Operand: Copy {
    fn id_like(self, model: Int<'_>) -> Word;
}

impl Operand for Int<'_> {
    fn id_like(self, _: Int<'_>) -> Word {
        self.id
    }
}

impl Operand for i64 {
    fn id_like(self, model: Int<'_>) -> Word {
        write(model.code, |w| w.splat(model.ty, self as u64))
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident $integer:ident $($logical:ident)?;)*) => {$(
        impl<'c, T: Operand> $operator<T> for Int<'c> {
            type Output = Self;

            fn $method(self, other: T) -> Self {
                $(if self.ty == Type::I1 {
                    return self.binary(Op::$logical, self.ty, other);
                })?
                self.binary(Op::$integer, self.ty, other)
            }
        }
    )*};
}

operators! {
    Add add IAdd;
    Sub sub ISub;
    Mul mul IMul;
    Div div UDiv;
    Rem rem UMod;
    Shl shl ShiftLeftLogical;
    Shr shr ShiftRightLogical;
    BitAnd bitand BitwiseAnd LogicalAnd;
    BitOr bitor BitwiseOr LogicalOr;
    BitXor bitxor BitwiseXor LogicalNotEqual;
}

impl Not for Int<'_> {
    type Output = Self;

    fn not(self) -> Self {
        self ^ -1
    }
}

macro_rules! methods {
    (|$this:ident| $($method:ident $opcode:expr => $ty:expr;)*) => {$(
        pub(super) fn $method(self, other: impl Operand) -> Self {
            let $this = self;
            self.binary($opcode, $ty, other)
        }
    )*};
}

impl<'c> Int<'c> {
    methods! { |_this|
        equals Op::IEqual => Type::I1;
        differs Op::INotEqual => Type::I1;
        below Op::ULessThan => Type::I1;
        above Op::UGreaterThan => Type::I1;
        signed_below Op::SLessThan => Type::I1;
        signed_above Op::SGreaterThan => Type::I1;
        min Glsl::UMin => _this.ty;
        max Glsl::UMax => _this.ty;
        signed_min Glsl::SMin => _this.ty;
        signed_max Glsl::SMax => _this.ty;
        signed_shr Op::ShiftRightArithmetic => _this.ty;
    }

    fn apply(self, opcode: impl Into<Opcode> + Copy, ty: Type, operands: &[Word]) -> Self {
        Self { ty, id: write(self.code, |w| w.apply(opcode, ty, operands)), ..self }
    }

    fn binary(self, opcode: impl Into<Opcode> + Copy, ty: Type, other: impl Operand) -> Self {
        self.apply(opcode, ty, &[self.id, other.id_like(self)])
    }

    pub(super) fn width(self) -> i64 {
        if self.ty == Type::I64 { 64 } else { 32 }
    }

    /// A constant of the same type.
    pub(super) fn like(self, number: i64) -> Self {
        Self { id: number.id_like(self), ..self }
    }

    /// `other` if `condition` holds, and otherwise itself.
    pub(super) fn unless(self, condition: Self, other: impl Operand) -> Self {
        self.apply(Op::Select, self.ty, &[condition.id, other.id_like(self), self.id])
    }

    /// One if `condition` holds, and otherwise zero.
    pub(super) fn one_if(self, condition: Self) -> Self {
        self.like(0).unless(condition, 1)
    }

    pub(super) fn negated(self) -> Self {
        self.like(0) - self
    }

    /// Unlike `<<`, this is defined for any distance. One that is too far or negative gives zero.
    pub(super) fn shl_or_zero(self, distance: Self) -> Self {
        self.like(0).unless(distance.below(self.width()), self << distance)
    }

    /// Likewise for `>>`.
    pub(super) fn shr_or_zero(self, distance: Self) -> Self {
        self.like(0).unless(distance.below(self.width()), self >> distance)
    }

    /// Shifts right, and sets the lowest bit if any bit that is lost was set.
    pub(super) fn shr_sticky(self, distance: Self) -> Self {
        let kept = self.shr_or_zero(distance);
        kept | self.one_if(kept.shl_or_zero(distance).differs(self))
    }

    pub(super) fn leading_zeros(self) -> Self {
        if self.ty == Type::I32 {
            return self.like(31) - self.apply(Glsl::FindUMsb, self.ty, &[self.id]);
        }
        let [high, low] =
            [self >> 32, self].map(|half| self.apply(Op::UConvert, Type::I32, &[half.id]).leading_zeros());
        let count = high.unless(high.equals(32), low + 32);
        self.apply(Op::UConvert, self.ty, &[count.id])
    }

    /// The upper half of the product, which is the product of two fractions of a word.
    pub(super) fn mul_high(self, other: Self) -> Self {
        if self.ty == Type::I32 {
            let halves =
                write(self.code, |w| w.multiply_wide(Op::UMulExtended, self.ty, [self.id, other.id]));
            return Self { id: halves[1], ..self };
        }
        // Some drivers have no extended product of 64 bits.
        let [(a1, a0), (b1, b0)] = [self, other].map(|factor| (factor >> 32, factor & 0xFFFF_FFFF));
        let first = a1 * b0 + ((a0 * b0) >> 32);
        let second = a0 * b1 + (first & 0xFFFF_FFFF);
        a1 * b1 + (first >> 32) + (second >> 32)
    }

    /// The quotient with `places` binary places, and the remainder. The divisor has at most `divisor_bits` bits.
    pub(super) fn long_division(self, divisor: Self, divisor_bits: i64, mut places: i64) -> (Self, Self) {
        let (mut quotient, mut remainder) = (self.like(0), self);
        while places > 0 {
            let step = places.min(self.width() - divisor_bits);
            let dividend = remainder << step;
            let digit = dividend / divisor;
            (quotient, remainder) = ((quotient << step) + digit, dividend - digit * divisor);
            places -= step;
        }
        (quotient, remainder)
    }
}

/// Writes a loop that replaces `state` by what `step` makes of it as long as `goes_on` holds, and gives its end.
pub(super) fn repeat<'c, const N: usize>(
    state: [Int<'c>; N],
    goes_on: impl FnOnce([Int<'c>; N]) -> Int<'c>,
    step: impl FnOnce([Int<'c>; N]) -> [Int<'c>; N],
) -> [Int<'c>; N] {
    let code = state[0].code;
    let (labels, ids) = write(code, |w| w.begin_loop(state.map(|initial| (initial.ty, initial.id))));
    let state = std::array::from_fn(|index| Int { id: ids[index], ..state[index] });
    let condition = goes_on(state);
    code.lend(&mut |w| w.continue_if(condition.id, labels));
    let next = step(state).map(|next| next.id);
    code.lend(&mut |w| w.end_loop(labels, &next));
    state
}
