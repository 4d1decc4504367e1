//! The integers of `arith`, and its constants and selects. SPIR-V has instructions of its own for `i1`.

use opweave::prelude::*;
use opweave_standard::arith::*;
use opweave_standard::ub::PoisonRef;
use spirv::{GlslStd450Op as Glsl, Op, Word};

use crate::emit::{EmitResult, EmitSpirv, Writer};
use crate::shader::StructType;
use crate::spv::Opcode;

emitters! { |op, w|
    ConstantRef = w.constant(op.value());
    PoisonRef = w.expect_data(w.result()).and_then(|()| w.zero(w.result()));
    AddIRef = integer_or_logical(w, Op::IAdd, Op::LogicalNotEqual);
    SubIRef = integer_or_logical(w, Op::ISub, Op::LogicalNotEqual);
    MulIRef = integer_or_logical(w, Op::IMul, Op::LogicalAnd);
    AndIRef = integer_or_logical(w, Op::BitwiseAnd, Op::LogicalAnd);
    OrIRef = integer_or_logical(w, Op::BitwiseOr, Op::LogicalOr);
    XOrIRef = integer_or_logical(w, Op::BitwiseXor, Op::LogicalNotEqual);
    MaxSIRef = integer_or_logical(w, Glsl::SMax, Op::LogicalAnd);
    MaxUIRef = integer_or_logical(w, Glsl::UMax, Op::LogicalOr);
    MinSIRef = integer_or_logical(w, Glsl::SMin, Op::LogicalOr);
    MinUIRef = integer_or_logical(w, Glsl::UMin, Op::LogicalAnd);
    ShLIRef = w.with_width(8..=64)?.as_one(Op::ShiftLeftLogical);
    ShRSIRef = w.with_width(8..=64)?.as_one(Op::ShiftRightArithmetic);
    ShRUIRef = w.with_width(8..=64)?.as_one(Op::ShiftRightLogical);
    DivSIRef = w.with_width(8..=64)?.as_one(Op::SDiv);
    DivUIRef = w.with_width(8..=64)?.as_one(Op::UDiv);
    RemUIRef = w.with_width(8..=64)?.as_one(Op::UMod);
    RemSIRef = signed_remainder(w);
    CeilDivUIRef = round_quotient(w, Op::UDiv, None, Op::IAdd);
    CeilDivSIRef = round_quotient(w, Op::SDiv, Some(Op::SGreaterThanEqual), Op::IAdd);
    FloorDivSIRef = round_quotient(w, Op::SDiv, Some(Op::SLessThan), Op::ISub);
    AddUIExtendedRef => add_with_carry(w, op);
    MulSIExtendedRef => multiply_extended(w, Op::SMulExtended);
    MulUIExtendedRef => multiply_extended(w, Op::UMulExtended);
    CmpIRef = compare_integers(w, op.predicate());
    SelectRef => select(w, op);
}

fn integer_or_logical(w: &mut Writer<'_>, integer: impl Into<Opcode>, logical: Op) -> EmitResult<Word> {
    w.as_one(if w.input_width()? == 1 { logical.into() } else { integer.into() })
}

/// The quotient and the remainder. Vulkan leaves `OpSRem` undefined for negative operands.
fn divide(w: &mut Writer<'_>, division: Op, [a, b]: [Word; 2]) -> EmitResult<(Word, Word)> {
    let ty = w.with_width(8..=64)?.result();
    let quotient = w.compute(division, ty, &[a, b])?;
    let product = w.compute(Op::IMul, ty, &[quotient, b])?;
    Ok((quotient, w.compute(Op::ISub, ty, &[a, product])?))
}

/// The sign of the divisor does not matter, and without it the least number is never divided by -1, which overflows.
fn signed_remainder(w: &mut Writer<'_>) -> EmitResult<Word> {
    let [dividend, divisor] = w.operands();
    let divisor = w.extended(Glsl::SAbs, w.result(), &[divisor])?;
    divide(w, Op::SDiv, [dividend, divisor]).map(|(_, remainder)| remainder)
}

