//! The operations whose every result IEEE 754 prescribes.

use super::float::Float;
use super::integer::{Int, repeat};
use super::wide::Wide;

/// C's `fmod`: a long division of which only the remainder is kept.
pub(super) fn remainder<'c>(x: Float<'c>, y: Float<'c>) -> Float<'c> {
    let (format, (dividend, x_exponent), (divisor, y_exponent)) = (x.format, x.parts(), y.parts());
    let (divisor, spare_bits) = (divisor.max(1), divisor.width() - format.precision());
    let [rest, _] = repeat(
        [dividend % divisor, x_exponent - y_exponent],
        |[_, places]| places.signed_above(0),
        |[rest, places]| {
            let step = places.min(spare_bits);
            [(rest << step) % divisor, places - step]
        },
    );
    let magnitude = format
        .round(rest, y_exponent)
        .unless(x.magnitude.below(y.magnitude), x.magnitude)
        .unless(x.is_nan() | y.is_nan() | x.is_infinite() | y.is_zero(), format.nan());
    Float { magnitude, ..x }
}

pub(super) fn quotient<'c>(x: Float<'c>, y: Float<'c>) -> Float<'c> {
    let (format, (dividend, x_exponent), (divisor, y_exponent)) = (x.format, x.parts(), y.parts());
    let places = format.precision() + 3;
    let (digits, rest) = dividend.long_division(divisor.max(1), format.precision(), places);
    let is_invalid = (x.is_zero() & y.is_zero()) | (x.is_infinite() & y.is_infinite());
    let magnitude = format
        .round(digits | rest.one_if(rest.differs(0)), x_exponent - y_exponent - places)
        .unless(y.is_infinite(), 0)
        .unless(x.is_infinite() | y.is_zero(), format.infinity())
        .unless(x.is_nan() | y.is_nan() | is_invalid, format.nan());
    Float { format, is_negative: x.is_negative ^ y.is_negative, magnitude }
}

/// Finds one bit of the root for each two of the radicand.
pub(super) fn square_root(x: Float<'_>) -> Float<'_> {
    let (format, (significand, exponent)) = (x.format, x.parts());
    let radicand = significand << (exponent & 1);
    let (whole_bits, places) = (format.precision() / 2 + 1, format.precision() / 2 + 3);
    let (mut root, mut rest) = (radicand.like(0), radicand.like(0));
    for position in (-places..whole_bits).rev() {
        rest = rest << 2;
        if position >= 0 {
            rest = rest | ((radicand >> (2 * position)) & 3);
        }
        let trial = (root << 2) | 1;
        let is_too_large = rest.below(trial);
        (root, rest) =
            (((root << 1) | 1).unless(is_too_large, root << 1), (rest - trial).unless(is_too_large, rest));
    }
    let magnitude = format
        .round(root | rest.one_if(rest.differs(0)), exponent.signed_shr(1) - places)
        .unless(x.is_infinite(), format.infinity())
        .unless(x.is_nan() | (x.is_negative & !x.is_zero()), format.nan());
    Float { magnitude, ..x }
}

/// One term of a sum: `digits * 2^exponent`, with only the highest bit of the digits left free for a carry.
#[derive(Clone, Copy)]
struct Term<'c> {
    is_negative: Int<'c>,
    digits: Wide<'c>,
    exponent: Int<'c>,
}

impl<'c> Term<'c> {
    fn new(is_negative: Int<'c>, digits: Wide<'c>, exponent: Int<'c>) -> Self {
        /// Below the exponent of every product, so that zero is always the lesser term.
        const OF_ZERO: i64 = -10_000;
        let distance = digits.leading_zeros() - 1;
        let exponent = (exponent - distance).unless(digits.is_zero(), OF_ZERO);
        Self { is_negative, digits: digits.shl_or_zero(distance), exponent }
    }

    fn is_smaller(self, other: Self) -> Int<'c> {
        let by_exponent = self.exponent.signed_below(other.exponent);
        by_exponent.unless(self.exponent.equals(other.exponent), self.digits.below(other.digits))
    }

    fn unless(self, condition: Int<'c>, other: Self) -> Self {
        Self {
            is_negative: self.is_negative.unless(condition, other.is_negative),
            digits: self.digits.unless(condition, other.digits),
            exponent: self.exponent.unless(condition, other.exponent),
        }
    }
}

/// `a * b + c`, rounded once.
pub(super) fn multiply_add<'c>(a: Float<'c>, b: Float<'c>, c: Float<'c>) -> Float<'c> {
    let format = a.format;
    let [(a_digits, a_exponent), (b_digits, b_exponent), (c_digits, c_exponent)] =
        [a, b, c].map(Float::parts);
    let product =
        Term::new(a.is_negative ^ b.is_negative, Wide::product(a_digits, b_digits), a_exponent + b_exponent);
    let addend = Term::new(c.is_negative, Wide::of(c_digits), c_exponent);

    let (swaps, subtracts) = (product.is_smaller(addend), product.is_negative ^ addend.is_negative);
    let (greater, lesser) = (product.unless(swaps, addend), addend.unless(swaps, product));
    let aligned = lesser.digits.shr_sticky(greater.exponent - lesser.exponent);
    let sum = (greater.digits + aligned).unless(subtracts, greater.digits - aligned);
    let (digits, scale) = sum.leading_word();

    let product_is_infinite = a.is_infinite() | b.is_infinite();
    let is_invalid = product_is_infinite & (a.is_zero() | b.is_zero() | (c.is_infinite() & subtracts));
    let magnitude = format
        .round(digits, greater.exponent + scale)
        .unless(product_is_infinite | c.is_infinite(), format.infinity())
        .unless(a.is_nan() | b.is_nan() | c.is_nan() | is_invalid, format.nan());
    let is_negative = (greater.is_negative & !(sum.is_zero() & subtracts))
        .unless(product_is_infinite, product.is_negative)
        .unless(c.is_infinite(), c.is_negative);
    Float { format, is_negative, magnitude }
}

/// Whether `x` comes before `y` in the order that has -0 before +0.
pub(super) fn is_below<'c>(x: Float<'c>, y: Float<'c>) -> Int<'c> {
    let [x, y] = [x, y].map(|each| each.magnitude.unless(each.is_negative, !each.magnitude));
    x.signed_below(y)
}

/// `x` if `takes_x` holds and otherwise `y`, but NaN if either is.
pub(super) fn extreme<'c>(x: Float<'c>, y: Float<'c>, takes_x: Int<'c>) -> Float<'c> {
    let magnitude = y.magnitude.unless(takes_x, x.magnitude).unless(x.is_nan() | y.is_nan(), x.format.nan());
    Float { magnitude, is_negative: y.is_negative.unless(takes_x, x.is_negative), ..x }
}
