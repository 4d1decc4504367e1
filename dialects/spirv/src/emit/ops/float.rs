//! The float arithmetic of `arith` and `math`.
//!
//! Where Vulkan's instruction may give another result than the op means, it is used only if the op's `fastmath`
//! flags allow that. For a quotient and a square root, which every shader language approximates, it is enough that the
//! function is not [`PRECISE`](crate::emit::PRECISE).

use opweave::prelude::*;
use opweave::schema::Flags;
use opweave_standard::arith::*;
use opweave_standard::math::{ClampFRef, FmaRef, PowFRef, SqrtRef};
use opweave_vector::FmaRef as VectorFmaRef;
use spirv::{GlslStd450Op as Glsl, Op, Word};

use crate::emit::exact::Routine;
use crate::emit::{EmitResult, EmitSpirv, Writer};
use crate::spv::Opcode;

emitters! { |op, w|
    AddFRef = w.as_one(Op::FAdd);
    SubFRef = w.as_one(Op::FSub);
    MulFRef = w.as_one(Op::FMul);
    NegFRef = w.as_one(Op::FNegate);
    DivFRef = {
        let is_relaxed = is_relaxed(w, op.fastmath()) || op.fastmath().contains(FastMath::Arcp);
        approximate_if(w, is_relaxed, Op::FDiv, Routine::Quotient)
    };
    SqrtRef = approximate_if(w, is_relaxed(w, op.fastmath()), Glsl::Sqrt, Routine::SquareRoot);
    RemFRef = approximate_if(w, op.fastmath().contains(FastMath::Afn), Op::FRem, Routine::Remainder);
    FmaRef = approximate_if(w, op.fastmath().contains(FastMath::Afn), Glsl::Fma, Routine::MultiplyAdd);
    VectorFmaRef = w.exactly(Routine::MultiplyAdd, w.result(), &w.operands::<3>());
    PowFRef = approximate_if(w.with_width(16..=32)?, op.fastmath().contains(FastMath::Afn), Glsl::Pow, Routine::Power);
    MaxNumFRef = w.as_one(Glsl::NMax);
    MinNumFRef = w.as_one(Glsl::NMin);
    MaximumFRef = maximum(w, op.fastmath(), w.operands());
    MinimumFRef = minimum(w, op.fastmath(), w.operands());
    ClampFRef = {
        let [value, low, high] = w.operands();
        let capped = minimum(w, op.fastmath(), [value, high])?;
        maximum(w, op.fastmath(), [capped, low])
    };
    CmpFRef = compare(w, op.predicate());
}

/// Whether the current op need only be as right as Vulkan makes its instruction.
pub(super) fn is_relaxed(w: &Writer<'_>, flags: Flags<FastMath>) -> bool {
    !w.is_precise || flags.contains(FastMath::Afn)
}

pub(super) fn approximate_if(
    w: &mut Writer<'_>,
    is_allowed: bool,
    approximation: impl Into<Opcode>,
    exact: Routine,
) -> EmitResult<Word> {
    if is_allowed { w.as_one(approximation) } else { w.exactly(exact, w.result(), &w.ids(w.op.operands())) }
}

pub(super) fn maximum(w: &mut Writer<'_>, flags: Flags<FastMath>, operands: [Word; 2]) -> EmitResult<Word> {
    extreme(w, flags, (Glsl::FMax, Routine::Maximum), operands)
}

pub(super) fn minimum(w: &mut Writer<'_>, flags: Flags<FastMath>, operands: [Word; 2]) -> EmitResult<Word> {
    extreme(w, flags, (Glsl::FMin, Routine::Minimum), operands)
}

/// GLSL's extremes neither pass a NaN on nor order the zeros.
fn extreme(
    w: &mut Writer<'_>,
    flags: Flags<FastMath>,
    (approximation, exact): (Glsl, Routine),
    operands: [Word; 2],
) -> EmitResult<Word> {
    match flags.contains(FastMath::Nnan) && flags.contains(FastMath::Nsz) {
        true => w.extended(approximation, w.result(), &operands),
        false => w.exactly(exact, w.result(), &operands),
    }
}

fn either_is_nan(w: &mut Writer<'_>) -> EmitResult<Word> {
    let (bools, [a, b]) = (w.result(), w.operands());
    let each = [w.compute(Op::IsNan, bools, &[a])?, w.compute(Op::IsNan, bools, &[b])?];
    w.compute(Op::LogicalOr, bools, &each)
}

fn compare(w: &mut Writer<'_>, predicate: FloatPredicate) -> EmitResult<Word> {
    use FloatPredicate::*;
    let bools = w.result();
    w.as_one(match predicate {
        False | True => return w.splat(bools, (predicate == True).into()),
        Uno => return either_is_nan(w),
        Ord => {
            return either_is_nan(w).and_then(|nan| w.compute(Op::LogicalNot, bools, &[nan]));
        }
        Oeq => Op::FOrdEqual,
        Ogt => Op::FOrdGreaterThan,
        Oge => Op::FOrdGreaterThanEqual,
        Olt => Op::FOrdLessThan,
        Ole => Op::FOrdLessThanEqual,
        One => Op::FOrdNotEqual,
        Ueq => Op::FUnordEqual,
        Ugt => Op::FUnordGreaterThan,
        Uge => Op::FUnordGreaterThanEqual,
        Ult => Op::FUnordLessThan,
        Ule => Op::FUnordLessThanEqual,
        Une => Op::FUnordNotEqual,
    })
}
