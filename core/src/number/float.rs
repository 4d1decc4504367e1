//! Floats in each of MLIR's formats.
//!
//! Every format of at most 64 bits embeds exactly in `f64`, and is converted through it by one table-driven
//! codec. The two wider formats are `rustc_apfloat`'s.

use std::fmt;

use rustc_apfloat::ieee::{Double, Quad, X87DoubleExtended};
use rustc_apfloat::{Float, FloatConvert};

/// Which bit patterns of a format are not finite.
#[derive(Clone, Copy, PartialEq)]
enum Specials {
    /// The top exponent holds the infinities and NaNs.
    Ieee,
    /// No infinity; all ones is NaN.
    AllOnesNan,
    /// No infinity; what would be negative zero is NaN.
    NegativeZeroNan,
    /// Every pattern is finite.
    None,
}

struct Layout {
    name: &'static str,
    width: u32,
    fraction_bits: u32,
    bias: i32,
    specials: Specials,
}

macro_rules! float_formats {
    ($($format:ident $name:literal: $width:literal, $fraction_bits:literal, $bias:literal, $specials:ident;)*) => {
        /// A floating-point format.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum FloatFormat {
            $(#[doc = concat!("`", $name, "`")] $format,)*
        }

        impl FloatFormat {
            /// Every format.
            pub const ALL: &[Self] = &[$(Self::$format),*];

            const fn layout(self) -> &'static Layout {
                match self {
                    $(Self::$format => &Layout {
                        name: $name,
                        width: $width,
                        fraction_bits: $fraction_bits,
                        bias: $bias,
                        specials: Specials::$specials,
                    },)*
                }
            }

            #[inline]
            pub(crate) fn named(name: &[u8]) -> Option<Self> {
                match name {
                    $(_ if name == $name.as_bytes() => Some(Self::$format),)*
                    _ => None,
                }
            }
        }
    };
}

float_formats! {
    F32 "f32": 32, 23, 127, Ieee;
    F64 "f64": 64, 52, 1023, Ieee;
    F16 "f16": 16, 10, 15, Ieee;
    BF16 "bf16": 16, 7, 127, Ieee;
    TF32 "tf32": 19, 10, 127, Ieee;
    F80 "f80": 80, 63, 16383, Ieee;
    F128 "f128": 128, 112, 16383, Ieee;
    F4E2M1FN "f4E2M1FN": 4, 1, 1, None;
    F6E2M3FN "f6E2M3FN": 6, 3, 1, None;
    F6E3M2FN "f6E3M2FN": 6, 2, 3, None;
    F8E5M2 "f8E5M2": 8, 2, 15, Ieee;
    F8E4M3 "f8E4M3": 8, 3, 7, Ieee;
    F8E3M4 "f8E3M4": 8, 4, 3, Ieee;
    F8E4M3FN "f8E4M3FN": 8, 3, 7, AllOnesNan;
    F8E5M2FNUZ "f8E5M2FNUZ": 8, 2, 16, NegativeZeroNan;
    F8E4M3FNUZ "f8E4M3FNUZ": 8, 3, 8, NegativeZeroNan;
    F8E4M3B11FNUZ "f8E4M3B11FNUZ": 8, 3, 11, NegativeZeroNan;
    F8E8M0FNU "f8E8M0FNU": 8, 0, 127, AllOnesNan;
}

impl FloatFormat {
    /// The name of the type, such as `f32`.
    pub const fn name(self) -> &'static str {
        self.layout().name
    }

    /// The number of bits.
    pub const fn width(self) -> u32 {
        self.layout().width
    }

    /// The number of significant bits, the leading one included.
    pub const fn precision(self) -> u32 {
        self.layout().fraction_bits + 1
    }
}

impl Layout {
    fn sign_bit(&self) -> u64 {
        1 << (self.width - 1)
    }

    fn infinity(&self) -> u64 {
        (self.sign_bit() - 1) >> self.fraction_bits << self.fraction_bits
    }

