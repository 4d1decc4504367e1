//! Elementary functions in fixed point, for floats of up to 32 bits.

use std::f64::consts::{LN_2, PI, SQRT_2, TAU};

use super::float::Float;
use super::integer::Int;
use super::wide::Wide;

/// `number` with this many binary places.
fn fixed(number: f64, places: i32) -> i64 {
    (number * 2_f64.powi(places)).round() as i64
}

/// A polynomial of `x`, which has 32 binary places. The sum has 30, and no coefficient is negative.
fn polynomial<'c>(x: Int<'c>, coefficients: impl DoubleEndedIterator<Item = f64>) -> Int<'c> {
    coefficients.rev().fold(x.like(0), |sum, coefficient| sum.mul_high(x) + fixed(coefficient, 30))
}

/// The parts of a float, with a significand of 24 bits.
fn single_parts(x: Float<'_>) -> (Int<'_>, Int<'_>) {
    let ((significand, exponent), lacking) = (x.parts(), 24 - x.format.precision());
    (significand << lacking, exponent - lacking)
}

/// The binary logarithm of a magnitude: whether it is negative, and its size with 56 binary places.
fn logarithm(x: Float<'_>) -> (Int<'_>, Wide<'_>) {
    // The magnitude is `m * 2^whole`, where `m = significand / one` is within a factor of the root of two from 1.
    let (significand, exponent) = single_parts(x);
    let is_below_one = significand.above(fixed(SQRT_2, 23));
    let one = significand.like(1 << 23).unless(is_below_one, 1 << 24);
    let whole = exponent + 23 + exponent.one_if(is_below_one);

    // `ln m = 2 (s + s^3 / 3 + ...)` for `s = (m - 1) / (m + 1)`, which is scaled up to keep its precision.
    let distance = (significand - one).unless(is_below_one, one - significand);
    let scale = distance.leading_zeros() - 8;
    let (scaled, _) = (distance << scale).long_division((significand + one).max(1), 25, 32);
    let s = scaled >> scale;
    let series = polynomial(s.mul_high(s), (0..7).map(|term| 2.0 / LN_2 / f64::from(2 * term + 1)));
    let fraction = Wide::product(scaled, series).shr_or_zero(scale + 6);

    let is_negative = whole.signed_below(0).unless(whole.equals(0), is_below_one);
    let whole = Wide { high: whole.unless(is_negative, whole.negated()) << 24, low: whole.like(0) };
    (is_negative, (whole + fraction).unless(is_negative ^ is_below_one, whole - fraction))
}

/// C's `log2`.
pub(super) fn binary_logarithm(x: Float<'_>) -> Float<'_> {
    let (format, (is_negative, size)) = (x.format, logarithm(x));
    let (digits, scale) = size.leading_word();
    let magnitude = format
        .round(digits, scale - 56)
        .unless(x.is_zero() | x.is_infinite(), format.infinity())
        .unless(x.is_nan() | (x.is_negative & !x.is_zero()), format.nan());
    Float { format, is_negative, magnitude }
}

/// C's `pow`, with all its special cases.
pub(super) fn power<'c>(x: Float<'c>, y: Float<'c>) -> Float<'c> {
    let (format, (y_digits, y_exponent)) = (x.format, single_parts(y));
    let (log_is_negative, log) = logarithm(x);
    let (log_digits, log_scale) = log.leading_word();
    // The exponent of the result, with 32 binary places. One that the least distance cuts short still overflows.
    let distance = (y_exponent.like(56 - 32) - log_scale - y_exponent).signed_max(12);
    let size = Wide::product(log_digits, y_digits).shr_or_zero(distance);
    let exponent = size.unless(log_is_negative ^ y.is_negative, Wide::of(distance.like(0)) - size);
    let series = (0..12).map(|term| (1..=term).map(|factor| LN_2 / f64::from(factor)).product());
    let ordinary = format.round(polynomial(exponent.low, series), exponent.high - 30);

    let y_places = y_exponent.negated().signed_max(0);
    let y_whole = y_digits.shr_or_zero(y_places);
    let y_is_whole = y_whole.shl_or_zero(y_places).equals(y_digits);
    let y_is_odd = y_is_whole & (y_whole & 1).equals(1) & y_exponent.signed_below(1) & !y.is_infinite();
    let y_is_whole = y_is_whole | y.is_infinite();
    let x_is_extreme = x.is_zero() | x.is_infinite();
    let x_is_unit = x.magnitude.equals(format.one());
    let vanishes = y.is_negative ^ x.magnitude.below(format.one());
    let is_invalid = x.is_negative & !x_is_extreme & !y_is_whole;
    let magnitude = ordinary
        .unless(
            x_is_extreme | (y.is_infinite() & !x_is_unit),
            ordinary.like(format.infinity()).unless(vanishes, 0),
        )
        .unless(x.is_nan() | y.is_nan() | is_invalid, format.nan())
        .unless(y.is_zero() | (x_is_unit & !x.is_negative), format.one());
    Float { format, is_negative: x.is_negative & y_is_odd, magnitude }
}

/// The words of `1 / TAU`, from the one before the binary point.
const TURNS_PER_RADIAN: [i64; 7] =
    [0, 0x28BE_60DB, 0x9391_054A, 0x7F09_D5F4, 0x7D4D_3770, 0x36D8_A566, 0x4F10_E410];

/// The same angle between `-PI` and `PI`, where alone Vulkan says how accurate a sine is.
pub(super) fn reduced_angle(x: Float<'_>) -> Float<'_> {
    let (format, (significand, exponent)) = (x.format, single_parts(x));
    // Earlier bits of the factor give whole turns, and later ones too little to matter.
    let position = exponent + 32;
    let word = |offset: usize| {
        let words = (0..).zip(&TURNS_PER_RADIAN[offset..]);
        words.fold(position.like(0), |chosen, (index, &word)| {
            chosen.unless((position >> 5).equals(index), word)
        })
    };
    let [first, second, third] = [0, 1, 2].map(word);
    let [high, low] = [(first, second), (second, third)]
        .map(|(high, low)| Wide { high, low }.shl_or_zero(position & 31).high);
    let turns = significand * high + significand.mul_high(low);

    let goes_back = turns.signed_below(0);
    let radians = turns.unless(goes_back, turns.negated()).mul_high(turns.like(fixed(TAU, 29)));
    let is_small = x.magnitude.below(format.round(turns.like(fixed(PI, 29)), turns.like(-29)));
    let magnitude = format
        .round(radians, turns.like(-29))
        .unless(is_small, x.magnitude)
        .unless(x.is_nan() | x.is_infinite(), format.nan());
    Float { format, is_negative: x.is_negative ^ (goes_back & !is_small), magnitude }
}
