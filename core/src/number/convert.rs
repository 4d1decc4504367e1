//! Conversions of [`ApFloat`] that say when they have no result, and that allocate nothing up to 64 bits.

use std::cmp::Ordering;

use super::{ApFloat, ApInt, FloatFormat, Round};

/// Every integer below this is an `f64`.
const EXACT_INTEGERS: u64 = 1 << 53;

impl ApFloat {
    /// The value of `format` that is nearest to a signed integer.
    pub fn from_signed(format: FloatFormat, value: &ApInt) -> Self {
        match value.to_i64().filter(|small| small.unsigned_abs() < EXACT_INTEGERS) {
            Some(small) => Self::from_f64(format, small as f64),
            None => Self::from_int(format, &value.to_signed()),
        }
    }

    /// The value of `format` that is nearest to an unsigned integer.
    pub fn from_unsigned(format: FloatFormat, value: &ApInt) -> Self {
        match value.to_u64().filter(|&small| small < EXACT_INTEGERS) {
            Some(small) => Self::from_f64(format, small as f64),
            None => Self::from_int(format, &value.to_unsigned().into()),
        }
    }

    /// The value rounded towards zero, if that is a signed integer of `width` bits.
    pub fn to_signed(self, width: u32) -> Option<ApInt> {
        if let Some(small) = self.to_small_int() {
            return Some(ApInt::new(width, small)).filter(|int| int.to_i64() == Some(small));
        }
        let exact = self.to_int()?;
        Some(ApInt::from_big(width, exact.clone())).filter(|int| int.to_signed() == exact)
    }

    /// The value rounded towards zero, if that is an unsigned integer of `width` bits.
    pub fn to_unsigned(self, width: u32) -> Option<ApInt> {
        if let Some(small) = self.to_small_int() {
            return Some(ApInt::new(width, small))
                .filter(|int| small >= 0 && int.to_u64() == Some(small as u64));
        }
        let exact = self.to_int()?;
        Some(ApInt::from_big(width, exact.clone())).filter(|int| exact == int.to_unsigned().into())
    }

    fn to_small_int(self) -> Option<i64> {
        let value = self.small()?;
        (value.abs() < EXACT_INTEGERS as f64).then_some(value as i64)
    }

    /// The same value in another format, if that has it.
    pub fn to_exactly(self, format: FloatFormat) -> Option<Self> {
        Some(self.to_format(format))
            .filter(|new| new.compare(self) == Some(Ordering::Equal) || self.is_nan() && new.is_nan())
    }

    /// The value of `format` that `rounding` leads to.
    ///
    /// `None` beyond the range of a format of under 16 bits, where targets differ, and for a rounding other than
    /// the usual one to `f80`.
    pub fn to_rounded(self, format: FloatFormat, rounding: Round) -> Option<Self> {
        let (nearest, is_small) = (self.to_format(format), format.width() < 16);
        if self.to_exactly(format).is_some() || !is_small && rounding == Round::NearestTiesToEven {
            return Some(nearest);
        }
        // Magnitudes are ordered as their bits are.
        let is_beyond = nearest.abs().compare(self.abs())?.is_gt();
        let other =
            Self::from_bits(format, nearest.bits().checked_add_signed(if is_beyond { -1 } else { 1 })?);
        let (inner, outer) = if is_beyond { (other, nearest) } else { (nearest, other) };
        let lies_between = inner.compare(self)? == outer.compare(self)?.reverse();
        if !lies_between || is_small && outer.is_infinite() || format == FloatFormat::F80 {
            return None;
        }
        let distance =
            |end: Self| (end.to_format(FloatFormat::F128) - self.to_format(FloatFormat::F128)).abs();
        Some(match rounding {
            Round::NearestTiesToAway if distance(inner) == distance(outer) => outer,
            Round::NearestTiesToEven | Round::NearestTiesToAway => nearest,
            Round::TowardPositive if !self.is_negative() => outer,
            Round::TowardNegative if self.is_negative() => outer,
            _ => inner,
        })
    }
}

#[cfg(test)]
mod tests {
    use rustc_apfloat::ieee::{Half, Single};
    use rustc_apfloat::{Float, FloatConvert};

    use super::*;

    #[test]
    fn every_rounding_agrees_with_apfloat() {
        use Round::*;
        // The step reaches exact values and ties.
        for bits in (0..1_u128 << 32).step_by(0x1000 * 257) {
            let value = ApFloat::from_bits(FloatFormat::F32, bits);
            for rounding in [NearestTiesToEven, NearestTiesToAway, TowardZero, TowardPositive, TowardNegative]
            {
                let expected: Half = Single::from_bits(bits).convert_r(rounding, &mut false).value;
                let found = value.to_rounded(FloatFormat::F16, rounding).unwrap();
                assert!(
                    value.is_nan() || found.bits() == expected.to_bits(),
                    "{value:?} {rounding:?}: {found:?}"
                );
            }
        }
    }

    #[test]
    fn a_float_out_of_range_is_no_integer() {
        let float = |value| ApFloat::from_f64(FloatFormat::F64, value);
        let signed = [127.9, 128.0, -128.9, -129.0, f64::NAN].map(|value| float(value).to_signed(8));
        assert_eq!(signed, [Some(ApInt::new(8, 127)), None, Some(ApInt::new(8, -128)), None, None]);
        let unsigned = [255.9, 256.0, -0.9, -1.0].map(|value| float(value).to_unsigned(8));
        assert_eq!(unsigned, [Some(ApInt::new(8, 255)), None, Some(ApInt::new(8, 0)), None]);
        assert_eq!(float(2_f64.powi(63)).to_unsigned(64), Some(ApInt::signed_min(64)));
        assert_eq!(float(2_f64.powi(63)).to_signed(64), None);
    }
}
