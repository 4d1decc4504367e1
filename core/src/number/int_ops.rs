//! Arithmetic on [`ApInt`]. Results wrap, and operations on two integers panic unless their widths agree.

use std::cmp::Ordering;
use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Neg, Not, Sub};

use num_bigint::BigInt;
use num_traits::One;

use super::ApInt;

/// Implements an operator, on values and on references, with `small` for at most 64 bits.
macro_rules! operators {
    ($($operator:ident $method:ident $small:ident;)*) => {$(
        impl $operator for &ApInt {
            type Output = ApInt;

            #[inline]
            fn $method(self, other: Self) -> ApInt {
                self.signed_op(other, i64::$small, BigInt::$method)
            }
        }

        impl $operator for ApInt {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                (&self).$method(&other)
            }
        }
    )*};
}

operators! {
    Add add wrapping_add;
    Sub sub wrapping_sub;
    Mul mul wrapping_mul;
    BitAnd bitand bitand;
    BitOr bitor bitor;
    BitXor bitxor bitxor;
}

impl Neg for &ApInt {
    type Output = ApInt;

    fn neg(self) -> ApInt {
        &ApInt::new(self.width(), 0) - self
    }
}

impl Not for &ApInt {
    type Output = ApInt;

    fn not(self) -> ApInt {
        &ApInt::new(self.width(), -1) ^ self
    }
}

impl Neg for ApInt {
    type Output = Self;

    fn neg(self) -> Self {
        -&self
    }
}

impl Not for ApInt {
    type Output = Self;

    fn not(self) -> Self {
        !&self
    }
}

/// An `i1`.
impl From<bool> for ApInt {
    fn from(value: bool) -> Self {
        Self::new(1, value.into())
    }
}

impl ApInt {
    #[inline]
    fn common_width(&self, other: &Self) -> u32 {
        assert_eq!(self.width(), other.width(), "the integers differ in width");
        self.width()
    }

    /// The signed value, if the width is at most 64.
    #[inline]
    fn small(&self) -> Option<i64> {
        self.to_i64().filter(|_| self.width() <= 64)
    }

    /// The unsigned value, if the width is at most 64.
    #[inline]
    fn small_unsigned(&self) -> Option<u64> {
        (self.width() <= 64).then(|| self.to_u64())?
    }

    #[inline]
    fn signed_op(&self, other: &Self, small: fn(i64, i64) -> i64, big: fn(BigInt, BigInt) -> BigInt) -> Self {
        match (self.common_width(other), self.to_i64(), other.to_i64()) {
            (width @ ..=64, Some(a), Some(b)) => Self::new(width, small(a, b)),
            (width, ..) => Self::from_big(width, big(self.to_signed(), other.to_signed())),
        }
    }

    fn unsigned_op(
        &self,
        other: &Self,
        small: fn(u64, u64) -> u64,
        big: fn(BigInt, BigInt) -> BigInt,
    ) -> Self {
        match (self.common_width(other), self.to_u64(), other.to_u64()) {
            (width @ ..=64, Some(a), Some(b)) => Self::new(width, small(a, b) as i64),
            (width, ..) => Self::from_big(width, big(self.to_unsigned().into(), other.to_unsigned().into())),
        }
    }

    /// The lowest signed value: only the top bit is set.
    pub fn signed_min(width: u32) -> Self {
        match width {
            ..=64 => Self::new(width, 1 << width.saturating_sub(1)),
            _ => Self::from_big(width, BigInt::one() << (width - 1)),
        }
    }

    /// The highest signed value: all but the top bit are set.
    pub fn signed_max(width: u32) -> Self {
        !&Self::signed_min(width)
    }

    /// Whether only the lowest bit is set.
    pub fn is_one(&self) -> bool {
        self.width() > 0 && *self == Self::new(self.width(), 1)
    }

    /// Whether every bit is set.
    pub fn is_all_ones(&self) -> bool {
        *self == Self::new(self.width(), -1)
    }

