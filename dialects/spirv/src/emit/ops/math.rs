//! The ops of `math` that round, classify floats, and handle signs and bits.

use opweave::prelude::*;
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
    CopySignRef = copy_sign(w, w.operands());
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

pub(super) fn copy_sign(w: &mut Writer<'_>, mut parts: [Word; 2]) -> EmitResult<Word> {
    let (ty, width) = (w.result(), w.input_width()?);
    let (bits, sign) = (ty.with_element(w.ctx(), Type::int(width)), 1 << (width - 1));
    for (part, mask) in parts.iter_mut().zip([!sign, sign]) {
        let operands = [w.compute(Op::Bitcast, bits, &[*part])?, w.splat(bits, mask)?];
        *part = w.compute(Op::BitwiseAnd, bits, &operands)?;
    }
    let joined = w.compute(Op::BitwiseOr, bits, &parts)?;
    w.compute(Op::Bitcast, ty, &[joined])
}
