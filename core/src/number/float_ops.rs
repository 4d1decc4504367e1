//! Arithmetic on [`ApFloat`]. Each result is the exact one rounded once, to nearest with ties to even.
//!
//! Formats of at most 32 bits compute in `f64`, which has more than twice their precision, so the second rounding
//! of a sum, product or quotient changes nothing. Other results are first rounded to odd, to the same end.

use std::cmp::Ordering;
use std::ops::{Add, Div, Mul, Neg, Rem, Sub};

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;
use rustc_apfloat::ieee::{Double, Quad, X87DoubleExtended};
use rustc_apfloat::{Float, FloatConvert, Round, Status, StatusAnd};

use super::float::convert;
use super::{ApFloat, ApInt, FloatFormat};

macro_rules! operators {
    ($($operator:ident $method:ident;)*) => {$(
        /// # Panics
        /// If the formats differ.
        impl $operator for ApFloat {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                assert_eq!(self.format(), other.format(), "the floats differ in format");
                let (format, a, b) = (self.format(), self.bits(), other.bits());
                let result = match format {
                    FloatFormat::F128 => Self::from_bits(format, Quad::from_bits(a).$method(Quad::from_bits(b)).value.to_bits()),
                    FloatFormat::F80 => {
                        let [a, b] = [a, b].map(X87DoubleExtended::from_bits);
                        Self::from_bits(format, a.$method(b).value.to_bits())
                    }
                    _ => Self::from_f64(format, self.to_f64().$method(other.to_f64())),
                };
                result.with_plain_nan()
            }
        }
    )*};
}

operators! {
    Add add;
    Sub sub;
    Mul mul;
    Div div;
    Rem rem;
}

/// Flips the sign, of a NaN too. What has no counterpart of the other sign in its format stays as it is.
impl Neg for ApFloat {
    type Output = Self;

    fn neg(self) -> Self {
        let flipped = Self::from_bits(self.format(), self.bits() ^ 1 << (self.format().width() - 1));
        let exists = self.format() != FloatFormat::F8E8M0FNU && flipped.is_nan() == self.is_nan();
        if exists { flipped } else { self }
    }
}

/// A result that was rounded towards zero, with its last bit set if that lost anything.
fn rounded_to_odd<F: Float>(StatusAnd { status, value }: StatusAnd<F>) -> F {
    if status.contains(Status::INEXACT) && value.is_finite() {
        F::from_bits(value.to_bits() | 1)
    } else {
        value
    }
}

/// The top `bits` bits of `value`, the last of them set if any lower one is, and how many are dropped.
fn top_bits(value: &BigUint, bits: u64) -> (u128, i32) {
    let dropped = value.bits().saturating_sub(bits);
    let is_inexact = value.trailing_zeros().is_some_and(|zeros| zeros < dropped);
    ((value >> dropped).to_u128().unwrap_or_default() | u128::from(is_inexact), dropped as i32)
}

impl FloatFormat {
    /// Whether some bit pattern is a NaN.
    pub fn has_nan(self) -> bool {
        ApFloat::from_f64(self, f64::NAN).is_nan()
    }
}

impl ApFloat {
    /// Machines differ in the sign and payload of the NaNs that they compute.
    #[inline]
    fn with_plain_nan(self) -> Self {
        if self.is_nan() { Self::from_f64(self.format(), f64::NAN) } else { self }
    }

    fn from_quad(format: FloatFormat, value: Quad) -> Self {
        match format {
            FloatFormat::F128 => Self::from_bits(format, value.to_bits()),
            FloatFormat::F80 => Self::from_bits(format, convert::<_, X87DoubleExtended>(value).to_bits()),
            FloatFormat::F64 => Self::from_bits(format, convert::<_, Double>(value).to_bits()),
            _ => {
                let double: Double = rounded_to_odd(value.convert_r(Round::TowardZero, &mut false));
                Self::from_f64(format, f64::from_bits(double.to_bits() as u64))
            }
        }
    }

