//! What integer operations compute under LLVM's rules, for the `semantics!` of any dialect that has them.

use opweave::number::BigInt;
use opweave::prelude::*;
use opweave::schema::Flags;
use opweave::semantics::{Datum, Evaluation, Operands, PoisonIf, Undefined};

use super::Overflow;

/// The wrapped sum, which is poison if `flags` rule out its overflow.
#[inline]
pub fn sum(flags: Flags<Overflow>, [a, b]: [ApInt; 2]) -> PoisonIf<ApInt> {
    wrapping(flags, &a + &b, [a, b], i128::checked_add, |a, b| a + b)
}

/// The wrapped difference, which is poison if `flags` rule out its overflow.
#[inline]
pub fn difference(flags: Flags<Overflow>, [a, b]: [ApInt; 2]) -> PoisonIf<ApInt> {
    wrapping(flags, &a - &b, [a, b], i128::checked_sub, |a, b| a - b)
}

/// The wrapped product, which is poison if `flags` rule out its overflow.
#[inline]
pub fn product(flags: Flags<Overflow>, [a, b]: [ApInt; 2]) -> PoisonIf<ApInt> {
    wrapping(flags, &a * &b, [a, b], i128::checked_mul, |a, b| a * b)
}

/// Shifts left. That is poison if `flags` rule out its overflow.
#[inline]
pub fn shift_left(flags: Flags<Overflow>, [a, b]: [ApInt; 2]) -> PoisonIf<Datum> {
    shift(a.shift_left(&b), |shifted| {
        let is_lost = |back: Option<ApInt>| back.as_ref() != Some(&a);
        flags.contains(Overflow::Nsw) && is_lost(shifted.shift_right_signed(&b))
            || flags.contains(Overflow::Nuw) && is_lost(shifted.shift_right_unsigned(&b))
    })
}

/// Shifts right, and repeats the top bit. If it `is_exact`, losing a bit gives poison.
#[inline]
pub fn shift_right_signed(is_exact: bool, [a, b]: [ApInt; 2]) -> PoisonIf<Datum> {
    shift(a.shift_right_signed(&b), |_| is_exact && drops_bits(&a, &b))
}

/// The signed quotient. If it `is_exact`, a remainder gives poison.
#[inline]
pub fn quotient_signed(is_exact: bool, pair: [Datum; 2]) -> Result<Quotient, Undefined> {
    divide(pair, true, |a, b| exactly(is_exact, a.div_signed(b)?, a, b))
}

/// The signed remainder.
#[inline]
pub fn remainder_signed(pair: [Datum; 2]) -> Result<Quotient, Undefined> {
    divide(pair, false, |a, b| plainly(a.rem_signed(b)))
}

/// Shifts right, and fills with zeros. If it `is_exact`, losing a bit gives poison.
#[inline]
pub fn shift_right_unsigned(is_exact: bool, [a, b]: [ApInt; 2]) -> PoisonIf<Datum> {
    shift(a.shift_right_unsigned(&b), |_| is_exact && drops_bits(&a, &b))
}

/// The unsigned quotient. If it `is_exact`, a remainder gives poison.
#[inline]
pub fn quotient_unsigned(is_exact: bool, pair: [Datum; 2]) -> Result<Quotient, Undefined> {
    divide(pair, false, |a, b| exactly(is_exact, a.div_unsigned(b)?, a, b))
}

/// The unsigned remainder.
#[inline]
pub fn remainder_unsigned(pair: [Datum; 2]) -> Result<Quotient, Undefined> {
    divide(pair, false, |a, b| plainly(a.rem_unsigned(b)))
}

/// The low bits, which are poison if `flags` rule out what is lost.
#[inline]
pub fn truncate(flags: Flags<Overflow>, a: &ApInt, width: u32) -> PoisonIf<ApInt> {
    let narrow = a.resize_signed(width);
    let is_lost = flags.contains(Overflow::Nsw) && narrow.resize_signed(a.width()) != *a
        || flags.contains(Overflow::Nuw) && narrow.resize_unsigned(a.width()) != *a;
    PoisonIf(is_lost, narrow)
}

/// The bits of a number as a float of a format of the same width, or else as an integer.
#[inline]
pub fn reinterpret(a: Datum, format: Option<FloatFormat>) -> Datum {
    let bits = match a {
        Datum::Int(bits) => bits,
        Datum::Float(float) => float.to_bit_pattern(),
        Datum::Poison => return Datum::Poison,
        _ => return Datum::Unknown,
    };
    format.map_or_else(|| bits.clone().into(), |to| ApFloat::from_bit_pattern(to, &bits).into())
}