    fn largest(&self) -> u64 {
        match self.specials {
            Specials::Ieee => self.infinity() - 1,
            Specials::AllOnesNan => self.sign_bit() - 2,
            Specials::NegativeZeroNan | Specials::None => self.sign_bit() - 1,
        }
    }

    fn decode(&self, bits: u64) -> f64 {
        let magnitude = bits & (self.sign_bit() - 1);
        let sign = if magnitude == bits { 1.0 } else { -1.0 };
        if self.specials == Specials::NegativeZeroNan && bits == self.sign_bit() {
            return f64::NAN;
        }
        if magnitude > self.largest() {
            let is_infinite = self.specials == Specials::Ieee && magnitude == self.infinity();
            return (if is_infinite { f64::INFINITY } else { f64::NAN }).copysign(sign);
        }
        // Subnormal numbers share the scale of the lowest binade and lack its leading one.
        let binade = (magnitude >> self.fraction_bits).max(1);
        let significand = magnitude - ((binade - 1) << self.fraction_bits);
        sign * significand as f64 * power_of_two(binade as i32 - self.bias - self.fraction_bits as i32)
    }

    fn encode(&self, value: f64) -> u64 {
        let sign = if value.is_sign_negative() { self.sign_bit() } else { 0 };
        let exponent = exponent_of(value).max(1 - self.bias);
        let significand =
            (value.abs() * power_of_two(self.fraction_bits as i32 - exponent)).round_ties_even();
        let binade = (exponent + self.bias - 1) as u64;
        let magnitude = (binade << self.fraction_bits).saturating_add(significand as u64);
        if value.is_finite() && magnitude <= self.largest() {
            let lacks_negative_zero = self.specials == Specials::NegativeZeroNan;
            return if magnitude == 0 && lacks_negative_zero { 0 } else { sign | magnitude };
        }
        match self.specials {
            Specials::Ieee if value.is_nan() => sign | self.infinity() | 1 << (self.fraction_bits - 1),
            Specials::Ieee => sign | self.infinity(),
            Specials::AllOnesNan => sign | (self.sign_bit() - 1),
            Specials::NegativeZeroNan => self.sign_bit(),
            Specials::None => sign | self.largest(),
        }
    }
}

fn exponent_of(value: f64) -> i32 {
    (value.to_bits() >> 52 & 0x7FF) as i32 - 1023
}

fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent + 1023).clamp(1, 2046) as u64) << 52)
}

/// `f8E8M0FNU` is a bare exponent: no sign, no zero and no subnormal numbers.
fn encode_bare_exponent(value: f64) -> u64 {
    if value.is_nan() || value < 0.0 {
        return 0xFF;
    }
    let rounds_up = value.to_bits() >> 51 & 1;
    (exponent_of(value) + 127 + rounds_up as i32).clamp(0, 0xFF) as u64
}

/// A float of some format. Values are equal when their bits are, so a NaN equals itself and `0.0 != -0.0`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ApFloat {
    format: FloatFormat,
    bits: u128,
}

impl ApFloat {
    /// The float with these bits. Bits beyond the format's width are dropped.
    #[inline]
    pub fn from_bits(format: FloatFormat, bits: u128) -> Self {
        Self { format, bits: bits & (u128::MAX >> (128 - format.width())) }
    }

    /// The nearest value of `format`, ties to even.
    #[inline]
    pub fn from_f64(format: FloatFormat, value: f64) -> Self {
        let double = || Double::from_bits(value.to_bits().into());
        let bits = match format {
            FloatFormat::F64 => value.to_bits().into(),
            FloatFormat::F32 => (value as f32).to_bits().into(),
            FloatFormat::F80 => convert::<_, X87DoubleExtended>(double()).to_bits(),
            FloatFormat::F128 => convert::<_, Quad>(double()).to_bits(),
            FloatFormat::F8E8M0FNU => encode_bare_exponent(value).into(),
            _ => format.layout().encode(value).into(),
        };
        Self { format, bits }
    }

