//! The flags and modes of arithmetic.

use opweave::prelude::*;
use opweave::schema::Flags;
use opweave::semantics::{Datum, Leeway, PoisonIf};

/// What a float operation may assume, and how inexact it may be.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "arith.fastmath", flags = ",")]
pub enum FastMath {
    /// It follows IEEE 754.
    None = 0,
    /// It may be regrouped with others.
    Reassoc = 1,
    /// No operand or result is NaN.
    Nnan = 2,
    /// No operand or result is infinite.
    Ninf = 4,
    /// The sign of a zero does not matter.
    Nsz = 8,
    /// A division may become a product with the reciprocal.
    Arcp = 16,
    /// It may be fused with others, and so be rounded less often.
    Contract = 32,
    /// A function may be approximated.
    Afn = 64,
    /// All of those.
    Fast = 127,
}

impl FastMath {
    /// The result of an op with these flags: poison if they rule out an operand or `result`.
    #[inline]
    pub fn apply(
        flags: impl Into<Option<Flags<Self>>>,
        operands: &[ApFloat],
        result: impl Into<Datum>,
    ) -> PoisonIf<Datum> {
        let (flags, result) = (flags.into().unwrap_or_default(), result.into());
        let is_ruled_out = |value: ApFloat| {
            flags.contains(Self::Nnan) && value.is_nan() || flags.contains(Self::Ninf) && value.is_infinite()
        };
        let mut values = operands.iter().copied().chain(result.as_float());
        PoisonIf(!flags.is_empty() && values.any(is_ruled_out), result)
    }

    /// How far the result of an op with these flags may stray.
    pub fn leeway(flags: impl Into<Option<Flags<Self>>>) -> Leeway {
        let (flags, mut leeway) = (flags.into().unwrap_or_default(), Leeway::empty());
        let inexact = Self::Reassoc | Self::Arcp | Self::Contract | Self::Afn;
        leeway.set(Leeway::SIGN_OF_ZERO, flags.contains(Self::Nsz));
        leeway.set(Leeway::ROUNDING, !(flags & inexact).is_empty());
        leeway
    }
}

/// Which overflows make the result of an integer operation poison.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "arith.overflow", flags = ", ")]
pub enum Overflow {
    /// None: the result wraps.
    None = 0,
    /// Signed overflow.
    Nsw = 1,
    /// Unsigned overflow.
    Nuw = 2,
}

/// Which float stands for a value that lies between two.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(integer = 32)]
pub enum RoundingMode {
    /// The nearer; on a tie, the one whose last bit is zero.
    ToNearestEven,
    /// The lower.
    Downward,
    /// The higher.
    Upward,
    /// The one nearer to zero.
    TowardZero,
    /// The nearer; on a tie, the one further from zero.
    ToNearestAway,
}
