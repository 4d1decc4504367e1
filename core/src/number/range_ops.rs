//! Arithmetic on ranges. Each result covers all that the operation gives for operands of one width, but for poison and
//! undefined behaviour.

use super::{Bounds, IntRange};

bitflags::bitflags! {
    /// The readings in which an operation is promised not to overflow.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct NoWrap: u8 {
        /// As signed numbers.
        const SIGNED = 1;
        /// As unsigned numbers.
        const UNSIGNED = 1 << 1;
    }
}

/// How a quotient becomes an integer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quotient {
    /// Towards zero.
    Truncated,
    /// Downwards.
    Floor,
    /// Upwards.
    Ceiling,
}

/// The bounds of a function that rises or falls steadily in each argument, unless they are too large.
fn corners(a: Bounds, b: Bounds, function: impl Fn(i128, i128) -> Option<i128>) -> Option<Bounds> {
    let all = [function(a[0], b[0])?, function(a[0], b[1])?, function(a[1], b[0])?, function(a[1], b[1])?];
    Some([all.into_iter().min()?, all.into_iter().max()?])
}

/// The number with all bits set up to the highest of `number`.
fn filled(number: i128) -> i128 {
    (number.unsigned_abs() + 1).next_power_of_two() as i128 - 1
}

impl IntRange {
    /// The range of a result whose exact value has these bounds in the signed and in the unsigned reading.
    fn of_exact(width: u32, no_wrap: NoWrap, exact: impl Fn(bool) -> Option<Bounds>) -> Self {
        let full = Self::full(width);
        let [signed, unsigned] =
            [(true, NoWrap::SIGNED), (false, NoWrap::UNSIGNED)].map(|(is_signed, flag)| {
                let (Some([low, high]), [least, most]) = (exact(is_signed), full.bounds(is_signed)) else {
                    return full;
                };
                let fitting = [low, high].map(|bound| bound.clamp(least, most));
                Self::wrapping(width, if no_wrap.contains(flag) { fitting } else { [low, high] })
            });
        signed.intersection(unsigned).unwrap_or(signed)
    }

    fn combined(self, other: Self, no_wrap: NoWrap, exact: fn(i128, i128) -> Option<i128>) -> Self {
        Self::of_exact(self.width(), no_wrap, |is_signed| {
            corners(self.bounds(is_signed), other.bounds(is_signed), exact)
        })
    }

    /// The sum.
    pub fn plus(self, other: Self, no_wrap: NoWrap) -> Self {
        self.combined(other, no_wrap, i128::checked_add)
    }

    /// The difference.
    pub fn minus(self, other: Self, no_wrap: NoWrap) -> Self {
        self.combined(other, no_wrap, i128::checked_sub)
    }

    /// The product.
    pub fn times(self, other: Self, no_wrap: NoWrap) -> Self {
        self.combined(other, no_wrap, i128::checked_mul)
    }

    /// The quotient.
    pub fn divided(self, divisor: Self, is_signed: bool, rounding: Quotient) -> Self {
        let quotient = |a: i128, b: i128| {
            let (truncated, is_negative) = (a / b, (a < 0) != (b < 0));
            Some(match rounding {
                Quotient::Floor if a % b != 0 && is_negative => truncated - 1,
                Quotient::Ceiling if a % b != 0 && !is_negative => truncated + 1,
                _ => truncated,
            })
        };
        let [low, high] = divisor.bounds(is_signed);
        let sides = [[low, high.min(-1)], [low.max(1), high]].into_iter().filter(|side| side.is_sorted());
        let bounds = sides.filter_map(|side| corners(self.bounds(is_signed), side, quotient));
        let hull = bounds.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
        hull.map_or(Self::full(self.width()), |hull| Self::wrapping(self.width(), hull))
    }

