//! The elementary functions of `math`. Those of `GLSL.std.450` stop at 32 bits.
//!
//! GLSL leaves each undefined outside its domain. In a [`PRECISE`](crate::emit::PRECISE) function the results there
//! are those of C.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, LN_2, LOG10_2, PI};

use opweave::prelude::*;
use opweave::schema::Flags;
use opweave_standard::arith::FastMath;
use opweave_standard::math::*;
use spirv::{GlslStd450Op as Glsl, Op, Word};

use super::float::{approximate_if, is_relaxed};
use super::math::copy_sign;
use crate::emit::exact::Routine;
use crate::emit::{EmitResult, EmitSpirv, Writer};

emitters! { |op, w|
    SinRef = elementary(w, Glsl::Sin, op.fastmath());
    CosRef = elementary(w, Glsl::Cos, op.fastmath());
    TanRef = elementary(w, Glsl::Tan, op.fastmath());
    AsinRef = elementary(w, Glsl::Asin, op.fastmath());
    AcosRef = elementary(w, Glsl::Acos, op.fastmath());
    AtanRef = elementary(w, Glsl::Atan, op.fastmath());
    SinhRef = elementary(w, Glsl::Sinh, op.fastmath());
    CoshRef = elementary(w, Glsl::Cosh, op.fastmath());
    TanhRef = elementary(w, Glsl::Tanh, op.fastmath());
    AsinhRef = elementary(w, Glsl::Asinh, op.fastmath());
    AcoshRef = elementary(w, Glsl::Acosh, op.fastmath());
    AtanhRef = elementary(w, Glsl::Atanh, op.fastmath());
    ExpRef = elementary(w, Glsl::Exp, op.fastmath());
    Exp2Ref = elementary(w, Glsl::Exp2, op.fastmath());
    LogRef = if is_relaxed(w, op.fastmath()) { elementary(w, Glsl::Log, op.fastmath()) } else { logarithm(w, op.fastmath(), LN_2) };
    Log2Ref = binary_logarithm(w, op.fastmath());
    Log10Ref = logarithm(w, op.fastmath(), LOG10_2);
    SinCosRef => [(op.sin(), Glsl::Sin), (op.cos(), Glsl::Cos)]
        .into_iter()
        .try_for_each(|(result, function)| elementary(w, function, op.fastmath()).map(|id| w.define(result, id)));
    Atan2Ref = if is_relaxed(w.with_width(16..=32)?, op.fastmath()) { w.as_one(Glsl::Atan2) } else { angle(w) };
    RsqrtRef = if is_relaxed(w, op.fastmath()) {
        w.as_one(Glsl::InverseSqrt)
    } else {
        let operands = [w.float(w.result(), 1.0)?, w.exactly(Routine::SquareRoot, w.result(), &w.operands::<1>())?];
        w.exactly(Routine::Quotient, w.result(), &operands)
    };
}

fn binary_logarithm(w: &mut Writer<'_>, flags: Flags<FastMath>) -> EmitResult<Word> {
    let is_relaxed = is_relaxed(w.with_width(16..=32)?, flags);
    approximate_if(w, is_relaxed, Glsl::Log2, Routine::BinaryLogarithm)
}

/// The logarithm to the base in which that of two is `of_two`.
fn logarithm(w: &mut Writer<'_>, flags: Flags<FastMath>, of_two: f64) -> EmitResult<Word> {
    let factors = [binary_logarithm(w, flags)?, w.float(w.result(), of_two)?];
    w.compute(Op::FMul, w.result(), &factors)
}

/// How an argument compares to a bound, and the result if it does.
type SpecialCase = (Op, f64, f64);

fn special_cases(function: Glsl) -> &'static [SpecialCase] {
    use Op::{FOrdEqual as At, FOrdGreaterThan as Above, FOrdLessThan as Below};
    const INFINITY: f64 = f64::INFINITY;
    const NAN: f64 = f64::NAN;
    match function {
        Glsl::Exp | Glsl::Exp2 => &[(At, -INFINITY, 0.0), (At, INFINITY, INFINITY)],
        Glsl::Asin | Glsl::Acos => &[(Below, -1.0, NAN), (Above, 1.0, NAN)],
        Glsl::Acosh => &[(Below, 1.0, NAN)],
        Glsl::Atanh => &[(Below, -1.0, NAN), (Above, 1.0, NAN), (At, -1.0, -INFINITY), (At, 1.0, INFINITY)],
        // A driver may divide two exponentials, which overflow.
        Glsl::Tanh => &[(Below, -10.0, -1.0), (Above, 10.0, 1.0)],
        _ => &[],
    }
}

