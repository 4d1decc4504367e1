//! Folders of elementary functions.
//!
//! What has an exact answer is folded in every format. The other functions are computed as `f64`, the same way on
//! every host, and are left alone in wider formats.

use opweave::number::Round as Rounding;
use opweave::prelude::*;

use super::*;
use crate::arith::{NegFRef, folders};
use crate::func::{FloatClass, nofpclass};

/// Applies a function of `f64`s, unless the format is wider or lacks the result.
fn through_f64<const N: usize>(inputs: [ApFloat; N], function: impl Fn([f64; N]) -> f64) -> Option<ApFloat> {
    let format = inputs[0].format();
    require(format.width() <= 64)?;
    let wide = function(inputs.map(ApFloat::to_f64));
    let result = ApFloat::from_f64(format, wide);
    require(result.is_nan() == wide.is_nan() && (result.is_infinite() || !wide.is_infinite()))?;
    Some(result)
}

fn approximate(op: OpRef<'_>, function: fn(f64) -> f64) -> Option<Folded> {
    op.fold_elements(|inputs| through_f64(inputs, |[x]| function(x)))
}

/// What is an integer already is not rounded again.
fn round(op: OpRef<'_>, rounding: Rounding) -> Option<Folded> {
    let operand = op.operands().at(0);
    let roundings = [
        OpRef::is::<Ceil>,
        OpRef::is::<Floor>,
        OpRef::is::<Round>,
        OpRef::is::<RoundEven>,
        OpRef::is::<Trunc>,
    ];
    match op.ir().value(operand).defining_op() {
        Some(inner) if roundings.iter().any(|is| is(inner)) => Some(operand.into()),
        _ => op.fold_elements(|[x]: [ApFloat; 1]| Some(x.round(rounding))),
    }
}

fn classify(op: OpRef<'_>, test: fn(ApFloat) -> bool) -> Option<Folded> {
    op.fold_elements(|[x]| Some(ApInt::from(test(x))))
}

fn is_normal(x: ApFloat) -> bool {
    // A format without a fraction has no subnormal numbers.
    let fraction = x.format().precision() - 1;
    !x.is_nan() && !x.is_infinite() && (fraction == 0 || x.abs().bits() >> fraction != 0)
}

fn count_bits(op: OpRef<'_>, count: fn(&ApInt) -> u32) -> Option<Folded> {
    op.fold_elements(|[x]: [ApInt; 1]| Some(ApInt::new(x.width(), count(&x).into())))
}

/// The operand, if the same kind of op has made it.
fn idempotent(op: OpRef<'_>) -> Option<Folded> {
    let operand = op.operands().at(0);
    std::ptr::eq(op.ir().value(operand).defining_op()?.schema(), op.schema()).then(|| operand.into())
}

/// The base, if the exponent is one. That of one bit is -1.
fn first_power(op: OpRef<'_>) -> Option<Folded> {
    (op.splat_of::<ApInt>(op.operands().at(1))?.to_i64()? == 1).then(|| op.operands().at(0).into())
}

fn integer_power([base, exponent]: [ApInt; 2]) -> Option<ApInt> {
    let (width, is_odd) = (base.width(), exponent.trailing_zeros() == 0);
    let (mut power, mut square) = (ApInt::new(width, 1), base);
    if exponent.is_negative() {
        // One over zero is undefined, and one over any other number but a unit is rounded to zero.
        require(!square.is_zero())?;
        return Some(if !square.abs().is_one() {
            ApInt::new(width, 0)
        } else if is_odd {
            square
        } else {
            power
        });
    }
    let mut rest = exponent.to_u64()?;
    while rest > 0 {
        if rest % 2 == 1 {
            power = &power * &square;
        }
        (square, rest) = (&square * &square, rest / 2);
    }
    Some(power)
}