    /// Reads a decimal literal as MLIR does, by way of `f64`. Digits that `f64` cannot hold are kept, if the
    /// format has room for them.
    #[inline]
    pub(crate) fn from_decimal(format: FloatFormat, is_negative: bool, text: &[u8]) -> Option<Self> {
        let text = std::str::from_utf8(text).ok()?;
        let value = text.parse::<f64>().ok()?.copysign(if is_negative { -1.0 } else { 1.0 });
        if format.width() <= 64 {
            return Some(Self::from_f64(format, value));
        }
        let digits = text.split(['e', 'E']).next()?.replace('.', "");
        let digits = digits.trim_matches('0');
        if digits.len() <= 17 && (value.is_normal() || digits.is_empty()) {
            return Some(Self::from_f64(format, value));
        }
        let bits = match format {
            FloatFormat::F80 => text.parse::<X87DoubleExtended>().ok()?.to_bits(),
            _ => text.parse::<Quad>().ok()?.to_bits(),
        };
        Some(Self { format, bits: bits | u128::from(is_negative) << (format.width() - 1) })
    }

    /// The format.
    pub fn format(self) -> FloatFormat {
        self.format
    }

    /// The bits.
    pub fn bits(self) -> u128 {
        self.bits
    }

    /// The value: exact unless the format is `f80` or `f128`.
    pub fn to_f64(self) -> f64 {
        match self.format {
            FloatFormat::F64 => f64::from_bits(self.bits as u64),
            FloatFormat::F32 => f32::from_bits(self.bits as u32).into(),
            FloatFormat::F80 | FloatFormat::F128 => {
                f64::from_bits(convert::<_, Double>(self.to_quad()).to_bits() as u64)
            }
            FloatFormat::F8E8M0FNU if self.bits == 0xFF => f64::NAN,
            FloatFormat::F8E8M0FNU => power_of_two(self.bits as i32 - 127),
            format => format.layout().decode(self.bits as u64),
        }
    }

    /// The exact value.
    pub(super) fn to_quad(self) -> Quad {
        match self.format {
            FloatFormat::F128 => Quad::from_bits(self.bits),
            FloatFormat::F80 => convert(X87DoubleExtended::from_bits(self.bits)),
            _ => convert(Double::from_bits(self.to_f64().to_bits().into())),
        }
    }

    /// MLIR's decimal text: six digits if they are enough, and otherwise all. `None` if only the bits can
    /// be read back.
    pub(crate) fn to_decimal(self) -> Option<String> {
        let value = self.to_quad();
        if !value.is_finite() {
            return None;
        }
        let reads_back = |text: &str| {
            Self::from_decimal(self.format, value.is_negative(), text.trim_start_matches('-').as_bytes())
                == Some(self)
        };
        let decimal = super::decimal::Decimal::of(value);
        let short = decimal.short();
        let is_exact = || self.format.width() <= 64 || short.parse::<Quad>().is_ok_and(|read| read == value);
        if reads_back(&short) && is_exact() {
            return Some(short);
        }
        decimal.full(2 + self.format.precision() as usize * 59 / 196).filter(|full| reads_back(full))
    }
}

pub(super) fn convert<From: FloatConvert<To>, To: Float>(value: From) -> To {
    value.convert(&mut false).value
}

impl fmt::Debug for ApFloat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} : {}", self.to_f64(), self.format.name())
    }
}

#[cfg(test)]
mod tests {
    use rustc_apfloat::ieee::Half;

    use super::*;

    #[test]
    fn every_narrow_value_survives_f64() {
        for &format in FloatFormat::ALL.iter().filter(|format| format.width() <= 16) {
            for bits in 0..1 << format.width() {
                let value = ApFloat::from_bits(format, bits).to_f64();
                assert!(
                    value.is_nan() || ApFloat::from_f64(format, value).bits() == bits,
                    "{format:?} {bits:#x}"
                );
            }
        }
    }

    #[test]
    fn rounding_to_half_agrees_with_apfloat() {
        for step in 0..20_000 {
            let value = 1.0e-9 * 1.0017_f64.powi(step);
            let expected = convert::<_, Half>(Double::from_bits(value.to_bits().into()));
            assert_eq!(ApFloat::from_f64(FloatFormat::F16, value).bits(), expected.to_bits(), "{value}");
        }
    }
}