fn elementary(w: &mut Writer<'_>, function: Glsl, flags: Flags<FastMath>) -> EmitResult<Word> {
    if is_relaxed(w.with_width(16..=32)?, flags) {
        return w.as_one(function);
    }
    let (ty, [mut x]) = (w.result(), w.operands());
    if matches!(function, Glsl::Sin | Glsl::Cos | Glsl::Tan) {
        x = w.exactly(Routine::ReducedAngle, ty, &[x])?;
    }
    let mut result = w.extended(function, ty, &[x])?;
    if matches!(function, Glsl::Asinh | Glsl::Acosh) {
        result = with_large_area(w, x, result)?;
    }
    for &(comparison, bound, special) in special_cases(function) {
        let special = w.float(ty, special)?;
        result = choose(w, (x, comparison, bound), special, result)?;
    }
    let is_nan = w.compute(Op::IsNan, w.bools(ty), &[x])?;
    w.compute(Op::Select, ty, &[is_nan, x, result])
}

fn choose(
    w: &mut Writer<'_>,
    (x, comparison, bound): (Word, Op, f64),
    yes: Word,
    no: Word,
) -> EmitResult<Word> {
    let (ty, bound) = (w.result(), w.float(w.result(), bound)?);
    let holds = w.compute(comparison, w.bools(ty), &[x, bound])?;
    w.compute(Op::Select, ty, &[holds, yes, no])
}

/// A driver may square the argument of `asinh` or `acosh`, which overflows. Far from zero both are `ln 2|x|`.
fn with_large_area(w: &mut Writer<'_>, x: Word, area: Word) -> EmitResult<Word> {
    let (ty, far) = (w.result(), if w.input_width()? == 16 { 64.0 } else { 4096.0 });
    let size = w.extended(Glsl::FAbs, ty, &[x])?;
    let terms = [w.extended(Glsl::Log, ty, &[size])?, w.float(ty, LN_2)?];
    let large = w.compute(Op::FAdd, ty, &terms)?;
    let signed = copy_sign(w, [large, x])?;
    choose(w, (size, Op::FOrdGreaterThan, far), signed, area)
}

/// `atan2` from the arc tangent of a ratio of at most one, since GLSL's is undefined at the origin.
fn angle(w: &mut Writer<'_>) -> EmitResult<Word> {
    let (ty, [y, x]) = (w.result(), w.operands());
    let sizes = [w.extended(Glsl::FAbs, ty, &[x])?, w.extended(Glsl::FAbs, ty, &[y])?];
    let (lesser, greater) =
        (w.exactly(Routine::Minimum, ty, &sizes)?, w.exactly(Routine::Maximum, ty, &sizes)?);
    let ratio = w.exactly(Routine::Quotient, ty, &[lesser, greater])?;
    let (zero, diagonal, one) = (w.float(ty, 0.0)?, w.float(ty, FRAC_PI_4)?, w.float(ty, 1.0)?);
    let mut angle = w.extended(Glsl::Atan, ty, &[ratio])?;
    angle = choose(w, (greater, Op::FOrdEqual, 0.0), zero, angle)?;
    angle = choose(w, (lesser, Op::FOrdEqual, f64::INFINITY), diagonal, angle)?;
    let (steepness, side) = (w.compute(Op::FSub, ty, &sizes)?, copy_sign(w, [one, x])?);
    for (mirrors_if_negative, axis) in [(steepness, FRAC_PI_2), (side, PI)] {
        let difference = [w.float(ty, axis)?, angle];
        let mirrored = w.compute(Op::FSub, ty, &difference)?;
        angle = choose(w, (mirrors_if_negative, Op::FOrdLessThan, 0.0), mirrored, angle)?;
    }
    let signed = copy_sign(w, [angle, y])?;
    let is_nan = w.compute(Op::IsNan, w.bools(ty), &[greater])?;
    w.compute(Op::Select, ty, &[is_nan, greater, signed])
}