folders! {
    AcosRef => |op| approximate(*op, libm::acos);
    AcoshRef => |op| approximate(*op, libm::acosh);
    AsinRef => |op| approximate(*op, libm::asin);
    AsinhRef => |op| approximate(*op, libm::asinh);
    AtanRef => |op| approximate(*op, libm::atan);
    AtanhRef => |op| approximate(*op, libm::atanh);
    CbrtRef => |op| approximate(*op, libm::cbrt);
    CosRef => |op| approximate(*op, libm::cos);
    CoshRef => |op| approximate(*op, libm::cosh);
    ErfRef => |op| approximate(*op, libm::erf);
    ErfcRef => |op| approximate(*op, libm::erfc);
    ExpRef => |op| approximate(*op, libm::exp);
    Exp2Ref => |op| approximate(*op, libm::exp2);
    ExpM1Ref => |op| approximate(*op, libm::expm1);
    LogRef => |op| approximate(*op, libm::log);
    Log10Ref => |op| approximate(*op, libm::log10);
    Log1pRef => |op| approximate(*op, libm::log1p);
    Log2Ref => |op| approximate(*op, libm::log2);
    RsqrtRef => |op| approximate(*op, |x| 1.0 / libm::sqrt(x));
    SinRef => |op| approximate(*op, libm::sin);
    SinhRef => |op| approximate(*op, libm::sinh);
    SqrtRef => |op| approximate(*op, libm::sqrt);
    TanRef => |op| approximate(*op, libm::tan);
    TanhRef => |op| approximate(*op, libm::tanh);
    SinCosRef => |op| [libm::sin, libm::cos].into_iter().map(|function| approximate(*op, function)).collect();
    Atan2Ref => |op| op.fold_elements(|inputs| through_f64(inputs, |[y, x]| libm::atan2(y, x)));
    PowFRef => |op| op.fold_elements(|inputs| through_f64(inputs, |[x, y]| libm::pow(x, y)));
    FPowIRef => |op| first_power(*op);

    CeilRef => |op| round(*op, Rounding::TowardPositive);
    FloorRef => |op| round(*op, Rounding::TowardNegative);
    RoundRef => |op| round(*op, Rounding::NearestTiesToAway);
    RoundEvenRef => |op| round(*op, Rounding::NearestTiesToEven);
    TruncRef => |op| round(*op, Rounding::TowardZero);
    AbsFRef => |op| idempotent(*op).or_else(|| op.fold_elements(|[x]: [ApFloat; 1]| Some(x.abs())));
    CopySignRef => |op| op.fold_elements(|[x, sign]: [ApFloat; 2]| Some(x.copy_sign(sign)));
    FmaRef => |op| op.fold_elements(|[a, b, c]: [ApFloat; 3]| Some(a.mul_add(b, c)));
    ClampFRef => |op| op.fold_elements(|[x, min, max]: [ApFloat; 3]| {
        min.compare(max)?.is_le().then(|| x.minimum(max).maximum(min))
    });

    IsFiniteRef => |op| classify(*op, |x| !x.is_nan() && !x.is_infinite());
    IsInfRef => |op| classify(*op, ApFloat::is_infinite);
    IsNanRef => |op| classify(*op, ApFloat::is_nan).or_else(|| {
        require(nofpclass(op.ir().value(op.operand())).contains(FloatClass::Nan))?;
        ApInt::from(false).to_splat(op.ctx(), op.type_of(op.result())).map(Folded::from)
    });
    IsNormalRef => |op| classify(*op, is_normal);

    AbsIRef => |op| idempotent(*op).or_else(|| op.fold_elements(|[x]: [ApInt; 1]| Some(x.abs())));
    CtlzRef => |op| count_bits(*op, ApInt::leading_zeros);
    CttzRef => |op| count_bits(*op, ApInt::trailing_zeros);
    CtpopRef => |op| count_bits(*op, ApInt::count_ones);
    IPowIRef => |op| first_power(*op).or_else(|| op.fold_elements(integer_power));
}

canonical_forms!(magnitude_of_negation);

fn magnitude_of_negation(op: Id<AbsF>, b: &mut Builder<'_, '_>) -> Rewrite {
    let operand = b.defined_by::<NegFRef<'_>>(b.get(op).operand())?.operand();
    b.set(op, AbsF::OPERAND, operand);
    Some(Changed)
}
