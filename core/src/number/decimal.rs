//! The decimal digits of a float, as LLVM prints them.
//!
//! LLVM cuts the exact digits to a few more than it needs and only then rounds half up, so its last digit is not
//! always the nearest. To print MLIR's bytes we must do the same.

use std::borrow::Cow;
use std::sync::OnceLock;

use num_bigint::BigUint;
use num_traits::{Pow, ToPrimitive, Zero};
use rustc_apfloat::Float;
use rustc_apfloat::ieee::Quad;

/// Up to this many zeros are written out rather than using an exponent.
const MOST_PADDING: i32 = 3;
const ZEROS: &str = "000000";

fn power_of_five(exponent: u32) -> Cow<'static, BigUint> {
    static SMALL: [OnceLock<BigUint>; 128] = [const { OnceLock::new() }; 128];
    let compute = || BigUint::from(5_u8).pow(exponent);
    SMALL
        .get(exponent as usize)
        .map_or_else(|| Cow::Owned(compute()), |known| Cow::Borrowed(known.get_or_init(compute)))
}

/// A finite number, exactly: `digits * 10^exponent`.
pub(super) struct Decimal {
    sign: &'static str,
    digits: BigUint,
    exponent: i32,
}

impl Decimal {
    pub(super) fn of(value: Quad) -> Self {
        let (field, fraction) =
            ((value.to_bits() >> 112 & 0x7FFF) as i32, value.to_bits() & ((1 << 112) - 1));
        let significand = fraction | u128::from(field > 0) << 112;
        let zeros = significand.trailing_zeros().min(112);
        let (odd, power) = (BigUint::from(significand >> zeros), field.max(1) - 16383 - 112 + zeros as i32);
        let (digits, exponent) = match power {
            _ if odd.is_zero() => (odd, 0),
            0.. => (odd << power, 0),
            _ => (odd * &*power_of_five(power.unsigned_abs()), power),
        };
        Self { sign: if value.is_negative() { "-" } else { "" }, digits, exponent }
    }

    /// At most `precision` digits, with no zero at the end, and the power of ten of the first.
    fn rounded(&self, precision: usize) -> (String, i32) {
        let cut = self.digits.bits().saturating_sub((precision as u64 * 196).div_ceil(59)) * 59 / 196;
        let digits = (&self.digits >> cut) / &*power_of_five(cut as u32);
        let mut digits = digits
            .to_u128()
            .map_or_else(|| digits.to_string(), |small| itoa::Buffer::new().format(small).into());
        let mut leading = self.exponent + cut as i32 + digits.len() as i32 - 1;
        let rounds_up = digits.as_bytes().get(precision).is_some_and(|&next| next >= b'5');
        digits.truncate(precision);
        digits.truncate(digits.trim_end_matches(if rounds_up { '9' } else { '0' }).len());
        match (rounds_up, digits.pop()) {
            (_, Some(last)) => digits.push((last as u8 + u8::from(rounds_up)).into()),
            (true, None) => (digits, leading) = ("1".into(), leading + 1),
            (false, None) => digits.push('0'),
        }
        (digits, leading)
    }

    /// With at least `places` digits after the point, and `width` in the exponent.
    fn scientific(&self, digits: &str, places: usize, letter: &str, exponent: i32, width: usize) -> String {
        let ((first, rest), mut buffer) = (digits.split_at(1), itoa::Buffer::new());
        let (sign, exponent) = (if exponent < 0 { "-" } else { "+" }, buffer.format(exponent.unsigned_abs()));
        let zeros = |least: usize, text: &str| &ZEROS[..least.saturating_sub(text.len())];
        [self.sign, first, ".", rest, zeros(places, rest), letter, sign, zeros(width, exponent), exponent]
            .concat()
    }

    /// Six digits, as in `1.500000e+00`.
    pub(super) fn short(&self) -> String {
        let (digits, leading) = self.rounded(6);
        self.scientific(&digits, 6, "e", leading, 2)
    }

    /// Up to `precision` digits, as in `0.333333343` or `1.23456781E-5`. `None` if that has no decimal point.
    pub(super) fn full(&self, precision: usize) -> Option<String> {
        let (sign, (digits, leading)) = (self.sign, self.rounded(precision));
        let padding = leading + 1 - digits.len() as i32;
        if !(-MOST_PADDING..precision as i32).contains(&leading) || padding > MOST_PADDING {
            return Some(self.scientific(&digits, 1, "E", leading, 1));
        }
        match digits.split_at_checked((leading + 1).max(0) as usize).filter(|_| padding < 0)? {
            ("", fraction) => Some([sign, "0.", &ZEROS[..(-leading - 1) as usize], fraction].concat()),
            (whole, fraction) => Some([sign, whole, ".", fraction].concat()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::number::{ApFloat, FloatFormat};

    #[test]
    fn digits_agree_with_apfloat() {
        let scaled = (-400..400).map(|step| -1.37_f64.powi(step) * f64::from(step));
        for value in
            scaled.chain([0.0, 1.0, 0.001, 0.0001, 999_999.5, 9.999_999_9, 1000.0, 1.0e4, 1.5e8, 5.0e-324])
        {
            for (format, precision) in [(FloatFormat::F16, 5), (FloatFormat::F32, 9), (FloatFormat::F64, 17)]
            {
                let quad = ApFloat::from_f64(format, value).to_quad();
                if quad.is_finite() {
                    assert_eq!(Decimal::of(quad).short(), format!("{quad:#width$.6}", width = 0));
                    assert_eq!(
                        Decimal::of(quad).full(precision),
                        Some(format!("{quad:.precision$}")).filter(|text| text.contains('.'))
                    );
                }
            }
        }
    }
}
