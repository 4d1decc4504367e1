//! `math`, as far as `GLSL.std.450` goes. Its elementary functions stop at 32 bits.

use opweave::prelude::*;
use opweave_standard::arith::FastMath;
use opweave_standard::math::*;
use spirv::{GlslStd450Op as Glsl, Op, Word};

use crate::emit::{EmitResult, EmitSpirv, Writer};

emitters! { |op, w|
    AbsFRef = w.as_one(Glsl::FAbs);
    CeilRef = w.as_one(Glsl::Ceil);
    FloorRef = w.as_one(Glsl::Floor);
    TruncRef = w.as_one(Glsl::Trunc);
    RoundEvenRef = w.as_one(Glsl::RoundEven);
    RoundRef = round_away_from_zero(w);
    SqrtRef = w.as_one(Glsl::Sqrt);
    RsqrtRef = w.as_one(Glsl::InverseSqrt);
    FmaRef = w.as_one(Glsl::Fma);
    ClampFRef = w.as_one(Glsl::NClamp);
    CopySignRef = copy_sign(w);
    SinRef = elementary(w, Glsl::Sin);
    CosRef = elementary(w, Glsl::Cos);
    TanRef = elementary(w, Glsl::Tan);
    AsinRef = elementary(w, Glsl::Asin);
    AcosRef = elementary(w, Glsl::Acos);
    AtanRef = elementary(w, Glsl::Atan);
    Atan2Ref = elementary(w, Glsl::Atan2);
    SinhRef = elementary(w, Glsl::Sinh);
    CoshRef = elementary(w, Glsl::Cosh);
    TanhRef = elementary(w, Glsl::Tanh);
    AsinhRef = elementary(w, Glsl::Asinh);
    AcoshRef = elementary(w, Glsl::Acosh);
    AtanhRef = elementary(w, Glsl::Atanh);
    ExpRef = elementary(w, Glsl::Exp);
    Exp2Ref = elementary(w, Glsl::Exp2);
    LogRef = elementary(w, Glsl::Log);
    Log2Ref = elementary(w, Glsl::Log2);
    Log10Ref = {
        let factors = [elementary(w, Glsl::Log2)?, w.float(w.result(), std::f64::consts::LOG10_2)?];
        w.compute(Op::FMul, w.result(), &factors)
    };
    PowFRef = if op.fastmath().contains(FastMath::Afn) { elementary(w, Glsl::Pow) } else { power(w) };
    SinCosRef => [(op.sin(), Glsl::Sin), (op.cos(), Glsl::Cos)]
        .into_iter()
        .try_for_each(|(result, function)| elementary(w, function).map(|id| w.define(result, id)));
    IsNanRef = w.as_one(Op::IsNan);
    IsInfRef = w.as_one(Op::IsInf);
    IsFiniteRef = {
        let either = [w.as_one(Op::IsNan)?, w.as_one(Op::IsInf)?];
        // No number is both, so these agree only if it is neither.
        w.compute(Op::LogicalEqual, w.result(), &either)
    };
    AbsIRef = w.with_width(8..=64)?.as_one(Glsl::SAbs);
    CtpopRef = w.with_width(32..=32)?.as_one(Op::BitCount);
    CtlzRef = {
        let difference = [w.splat(w.result(), 31)?, w.with_width(32..=32)?.as_one(Glsl::FindUMsb)?];
        w.compute(Op::ISub, w.result(), &difference)
    };
    CttzRef = {
        let candidates = [w.splat(w.result(), 32)?, w.with_width(32..=32)?.as_one(Glsl::FindILsb)?];
        w.extended(Glsl::UMin, w.result(), &candidates)
    };
}

fn elementary(w: &mut Writer<'_>, function: Glsl) -> EmitResult<Word> {
    w.with_width(16..=32)?.as_one(function)
}

/// GLSL's `Round` may send a half either way.
fn round_away_from_zero(w: &mut Writer<'_>) -> EmitResult<Word> {
    let (ty, [x]) = (w.result(), w.operands());
    let (whole, sign, half) = (w.as_one(Glsl::Trunc)?, w.as_one(Glsl::FSign)?, w.float(ty, 0.5)?);
    let fraction = w.compute(Op::FSub, ty, &[x, whole])?;
    let distance = w.extended(Glsl::FAbs, ty, &[fraction])?;
    let is_far = w.compute(Op::FOrdGreaterThanEqual, w.bools(ty), &[distance, half])?;
    let next = w.compute(Op::FAdd, ty, &[whole, sign])?;
    w.compute(Op::Select, ty, &[is_far, next, whole])
}

fn copy_sign(w: &mut Writer<'_>) -> EmitResult<Word> {
    let (ty, width) = (w.result(), w.input_width()?);
    let (bits, sign) = (ty.with_element(w.ctx(), Type::int(width)), 1 << (width - 1));
    let mut parts = w.operands::<2>();
    for (part, mask) in parts.iter_mut().zip([!sign, sign]) {
        let operands = [w.compute(Op::Bitcast, bits, &[*part])?, w.splat(bits, mask)?];
        *part = w.compute(Op::BitwiseAnd, bits, &operands)?;
    }
    let joined = w.compute(Op::BitwiseOr, bits, &parts)?;
    w.compute(Op::Bitcast, ty, &[joined])
}

/// GLSL's `Pow` is undefined for a negative base, and for zero to the power of zero.
fn power(w: &mut Writer<'_>) -> EmitResult<Word> {
    let (ty, [x, y]) = (w.with_width(16..=32)?.result(), w.operands());
    let (bools, zero, one, two, nan) =
        (w.bools(ty), w.float(ty, 0.0)?, w.float(ty, 1.0)?, w.float(ty, 2.0)?, w.float(ty, f64::NAN)?);
    let base = w.extended(Glsl::FAbs, ty, &[x])?;
    let magnitude = w.extended(Glsl::Pow, ty, &[base, y])?;
    let negated = w.compute(Op::FNegate, ty, &[magnitude])?;
    let parity = w.compute(Op::FMod, ty, &[y, two])?;
    let mut choose = |comparison, operands: [Word; 2], if_true, if_false| {
        let holds = w.compute(comparison, bools, &operands)?;
        w.compute(Op::Select, ty, &[holds, if_true, if_false])
    };
    let if_not_even = choose(Op::FOrdEqual, [parity, one], negated, nan)?;
    let if_negative = choose(Op::FOrdEqual, [parity, zero], magnitude, if_not_even)?;
    let if_not_zero = choose(Op::FOrdLessThan, [x, zero], if_negative, magnitude)?;
    choose(Op::FOrdEqual, [y, zero], one, if_not_zero)
}