    /// The exact value, if the format has at most 64 bits.
    #[inline]
    pub(super) fn small(self) -> Option<f64> {
        (self.format().width() <= 64).then(|| self.to_f64())
    }

    /// The nearest value of another format.
    pub fn to_format(self, format: FloatFormat) -> Self {
        match self.small() {
            Some(value) if format.width() <= 64 && !value.is_nan() => Self::from_f64(format, value),
            _ => Self::from_quad(format, self.to_quad()),
        }
    }

    /// The value of `format` that is nearest to an integer.
    pub fn from_int(format: FloatFormat, value: &BigInt) -> Self {
        let precision = if format == FloatFormat::F128 { 128 } else { 112 };
        let (top, dropped) = top_bits(value.magnitude(), precision);
        let magnitude = Quad::from_u128(top).value.scalbn(dropped);
        Self::from_quad(format, if *value < BigInt::ZERO { -magnitude } else { magnitude })
    }

    /// The value rounded towards zero, unless it is infinite or NaN.
    pub fn to_int(self) -> Option<BigInt> {
        let value = Some(self.to_quad()).filter(|value| value.is_finite())?;
        let dropped = if value.is_zero() { 0 } else { (value.ilogb() - 120).max(0) };
        Some(BigInt::from(value.scalbn(-dropped).to_i128(128).value) << dropped)
    }

    /// The bits, as an integer of the same width.
    pub fn to_bit_pattern(self) -> ApInt {
        ApInt::from_le_bytes(self.format().width(), &self.bits().to_le_bytes())
    }

    /// The float whose bits are the low ones of `bits`.
    pub fn from_bit_pattern(format: FloatFormat, bits: &ApInt) -> Self {
        let wide = || bits.resize_unsigned(128).to_unsigned().to_u128().unwrap_or_default();
        Self::from_bits(format, bits.to_u64().map_or_else(wide, u128::from))
    }

    /// Whether it is a NaN.
    #[inline]
    pub fn is_nan(self) -> bool {
        self.to_f64().is_nan()
    }

    /// Whether it is an infinity.
    pub fn is_infinite(self) -> bool {
        self.small().map_or_else(|| self.to_quad().is_infinite(), f64::is_infinite)
    }

    /// Whether it is a zero of either sign.
    #[inline]
    pub fn is_zero(self) -> bool {
        self.to_f64() == 0.0 && (self.format().width() <= 64 || self.to_quad().is_zero())
    }

    /// Whether its sign is set, as that of `-0.0` is.
    #[inline]
    pub fn is_negative(self) -> bool {
        self.to_f64().is_sign_negative()
    }

    /// Whether it is exactly `value`, with the same sign.
    #[inline]
    pub fn is_exactly(self, value: f64) -> bool {
        self.to_f64().to_bits() == value.to_bits() && self == Self::from_f64(self.format(), value)
    }

    /// Compares the values: `None` if one is NaN, and the zeros are equal.
    pub fn compare(self, other: Self) -> Option<Ordering> {
        match self.small().zip(other.small()) {
            Some((a, b)) => a.partial_cmp(&b),
            None => self.to_quad().partial_cmp(&other.to_quad()),
        }
    }

    /// Clears the sign.
    pub fn abs(self) -> Self {
        if self.is_negative() { -self } else { self }
    }

    /// Takes the sign of `other`.
    pub fn copy_sign(self, other: Self) -> Self {
        if self.is_negative() == other.is_negative() { self } else { -self }
    }

    /// `self * factor + addend`, rounded once.
    pub fn mul_add(self, factor: Self, addend: Self) -> Self {
        let (format, [a, b, c]) = (self.format(), [self, factor, addend].map(Self::to_quad));
        let exact_enough = match format {
            FloatFormat::F128 => a.mul_add(b, c).value,
            _ => rounded_to_odd(a.mul_add_r(b, c, Round::TowardZero)),
        };
        Self::from_quad(format, exact_enough).with_plain_nan()
    }

