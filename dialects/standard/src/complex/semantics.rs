//! What each op computes.
//!
//! Sums, products and what moves parts around are computed in the operands' format, and are folded. For the other
//! functions a lowering chooses among formulas that differ by more than a rounding, so those are never folded. They
//! are run as `f64`, the same way on every host, and are unknown in wider formats.

use std::f64::consts::FRAC_1_SQRT_2;

use opweave::number::BigInt;
use opweave::prelude::*;
use opweave::schema::Flags;
use opweave::semantics::{Complex, Datum, PoisonIf};

use super::*;
use crate::arith::FastMath;
use crate::arith::meaning::reinterpret;

/// For ops that have the field `fastmath` and only complex operands. Each names the parts of those.
macro_rules! exact {
    ($($view:ident => |$([$($part:ident),*]),*| $body:expr;)*) => {
        semantics! {$(
            $view => |op, [$(Complex([$($part),*])),*]: [Complex; [$(stringify!($($part)*)),*].len()]| {
                promised(op.fastmath(), &[$($($part),*),*], $body)
            }, leeway FastMath::leeway(op.fastmath());
        )*}
    };
}

exact! {
    AddRef => |[a, b], [c, d]| Complex([a + c, b + d]);
    SubRef => |[a, b], [c, d]| Complex([a - c, b - d]);
    MulRef => |[a, b], [c, d]| Complex([a * c - b * d, b * c + a * d]);
    NegRef => |[a, b]| has_sign(a).then(|| Complex([-a, -b]));
    ConjRef => |[a, b]| has_sign(a).then(|| Complex([a, -b]));
    ReRef => |[a, b]| a;
    ImRef => |[a, b]| b;
}

/// The same by a function of [`Wide`] numbers, which gives another or an `f64`.
macro_rules! approximate {
    ($($view:ident => |$first:ident $(, $second:ident)?| $body:expr;)*) => {
        semantics! {$(
            $view => |op, operands| {
                operands.map(|[$first $(, $second)?]: [Complex; [stringify!($first) $(, stringify!($second))?].len()]| {
                    let (format, parts) = ($first.0[0].format(), [$first.0 $(, $second.0)?]);
                    let ($first, $($second)?) = (widen($first), $(widen($second))?);
                    let is_known = !operands.is_folding() && format.width() <= 64;
                    promised(op.fastmath(), parts.as_flattened(), is_known.then(|| $body.rounded(format)))
                })
            }, leeway FastMath::leeway(op.fastmath());
        )*}
    };
}

approximate! {
    AbsRef => |z| abs(z);
    AngleRef => |z| libm::atan2(z[1], z[0]);
    SignRef => |z| if z == [0.0; 2] { z } else { z.map(|part| part / abs(z)) };
    DivRef => |z, w| divide(z, w);
    SqrtRef => |z| sqrt(z);
    RsqrtRef => |z| divide(ONE, sqrt(z));
    ExpRef => |z| exp(z);
    ExpM1Ref => |z| exp_minus_one(z);
    LogRef => |z| log(z);
    Log1pRef => |z| log_one_plus(z);
    PowRef => |z, w| power(z, w);
    SinRef => |z| [libm::sin(z[0]) * libm::cosh(z[1]), libm::cos(z[0]) * libm::sinh(z[1])];
    CosRef => |z| [libm::cos(z[0]) * libm::cosh(z[1]), -libm::sin(z[0]) * libm::sinh(z[1])];
    TanRef => |z| over_i(tanh(times_i(z)));
    TanhRef => |z| tanh(z);
    Atan2Ref => |y, x| over_i(log(divide(add(x, times_i(y)), sqrt(add(multiply(x, x), multiply(y, y))))));
}

semantics! {
    CreateRef => |_, parts: [ApFloat; 2]| Complex(parts);
    EqualRef => |_, [z, w]: [Complex; 2]| are_equal(z, w);
    NotEqualRef => |_, [z, w]: [Complex; 2]| !are_equal(z, w);
    BitcastRef => |op, operands| bitcast(op, &operands[0]);
    PowIRef => |op, operands| operands.map(|(z, n): (Complex, ApInt)| {
        let format = z.0[0].format();
        let n = n.to_i64().filter(|_| !operands.is_folding() && format.width() <= 64);
        promised(op.fastmath(), &z.0, n.map(|n| integer_power(widen(z), n).rounded(format)))
    }), leeway FastMath::leeway(op.fastmath());
}

/// The result of an op: poison if its flags rule out a part of an operand or of the result.
fn promised(
    flags: impl Into<Option<Flags<FastMath>>>,
    operands: &[ApFloat],
    result: impl Into<Datum>,
) -> PoisonIf<Datum> {
    let flags = flags.into();
    let PoisonIf(is_broken, result) = FastMath::apply(flags, operands, result);
    let breaks = |Complex(parts)| FastMath::apply(flags, &parts, Datum::Unknown).0;
    PoisonIf(is_broken || result.as_complex().is_some_and(breaks), result)
}

fn has_sign(part: ApFloat) -> bool {
    part.format() != FloatFormat::F8E8M0FNU
}

fn are_equal(z: Complex, w: Complex) -> bool {
    z.0.into_iter().zip(w.0).all(|(a, b)| a.compare(b).is_some_and(|order| order.is_eq()))
}

