//! What each function computes.
//!
//! What has an exact answer is known in every format. The other functions are computed as `f64`, the same way on
//! every host, and are unknown in wider formats.

use opweave::number::Round as Rounding;
use opweave::prelude::*;
use opweave::semantics::{Datum, Undefined};

use super::*;
use crate::arith::{FastMath, float_semantics};

float_semantics! {
    AcosRef => |op, [x]| approximate(x, libm::acos);
    AcoshRef => |op, [x]| approximate(x, libm::acosh);
    AsinRef => |op, [x]| approximate(x, libm::asin);
    AsinhRef => |op, [x]| approximate(x, libm::asinh);
    AtanRef => |op, [x]| approximate(x, libm::atan);
    AtanhRef => |op, [x]| approximate(x, libm::atanh);
    CbrtRef => |op, [x]| approximate(x, libm::cbrt);
    CosRef => |op, [x]| approximate(x, libm::cos);
    CoshRef => |op, [x]| approximate(x, libm::cosh);
    ErfRef => |op, [x]| approximate(x, libm::erf);
    ErfcRef => |op, [x]| approximate(x, libm::erfc);
    ExpRef => |op, [x]| approximate(x, libm::exp);
    Exp2Ref => |op, [x]| approximate(x, libm::exp2);
    ExpM1Ref => |op, [x]| approximate(x, libm::expm1);
    LogRef => |op, [x]| approximate(x, libm::log);
    Log10Ref => |op, [x]| approximate(x, libm::log10);
    Log1pRef => |op, [x]| approximate(x, libm::log1p);
    Log2Ref => |op, [x]| approximate(x, libm::log2);
    RsqrtRef => |op, [x]| approximate(x, |x| 1.0 / libm::sqrt(x));
    SinRef => |op, [x]| approximate(x, libm::sin);
    SinhRef => |op, [x]| approximate(x, libm::sinh);
    SqrtRef => |op, [x]| approximate(x, libm::sqrt);
    TanRef => |op, [x]| approximate(x, libm::tan);
    TanhRef => |op, [x]| approximate(x, libm::tanh);
    Atan2Ref => |op, [y, x]| approximate(y, |y| libm::atan2(y, x.to_f64()));
    PowFRef => |op, [x, y]| approximate(x, |x| libm::pow(x, y.to_f64()));

    CeilRef => |op, [x]| x.round(Rounding::TowardPositive);
    FloorRef => |op, [x]| x.round(Rounding::TowardNegative);
    RoundRef => |op, [x]| x.round(Rounding::NearestTiesToAway);
    RoundEvenRef => |op, [x]| x.round(Rounding::NearestTiesToEven);
    TruncRef => |op, [x]| x.round(Rounding::TowardZero);
    AbsFRef => |op, [x]| x.abs();
    CopySignRef => |op, [x, sign]| x.copy_sign(sign);
    FmaRef => |op, [a, b, c]| a.mul_add(b, c);
    ClampFRef => |op, [x, min, max]| min.compare(max).filter(|order| order.is_le()).map(|_| x.minimum(max).maximum(min));

    IsFiniteRef => |op, [x]| !x.is_nan() && !x.is_infinite();
    IsInfRef => |op, [x]| x.is_infinite();
    IsNanRef => |op, [x]| x.is_nan();
    IsNormalRef => |op, [x]| is_normal(x);
}

semantics! {
    SinCosRef => |op, [x]: [ApFloat; 1]| {
        let part = |function| FastMath::apply(op.fastmath(), &[x], approximate(x, function));
        (part(libm::sin as fn(f64) -> f64), part(libm::cos))
    }, leeway FastMath::leeway(op.fastmath());
    FPowIRef => |op, (x, n): (ApFloat, ApInt)| {
        // Beyond 32 bits, an `f64` may not even keep whether the exponent is odd.
        let exponent = n.to_i64().and_then(|n| i32::try_from(n).ok());
        FastMath::apply(op.fastmath(), &[x], exponent.and_then(|n| approximate(x, |x| libm::pow(x, n.into()))))
    }, leeway FastMath::leeway(op.fastmath());

    AbsIRef => |_, [x]: [ApInt; 1]| x.abs();
    CtlzRef => |_, [x]: [ApInt; 1]| ApInt::new(x.width(), x.leading_zeros().into());
    CttzRef => |_, [x]: [ApInt; 1]| ApInt::new(x.width(), x.trailing_zeros().into());
    CtpopRef => |_, [x]: [ApInt; 1]| ApInt::new(x.width(), x.count_ones().into());
    IPowIRef => |_, [base, exponent]: [ApInt; 2]| integer_power(base, &exponent);
}

/// Applies a function of `f64`s, unless the format is wider or lacks the result.
fn approximate(input: ApFloat, function: impl FnOnce(f64) -> f64) -> Option<ApFloat> {
    require(input.format().width() <= 64)?;
    let wide = function(input.to_f64());
    let result = ApFloat::from_f64(input.format(), wide);
    require(result.is_nan() == wide.is_nan() && (result.is_infinite() || !wide.is_infinite()))?;
    Some(result)
}

fn is_normal(x: ApFloat) -> bool {
    // A format without a fraction has no subnormal numbers.
    let fraction = x.format().precision() - 1;
    !x.is_nan() && !x.is_infinite() && (fraction == 0 || x.abs().bits() >> fraction != 0)
}

fn integer_power(base: ApInt, exponent: &ApInt) -> Result<Datum, Undefined> {
    let (width, is_odd) = (base.width(), exponent.trailing_zeros() == 0);
    let (mut power, mut square) = (ApInt::new(width, 1), base);
    if exponent.is_negative() {
        // One over any number but a unit is rounded to zero.
        return match square.abs() {
            zero if zero.is_zero() => Err(Undefined("raises zero to a negative power")),
            one if one.is_one() => Ok(if is_odd { square } else { power }.into()),
            _ => Ok(ApInt::new(width, 0).into()),
        };
    }
    let Some(mut rest) = exponent.to_u64() else { return Ok(Datum::Unknown) };
    while rest > 0 {
        if rest % 2 == 1 {
            power = &power * &square;
        }
        (square, rest) = (&square * &square, rest / 2);
    }
    Ok(power.into())
}