    /// The remainder of the quotient that is rounded towards zero.
    pub fn remainder(self, divisor: Self, is_signed: bool) -> Self {
        let ([low, high], [least, most]) = (self.bounds(is_signed), divisor.bounds(is_signed));
        let limit = (least.abs().max(most.abs()) - 1).max(0);
        let is_one_period = least == most && least != 0 && low / least == high / least;
        let bounds = match is_one_period {
            true => [low % least, high % least],
            false => [low.clamp(-limit, 0), high.clamp(0, limit)],
        };
        Self::wrapping(self.width(), bounds)
    }

    /// The bounds of a shift's amount, which is less than the width.
    fn as_amount(self) -> Bounds {
        self.unsigned().map(|amount| amount.min(i128::from(self.width() - 1)))
    }

    /// Shifted left.
    pub fn shifted_left(self, amount: Self, no_wrap: NoWrap) -> Self {
        Self::of_exact(self.width(), no_wrap, |is_signed| {
            corners(self.bounds(is_signed), amount.as_amount(), |a, amount| a.checked_mul(1 << amount))
        })
    }

    /// Shifted right, with copies of the top bit or with zeros.
    pub fn shifted_right(self, amount: Self, is_signed: bool) -> Self {
        let bounds = corners(self.bounds(is_signed), amount.as_amount(), |a, amount| Some(a >> amount));
        bounds.map_or(Self::full(self.width()), |bounds| Self::wrapping(self.width(), bounds))
    }

    /// The bits that all its values have, and those that some may have.
    fn bits(self) -> Bounds {
        let [low, high] = self.unsigned();
        let varying = filled(low ^ high);
        [low & !varying, high | varying]
    }

    /// The bits that both have.
    pub fn and(self, other: Self) -> Self {
        let (a, b) = (self.bits(), other.bits());
        let most = self.unsigned()[1].min(other.unsigned()[1]);
        Self::wrapping(self.width(), [a[0] & b[0], most.min(a[1] & b[1])])
    }

    /// The bits that either has.
    pub fn or(self, other: Self) -> Self {
        let (a, b) = (self.bits(), other.bits());
        let least = self.unsigned()[0].max(other.unsigned()[0]);
        Self::wrapping(self.width(), [least.max(a[0] | b[0]), a[1] | b[1]])
    }

    /// The bits that exactly one has.
    pub fn xor(self, other: Self) -> Self {
        let (a, b) = (self.bits(), other.bits());
        let (varying, bits) = ((a[0] ^ a[1]) | (b[0] ^ b[1]), a[0] ^ b[0]);
        Self::wrapping(self.width(), [bits & !varying, bits | varying])
    }

    /// The lesser of the two.
    pub fn min(self, other: Self, is_signed: bool) -> Self {
        self.chosen(other, is_signed, i128::min)
    }

    /// The greater of the two.
    pub fn max(self, other: Self, is_signed: bool) -> Self {
        self.chosen(other, is_signed, i128::max)
    }

    fn chosen(self, other: Self, is_signed: bool, choose: fn(i128, i128) -> i128) -> Self {
        let (a, b, either) = (self.bounds(is_signed), other.bounds(is_signed), self.union(other));
        let chosen = Self::wrapping(self.width(), [choose(a[0], b[0]), choose(a[1], b[1])]);
        either.intersection(chosen).unwrap_or(either)
    }

    /// Cut or extended to another width, which must have ranges.
    pub fn resized(self, width: u32, is_signed: bool) -> Self {
        let is_cut = width <= self.width();
        Self::of_exact(width, NoWrap::empty(), |reading| {
            Some(self.bounds(if is_cut { reading } else { is_signed }))
        })
    }

    /// Whether it is less than `other`, if that is certain either way.
    pub fn is_less(self, other: Self, is_signed: bool) -> Option<bool> {
        let (a, b) = (self.bounds(is_signed), other.bounds(is_signed));
        if a[1] < b[0] { Some(true) } else { (a[0] >= b[1]).then_some(false) }
    }

    /// Whether it equals `other`, if that is certain either way.
    pub fn is_equal(self, other: Self) -> Option<bool> {
        match self.intersection(other) {
            Some(_) => self.union(other).as_constant().map(|_| true),
            None => Some(false),
        }
    }
}