fn bitcast(op: BitcastRef<'_>, operand: &Datum) -> Option<Datum> {
    let to = op.type_of(op.result());
    let bits = match operand {
        _ if to == op.type_of(op.operand()) => return Some(operand.clone()),
        Datum::Poison => return Some(Datum::Poison),
        Datum::Int(bits) => bits.clone(),
        Datum::Float(float) => float.to_bit_pattern(),
        _ => {
            let [low, high] = operand.as_complex()?.0.map(ApFloat::to_bit_pattern);
            ApInt::from_big(
                2 * low.width(),
                BigInt::from(high.to_unsigned() << low.width() | low.to_unsigned()),
            )
        }
    };
    let Some(part) = part_of(op.ctx(), to) else {
        return Some(reinterpret(bits.into(), to.float_format()));
    };
    let format = part.float_format()?;
    let half = |shift| ApInt::from_big(format.width(), bits.to_signed() >> shift);
    Some(Complex([0, format.width()].map(|shift| ApFloat::from_bit_pattern(format, &half(shift)))).into())
}

/// The real and the imaginary part.
type Wide = [f64; 2];

const ONE: Wide = [1.0, 0.0];

fn widen(z: Complex) -> Wide {
    z.0.map(ApFloat::to_f64)
}

trait Rounded {
    fn rounded(self, format: FloatFormat) -> Datum;
}

impl Rounded for f64 {
    fn rounded(self, format: FloatFormat) -> Datum {
        ApFloat::from_f64(format, self).into()
    }
}

impl Rounded for Wide {
    fn rounded(self, format: FloatFormat) -> Datum {
        Complex(self.map(|part| ApFloat::from_f64(format, part))).into()
    }
}

fn abs([a, b]: Wide) -> f64 {
    libm::hypot(a, b)
}

fn add([a, b]: Wide, [c, d]: Wide) -> Wide {
    [a + c, b + d]
}

fn multiply([a, b]: Wide, [c, d]: Wide) -> Wide {
    [a * c - b * d, b * c + a * d]
}

fn times_i([a, b]: Wide) -> Wide {
    [-b, a]
}

fn over_i([a, b]: Wide) -> Wide {
    [b, -a]
}

/// Smith's method, which squares no part, with the infinities and zeros of C's Annex G.
fn divide([a, b]: Wide, [c, d]: Wide) -> Wide {
    let direction = |z: Wide| z.map(|part| f64::from(part.is_infinite()).copysign(part));
    let (is_finite, is_infinite) =
        (|z: Wide| z.iter().all(|part| part.is_finite()), |z| direction(z) != [0.0; 2]);
    if [c, d] == [0.0; 2] {
        [a / c, b / c]
    } else if is_infinite([a, b]) && is_finite([c, d]) {
        multiply(direction([a, b]), [c, -d]).map(|part| part * f64::INFINITY)
    } else if is_finite([a, b]) && is_infinite([c, d]) {
        multiply([a, b], direction([c, -d])).map(|part| part * 0.0)
    } else if c.abs() < d.abs() {
        let ratio = c / d;
        [a * ratio + b, b * ratio - a].map(|part| part / (d + c * ratio))
    } else {
        let ratio = d / c;
        [a + b * ratio, b - a * ratio].map(|part| part / (c + d * ratio))
    }
}

fn sqrt([a, b]: Wide) -> Wide {
    if [a, b] == [0.0; 2] || b.is_infinite() {
        return [b.abs(), b];
    }
    // Large numbers are halved first, so that their sum does not overflow.
    let larger = match a.abs().max(b.abs()) > 1.0 {
        true => libm::sqrt(a.abs() / 2.0 + abs([a / 2.0, b / 2.0])),
        false if a.abs().max(b.abs()) >= f64::MIN_POSITIVE => libm::sqrt((a.abs() + abs([a, b])) / 2.0),
        false => libm::sqrt(a.abs() + abs([a, b])) * FRAC_1_SQRT_2,
    };
    let smaller = b.abs() / (2.0 * larger);
    if a >= 0.0 { [larger, smaller.copysign(b)] } else { [smaller, larger.copysign(b)] }
}

fn exp([a, b]: Wide) -> Wide {
    let length = libm::exp(a);
    [length * libm::cos(b), if b == 0.0 { b } else { length * libm::sin(b) }]
}

fn exp_minus_one([a, b]: Wide) -> Wide {
    let half = libm::sin(b / 2.0);
    [libm::expm1(a) * libm::cos(b) - 2.0 * half * half, exp([a, b])[1]]
}

fn log([a, b]: Wide) -> Wide {
    [libm::log(abs([a, b])), libm::atan2(b, a)]
}

fn log_one_plus([a, b]: Wide) -> Wide {
    let [length, angle] = log([1.0 + a, b]);
    [if abs([a, b]) < 0.5 { libm::log1p(a * (2.0 + a) + b * b) / 2.0 } else { length }, angle]
}

fn power(base: Wide, exponent: Wide) -> Wide {
    if exponent == [0.0; 2] || base == ONE {
        ONE
    } else if base == [0.0; 2] && exponent[0] > 0.0 {
        [0.0; 2]
    } else {
        exp(multiply(exponent, log(base)))
    }
}

fn integer_power(base: Wide, exponent: i64) -> Wide {
    let size = exponent.unsigned_abs();
    let Some(top) = size.checked_ilog2() else { return ONE };
    let power = (0..top).rev().fold(base, |power, bit| match size >> bit & 1 {
        0 => multiply(power, power),
        _ => multiply(multiply(power, power), base),
    });
    if exponent < 0 { divide(ONE, power) } else { power }
}

/// Kahan's formula. Far from the imaginary axis, where its squares would overflow, the real part is one.
fn tanh([a, b]: Wide) -> Wide {
    if a.abs() > 20.0 {
        return [1.0_f64.copysign(a), 4.0 * libm::sin(b) * libm::cos(b) * libm::exp(-2.0 * a.abs())];
    }
    let (tangent, sine) = (libm::tan(b), libm::sinh(a));
    let secant_squared = 1.0 + tangent * tangent;
    [secant_squared * libm::cosh(a) * sine, tangent].map(|part| part / (1.0 + secant_squared * sine * sine))
}