    /// The integer that `rounding` leads to, as a float.
    pub fn round(self, rounding: Round) -> Self {
        Self::from_quad(self.format(), self.to_quad().round_to_integral(rounding).value)
    }

    /// `self` if it compares to `other` as `wanted` or is the same, with `-0.0` below `0.0`. `None` with a NaN.
    fn extreme(self, other: Self, wanted: Ordering) -> Option<Self> {
        let order = self.compare(other)?.then(other.is_negative().cmp(&self.is_negative()));
        Some(if order == wanted.reverse() { other } else { self })
    }

    /// The greater, or NaN if either is. `-0.0` is less than `0.0`.
    pub fn maximum(self, other: Self) -> Self {
        self.extreme(other, Ordering::Greater).unwrap_or(if self.is_nan() { self } else { other })
    }

    /// The lesser, or NaN if either is. `-0.0` is less than `0.0`.
    pub fn minimum(self, other: Self) -> Self {
        self.extreme(other, Ordering::Less).unwrap_or(if self.is_nan() { self } else { other })
    }

    /// The greater of those that are not NaN.
    pub fn max_num(self, other: Self) -> Self {
        self.extreme(other, Ordering::Greater).unwrap_or(if self.is_nan() { other } else { self })
    }

    /// The lesser of those that are not NaN.
    pub fn min_num(self, other: Self) -> Self {
        self.extreme(other, Ordering::Less).unwrap_or(if self.is_nan() { other } else { self })
    }
}

#[cfg(test)]
mod tests {
    use rustc_apfloat::ieee::{BFloat, Float8E4M3FN, Float8E5M2, Half};

    use super::*;

    fn agrees_with<F: Float>(format: FloatFormat, step: usize) {
        let patterns = || (0..1_u128 << format.width()).step_by(step);
        for (a, b) in patterns().flat_map(|a| patterns().map(move |b| (a, b))) {
            let ([x, y], [p, q]) =
                ([a, b].map(|bits| ApFloat::from_bits(format, bits)), [a, b].map(F::from_bits));
            let found = [x + y, x * y, x / y, x % y, x.mul_add(y, x)];
            for (found, expected) in found.into_iter().zip([p + q, p * q, p / q, p % q, p.mul_add(q, p)]) {
                let both_nan = found.is_nan() && expected.value.is_nan();
                assert!(both_nan || found.bits() == expected.value.to_bits(), "{x:?} {y:?} {found:?}");
            }
        }
    }

    #[test]
    fn narrow_formats_agree_with_apfloat() {
        agrees_with::<Float8E5M2>(FloatFormat::F8E5M2, 3);
        agrees_with::<Float8E4M3FN>(FloatFormat::F8E4M3FN, 3);
        agrees_with::<Half>(FloatFormat::F16, 701);
        agrees_with::<BFloat>(FloatFormat::BF16, 701);
    }

    #[test]
    fn integers_are_rounded_once() {
        for value in [
            0,
            -1,
            (1 << 60) + (1 << 36) + 1,
            (1 << 24) + 1,
            i128::MAX,
            i128::MIN,
            (1 << 120) + (1 << 67) + 1,
        ] {
            assert_eq!(ApFloat::from_int(FloatFormat::F32, &value.into()).to_f64(), f64::from(value as f32));
            let double = ApFloat::from_int(FloatFormat::F64, &value.into());
            assert_eq!(double.to_f64(), value as f64);
            assert_eq!(double.to_int(), num_traits::FromPrimitive::from_f64(value as f64));
        }
    }

    #[test]
    fn formats_without_negative_zero_keep_their_zero_and_nan() {
        for value in [0.0, f64::NAN].map(|value| ApFloat::from_f64(FloatFormat::F8E4M3FNUZ, value)) {
            assert_eq!(-value, value);
        }
    }
}