/// Moves an inexact quotient by one, if `signs` holds between zero and the operands' bits that differ.
fn round_quotient(w: &mut Writer<'_>, division: Op, signs: Option<Op>, step: Op) -> EmitResult<Word> {
    let (quotient, remainder) = divide(w, division, w.operands())?;
    let (ty, bools) = (w.result(), w.bools(w.result()));
    let (zero, one) = (w.splat(ty, 0)?, w.splat(ty, 1)?);
    let mut moves = w.compute(Op::INotEqual, bools, &[remainder, zero])?;
    if let Some(signs) = signs {
        let differing = w.as_one(Op::BitwiseXor)?;
        let holds = w.compute(signs, bools, &[differing, zero])?;
        moves = w.compute(Op::LogicalAnd, bools, &[moves, holds])?;
    }
    let moved = w.compute(step, ty, &[quotient, one])?;
    w.compute(Op::Select, ty, &[moves, moved, quotient])
}

fn add_with_carry(w: &mut Writer<'_>, op: AddUIExtendedRef<'_>) -> EmitResult {
    let sum = w.with_width(8..=64)?.as_one(Op::IAdd)?;
    let carry = w.compute(Op::ULessThan, op.type_of(op.overflow()), &[sum, w.id(op.lhs())])?;
    w.define(op.sum(), sum);
    w.define(op.overflow(), carry);
    Ok(())
}

fn multiply_extended(w: &mut Writer<'_>, multiplication: Op) -> EmitResult {
    let ty = w.with_width(8..=64)?.result();
    let halves = w.multiply_wide(multiplication, ty, w.operands())?;
    w.op.results().iter().zip(halves).for_each(|(result, half)| w.define(result, half));
    Ok(())
}

impl Writer<'_> {
    /// The low and the high half of a product.
    pub(in crate::emit) fn multiply_wide(
        &mut self,
        op: Op,
        ty: Type,
        factors: [Word; 2],
    ) -> EmitResult<[Word; 2]> {
        let pair = StructType::new(self.ctx(), &[ty, ty]).map_err(|why| self.refuse(why))?;
        let product = self.compute(op, self.ctx().ty(pair), &factors)?;
        let mut half = |index| self.compute(Op::CompositeExtract, ty, &[product, index]);
        Ok([half(0)?, half(1)?])
    }
}

fn compare_integers(w: &mut Writer<'_>, predicate: IntPredicate) -> EmitResult<Word> {
    use IntPredicate::*;
    let mut operands = w.operands::<2>();
    if w.input_width()? == 1 {
        // Widened to all ones, `true` is the greater without a sign and the lesser with one.
        let words = w.input().with_element(w.ctx(), Type::I32);
        let [zero, ones] = [w.splat(words, 0)?, w.splat(words, u64::MAX)?];
        for operand in &mut operands {
            *operand = w.compute(Op::Select, words, &[*operand, ones, zero])?;
        }
    }
    let op = match predicate {
        Eq => Op::IEqual,
        Ne => Op::INotEqual,
        Slt => Op::SLessThan,
        Sle => Op::SLessThanEqual,
        Sgt => Op::SGreaterThan,
        Sge => Op::SGreaterThanEqual,
        Ult => Op::ULessThan,
        Ule => Op::ULessThanEqual,
        Ugt => Op::UGreaterThan,
        Uge => Op::UGreaterThanEqual,
    };
    w.compute(op, w.result(), &operands)
}

/// The lowering leaves a select of anything but scalars and vectors, and later passes may make new ones.
fn select(w: &mut Writer<'_>, op: SelectRef<'_>) -> EmitResult {
    let (ty, [mut condition, if_true, if_false]) = (w.result(), w.operands());
    let Ok(lanes) = w.lanes(ty) else {
        w.expect_data(ty)?;
        let (header, [taken, merge]) = (w.label, [w.fresh_id(), w.fresh_id()]);
        w.branch_if(condition, [taken, merge], merge);
        w.begin_block(taken);
        w.instruction(Op::Branch, &[merge]);
        return w.join(
            merge,
            op.results(),
            &[([if_true][..].into(), taken), ([if_false][..].into(), header)],
        );
    };
    if w.input() == Type::I1 {
        condition = w.vector(w.bools(ty), &[condition; 4][..lanes.count as usize])?;
    }
    w.compute(Op::Select, ty, &[condition, if_true, if_false]).map(|id| w.define(op.result(), id))
}