    /// Compares the signed values.
    pub fn cmp_signed(&self, other: &Self) -> Ordering {
        self.common_width(other);
        match (self.to_i64(), other.to_i64()) {
            (Some(a), Some(b)) => a.cmp(&b),
            _ => self.to_signed().cmp(&other.to_signed()),
        }
    }

    /// Compares the unsigned values.
    pub fn cmp_unsigned(&self, other: &Self) -> Ordering {
        self.is_negative().cmp(&other.is_negative()).then(self.cmp_signed(other))
    }

    /// The signed quotient, rounded towards zero. `None` if `other` is zero or the quotient does not fit.
    pub fn div_signed(&self, other: &Self) -> Option<Self> {
        let overflows = other.is_all_ones() && *self == Self::signed_min(self.width());
        (!other.is_zero() && !overflows).then(|| self.signed_op(other, i64::wrapping_div, |a, b| a / b))
    }

    /// The signed remainder, which has the sign of `self`. `None` if `other` is zero.
    pub fn rem_signed(&self, other: &Self) -> Option<Self> {
        (!other.is_zero()).then(|| self.signed_op(other, i64::wrapping_rem, |a, b| a % b))
    }

    /// The unsigned quotient, rounded down. `None` if `other` is zero.
    pub fn div_unsigned(&self, other: &Self) -> Option<Self> {
        (!other.is_zero()).then(|| self.unsigned_op(other, |a, b| a / b, |a, b| a / b))
    }

    /// The unsigned remainder. `None` if `other` is zero.
    pub fn rem_unsigned(&self, other: &Self) -> Option<Self> {
        (!other.is_zero()).then(|| self.unsigned_op(other, |a, b| a % b, |a, b| a % b))
    }

    /// The unsigned value of `amount`, if it is less than the width.
    fn shift_amount(&self, amount: &Self) -> Option<u64> {
        amount.to_u64().filter(|&amount| amount < self.width().into())
    }

    /// Shifts left. `None` if `amount` is the width or more.
    pub fn shift_left(&self, amount: &Self) -> Option<Self> {
        let amount = self.shift_amount(amount)?;
        Some(match self.small() {
            Some(value) => Self::new(self.width(), value << amount),
            None => Self::from_big(self.width(), self.to_signed() << amount),
        })
    }

    /// Shifts right, and repeats the top bit. `None` if `amount` is the width or more.
    pub fn shift_right_signed(&self, amount: &Self) -> Option<Self> {
        let amount = self.shift_amount(amount)?;
        Some(match self.small() {
            Some(value) => Self::new(self.width(), value >> amount),
            None => Self::from_big(self.width(), self.to_signed() >> amount),
        })
    }

    /// Shifts right, and fills with zeros. `None` if `amount` is the width or more.
    pub fn shift_right_unsigned(&self, amount: &Self) -> Option<Self> {
        let amount = self.shift_amount(amount)?;
        Some(match self.small_unsigned() {
            Some(value) => Self::new(self.width(), (value >> amount) as i64),
            None => Self::from_big(self.width(), (self.to_unsigned() >> amount).into()),
        })
    }

    /// Drops high bits, or repeats the top one.
    pub fn resize_signed(&self, width: u32) -> Self {
        self.to_i64().map_or_else(|| Self::from_big(width, self.to_signed()), |value| Self::new(width, value))
    }

    /// Drops high bits, or adds zeros.
    pub fn resize_unsigned(&self, width: u32) -> Self {
        if !self.is_negative() || width <= self.width() {
            return self.resize_signed(width);
        }
        match self.small_unsigned().and_then(|value| i64::try_from(value).ok()) {
            Some(value) => Self::new(width, value),
            None => Self::from_big(width, self.to_unsigned().into()),
        }
    }

    /// The magnitude of the signed value. That of the lowest value wraps to itself.
    pub fn abs(&self) -> Self {
        if self.is_negative() { -self } else { self.clone() }
    }

