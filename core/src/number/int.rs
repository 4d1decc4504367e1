//! Two's complement integers of any width.

use std::fmt;

use num_bigint::{BigInt, BigUint, Sign};
use num_traits::{One, ToPrimitive};

/// A pattern of `width` bits. Whether it is signed is up to the reader.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct ApInt {
    width: u32,
    value: Repr,
}

/// The signed value, so that a small number is small at any width. `Large` is only for what `Small` cannot hold.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Repr {
    Small(i64),
    Large(Box<BigInt>),
}

impl ApInt {
    /// `value`, wrapped to `width` bits.
    #[inline]
    pub fn new(width: u32, value: i64) -> Self {
        let value = match width {
            0 => 0,
            1..64 => value << (64 - width) >> (64 - width),
            _ => value,
        };
        Self { width, value: Repr::Small(value) }
    }

    /// `value`, wrapped to `width` bits.
    pub fn from_big(width: u32, mut value: BigInt) -> Self {
        if value.bits() >= u64::from(width) {
            let modulus = BigInt::one() << width;
            value &= &modulus - 1;
            if width > 0 && value.bit(u64::from(width) - 1) {
                value -= modulus;
            }
        }
        Self { width, value: value.to_i64().map_or_else(|| Repr::Large(Box::new(value)), Repr::Small) }
    }

    /// The low `width` bits of little-endian `bytes`.
    pub fn from_le_bytes(width: u32, bytes: &[u8]) -> Self {
        if width > 64 {
            return Self::from_big(width, BigInt::from_bytes_le(Sign::Plus, bytes));
        }
        Self::new(width, bytes.iter().rev().fold(0, |value, &byte| value << 8 | i64::from(byte)))
    }

    /// Appends the bits, little-endian, padded with zeros to whole bytes.
    pub(crate) fn write_le_bytes(&self, out: &mut Vec<u8>) {
        let end = out.len() + self.width.div_ceil(8) as usize;
        match self.to_u64() {
            Some(value) => out.extend(value.to_le_bytes()),
            None => out.extend(self.to_unsigned().to_bytes_le()),
        }
        out.resize(end, 0);
    }

    /// The number of bits.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// Whether no bit is set.
    pub fn is_zero(&self) -> bool {
        self.value == Repr::Small(0)
    }

    /// Whether the top bit is set.
    pub fn is_negative(&self) -> bool {
        match &self.value {
            Repr::Small(value) => *value < 0,
            Repr::Large(value) => value.sign() == Sign::Minus,
        }
    }

    /// The signed value, if it fits.
    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        match self.value {
            Repr::Small(value) => Some(value),
            Repr::Large(_) => None,
        }
    }

    /// The unsigned value, if it fits.
    #[inline]
    pub fn to_u64(&self) -> Option<u64> {
        match &self.value {
            Repr::Small(value) if *value >= 0 => Some(*value as u64),
            Repr::Small(value) if self.width <= 64 => Some(*value as u64 & (u64::MAX >> (64 - self.width))),
            _ => self.to_unsigned().to_u64(),
        }
    }

    /// The signed value.
    pub fn to_signed(&self) -> BigInt {
        match &self.value {
            Repr::Small(value) => BigInt::from(*value),
            Repr::Large(value) => (**value).clone(),
        }
    }

    /// The unsigned value.
    pub fn to_unsigned(&self) -> BigUint {
        let value = self.to_signed();
        (if self.is_negative() { value + (BigInt::one() << self.width) } else { value }).into_parts().1
    }
}

impl fmt::Debug for ApInt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} : i{}", self.to_signed(), self.width)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_wrap_to_their_width() {
        assert_eq!(ApInt::new(8, 255).to_i64(), Some(-1));
        assert_eq!(ApInt::new(8, -1).to_u64(), Some(255));
        assert_eq!(ApInt::new(65, -1).to_u64(), None);
        assert_eq!(ApInt::from_big(65, (BigInt::one() << 65) - 1), ApInt::new(65, -1));
        assert_eq!(ApInt::from_big(0, 7.into()), ApInt::new(0, 0));
    }

    #[test]
    fn bytes_round_trip() {
        for width in [1, 3, 8, 33, 64, 65, 130] {
            let mut bytes = Vec::new();
            ApInt::new(width, -3).write_le_bytes(&mut bytes);
            assert_eq!(bytes.len(), width.div_ceil(8) as usize);
            assert_eq!(ApInt::from_le_bytes(width, &bytes), ApInt::new(width, -3));
        }
    }
}