/// The second or the third operand, as the first says for all elements or for each.
#[inline]
pub fn select(operands: Operands<'_>) -> Evaluation {
    match &operands[0] {
        Datum::Int(bit) => operands.whole(|operands| operands[1 + usize::from(bit.is_zero())].clone()),
        _ => operands.map(|(bit, if_true, if_false): (Datum, Datum, Datum)| match bit {
            Datum::Int(bit) if bit.is_zero() => if_false,
            Datum::Int(_) => if_true,
            Datum::Poison => Datum::Poison,
            _ => Datum::Unknown,
        }),
    }
}

/// Whether the second operand is a constant in which `is_safe` accepts every element.
pub fn divides_by(op: OpRef<'_>, is_safe: fn(&ApInt) -> bool) -> bool {
    let Some(divisor) = op.constant_of(op.operands().at(1)) else { return false };
    let (ctx, divisor) = (op.ctx(), Datum::of(op.ctx(), divisor));
    (0..divisor.listed_len(ctx).unwrap_or(1))
        .all(|index| divisor.element(ctx, index).as_int().is_some_and(is_safe))
}

fn result_element(op: OpRef<'_>) -> Type {
    op.type_of(op.results().at(0)).element(op.ctx())
}

/// The bits of each element of the first result of an op.
pub fn result_width(op: OpRef<'_>) -> u32 {
    result_element(op).storage_width().unwrap_or_default()
}

/// The format of each element of the first result of an op, if those are floats.
pub fn result_format(op: OpRef<'_>) -> Option<FloatFormat> {
    result_element(op).float_format()
}

/// `result` is that of `exact` on the operands, wrapped. `small` is the same function for what fits.
#[inline]
fn wrapping(
    flags: Flags<Overflow>,
    result: ApInt,
    [a, b]: [ApInt; 2],
    small: fn(i128, i128) -> Option<i128>,
    exact: fn(BigInt, BigInt) -> BigInt,
) -> PoisonIf<ApInt> {
    let wraps_signed = || match (result.width(), a.to_i64(), b.to_i64()) {
        (..=64, Some(a), Some(b)) => small(a.into(), b.into()) != result.to_i64().map(i128::from),
        _ => exact(a.to_signed(), b.to_signed()) != result.to_signed(),
    };
    let wraps_unsigned = || match (result.width(), a.to_u64(), b.to_u64()) {
        (..=64, Some(a), Some(b)) => small(a.into(), b.into()) != result.to_u64().map(i128::from),
        _ => exact(a.to_unsigned().into(), b.to_unsigned().into()) != result.to_unsigned().into(),
    };
    let wraps =
        flags.contains(Overflow::Nsw) && wraps_signed() || flags.contains(Overflow::Nuw) && wraps_unsigned();
    PoisonIf(wraps, result)
}

/// A shift by the width or more is poison.
fn shift(shifted: Option<ApInt>, breaks_promise: impl FnOnce(&ApInt) -> bool) -> PoisonIf<Datum> {
    PoisonIf(shifted.as_ref().is_some_and(breaks_promise), shifted.map_or(Datum::Poison, Datum::from))
}

fn drops_bits(value: &ApInt, amount: &ApInt) -> bool {
    amount.to_u64() > Some(value.trailing_zeros().into())
}

/// The result of a division, unless that is unknown.
pub type Quotient = Option<PoisonIf<Datum>>;

/// Poison might be any value, so it is undefined wherever some value would be.
pub(crate) fn divide(
    pair: [Datum; 2],
    may_overflow: bool,
    quotient: impl FnOnce(&ApInt, &ApInt) -> Quotient,
) -> Result<Quotient, Undefined> {
    const OVERFLOW: Undefined = Undefined("has a quotient that does not fit");
    match &pair {
        [_, Datum::Poison] => Err(Undefined("divides by poison")),
        [_, Datum::Int(b)] if b.is_zero() => Err(Undefined("divides by zero")),
        [Datum::Int(a), Datum::Int(b)] => quotient(a, b).map(Some).ok_or(OVERFLOW),
        [Datum::Poison, Datum::Int(b)] if may_overflow && b.is_all_ones() => Err(OVERFLOW),
        [Datum::Poison, _] => Ok(Some(PoisonIf(false, Datum::Poison))),
        _ => Ok(None),
    }
}

pub(crate) fn plainly(quotient: Option<ApInt>) -> Quotient {
    Some(PoisonIf(false, quotient?.into()))
}

fn exactly(is_exact: bool, quotient: ApInt, a: &ApInt, b: &ApInt) -> Quotient {
    Some(PoisonIf(is_exact && &quotient * b != *a, quotient.into()))
}