    /// How many bits are set.
    pub fn count_ones(&self) -> u32 {
        self.small_unsigned().map_or_else(|| self.to_unsigned().count_ones() as u32, u64::count_ones)
    }

    /// How many bits lie above the highest that is set.
    pub fn leading_zeros(&self) -> u32 {
        let significant = |value: u64| u64::BITS - value.leading_zeros();
        self.width() - self.small_unsigned().map_or_else(|| self.to_unsigned().bits() as u32, significant)
    }

    /// How many bits lie below the lowest that is set.
    pub fn trailing_zeros(&self) -> u32 {
        match self.small() {
            Some(value) => value.trailing_zeros().min(self.width()),
            None => self.to_signed().trailing_zeros().map_or(self.width(), |zeros| zeros as u32),
        }
    }

    /// Whether exactly one bit is set.
    pub fn is_power_of_two(&self) -> bool {
        self.count_ones() == 1
    }

    /// The position of the highest bit that is set, at the same width. That of zero is -1.
    pub fn log2(&self) -> Self {
        Self::new(self.width(), i64::from(self.width() - self.leading_zeros()) - 1)
    }

    /// Whether it is the lowest signed value.
    pub fn is_signed_min(&self) -> bool {
        *self == Self::signed_min(self.width())
    }

    /// Whether it is the highest signed value.
    pub fn is_signed_max(&self) -> bool {
        *self == Self::signed_max(self.width())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn eight_bits_agree_with_rust() {
        let int = |value: i8| ApInt::new(8, value.into());
        for (a, b) in (i8::MIN..=i8::MAX).flat_map(|a| (i8::MIN..=i8::MAX).step_by(3).map(move |b| (a, b))) {
            let (x, y, unsigned) =
                (&int(a), &int(b), |value: Option<u8>| value.map(|value| int(value as i8)));
            assert_eq!(
                [x + y, x - y, x * y],
                [a.wrapping_add(b), a.wrapping_sub(b), a.wrapping_mul(b)].map(int)
            );
            assert_eq!(x.div_signed(y), a.checked_div(b).map(int));
            assert_eq!(x.div_unsigned(y), unsigned((a as u8).checked_div(b as u8)));
            assert_eq!(x.rem_unsigned(y), unsigned((a as u8).checked_rem(b as u8)));
            assert_eq!(x.shift_left(y), a.checked_shl(b as u32).map(int));
            assert_eq!(x.shift_right_signed(y), a.checked_shr(b as u32).map(int));
            assert_eq!(x.shift_right_unsigned(y), unsigned((a as u8).checked_shr(b as u32)));
            assert_eq!(x.cmp_unsigned(y), (a as u8).cmp(&(b as u8)));
            assert_eq!([x.leading_zeros(), x.trailing_zeros()], [a.leading_zeros(), a.trailing_zeros()]);
        }
    }

    #[test]
    fn wide_integers_agree_with_rust() {
        let int = |value: i128| ApInt::from_big(128, value.into());
        let edges = [0, 1, -1, 7, -7, i64::MAX.into(), i64::MIN.into(), 1 << 64, i128::MIN, i128::MAX];
        for (a, b) in edges.into_iter().flat_map(|a| edges.map(|b| (a, b))) {
            let (x, y) = (&int(a), &int(b));
            assert_eq!([x + y, x * y, x ^ y], [a.wrapping_add(b), a.wrapping_mul(b), a ^ b].map(int));
            assert_eq!(x.div_signed(y), a.checked_div(b).map(int));
            assert_eq!(x.div_unsigned(y), (a as u128).checked_div(b as u128).map(|q| int(q as i128)));
            assert_eq!(x.cmp_unsigned(y), (a as u128).cmp(&(b as u128)));
            assert_eq!(x.resize_signed(64).resize_unsigned(128), int((a as u64).into()));
        }
    }
}
