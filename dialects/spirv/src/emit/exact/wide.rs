//! Unsigned integers of two words, which hold the product of two significands.

use std::ops::{Add, Sub};

use super::integer::Int;

#[derive(Clone, Copy)]
pub(super) struct Wide<'c> {
    pub(super) high: Int<'c>,
    pub(super) low: Int<'c>,
}

impl<'c> Wide<'c> {
    pub(super) fn of(low: Int<'c>) -> Self {
        Self { high: low.like(0), low }
    }

    pub(super) fn product(a: Int<'c>, b: Int<'c>) -> Self {
        Self { high: a.mul_high(b), low: a * b }
    }

    /// `other` if `condition` holds, and otherwise itself.
    pub(super) fn unless(self, condition: Int<'c>, other: Self) -> Self {
        Self { high: self.high.unless(condition, other.high), low: self.low.unless(condition, other.low) }
    }

    pub(super) fn is_zero(self) -> Int<'c> {
        (self.high | self.low).equals(0)
    }

    pub(super) fn below(self, other: Self) -> Int<'c> {
        self.high.below(other.high).unless(self.high.equals(other.high), self.low.below(other.low))
    }

    pub(super) fn leading_zeros(self) -> Int<'c> {
        self.high.leading_zeros().unless(self.high.equals(0), self.low.leading_zeros() + self.low.width())
    }

    pub(super) fn shl_or_zero(self, distance: Int<'c>) -> Self {
        let excess = distance - self.low.width();
        let carried = self.low.shl_or_zero(excess) | self.low.shr_or_zero(excess.negated());
        Self { high: self.high.shl_or_zero(distance) | carried, low: self.low.shl_or_zero(distance) }
    }

    pub(super) fn shr_or_zero(self, distance: Int<'c>) -> Self {
        let excess = distance - self.low.width();
        let carried = self.high.shr_or_zero(excess) | self.high.shl_or_zero(excess.negated());
        Self { high: self.high.shr_or_zero(distance), low: self.low.shr_or_zero(distance) | carried }
    }

    /// Shifts right, and sets the lowest bit if any bit that is lost was set.
    pub(super) fn shr_sticky(self, distance: Int<'c>) -> Self {
        let kept = self.shr_or_zero(distance);
        let is_inexact = kept.shl_or_zero(distance).below(self);
        Self { low: kept.low | distance.one_if(is_inexact), ..kept }
    }

    /// The word that begins at the highest set bit, with a sticky lowest bit, and the power of two that it counts.
    pub(super) fn leading_word(self) -> (Int<'c>, Int<'c>) {
        let zeros = self.leading_zeros();
        let Self { high, low } = self.shl_or_zero(zeros);
        (high | high.one_if(low.differs(0)), zeros.like(low.width()) - zeros)
    }
}

impl Add for Wide<'_> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let low = self.low + other.low;
        Self { high: self.high + other.high + low.one_if(low.below(self.low)), low }
    }
}

impl Sub for Wide<'_> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        let borrow = self.low.one_if(self.low.below(other.low));
        Self { high: self.high - other.high - borrow, low: self.low - other.low }
    }
}
