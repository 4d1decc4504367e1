//! What the ops on numbers compute.

use std::cmp::{max_by, min_by};

use opweave::number::Round;
use opweave::prelude::*;
use opweave::schema::{Enumeration, Flags};
use opweave::semantics::{Datum, PoisonIf};
use opweave_standard::arith::{self, meaning::*};

use crate::llvm::*;

/// The same flags in `arith`, whose rules on integers are LLVM's.
fn overflow(flags: Flags<Overflow>) -> Flags<arith::Overflow> {
    Flags::from_bits(flags.bits()).unwrap_or_default()
}

/// `arith` has the bit for `reassoc` first, and not last.
fn fastmath(flags: Flags<FastMath>) -> Flags<arith::FastMath> {
    let reassoc = FastMath::Reassoc.number();
    Flags::from_bits((flags.bits() & !reassoc) << 1 | u64::from(flags.bits() & reassoc != 0))
        .unwrap_or_default()
}

fn count(of: &ApInt, bits: u32) -> ApInt {
    ApInt::new(of.width(), bits.into())
}

/// Whether each lane of the operand becomes one lane of the result.
fn keeps_lanes(cast: OpRef<'_>) -> bool {
    let (from, to) = ends_of(cast);
    from.dims(cast.ctx()) == to.dims(cast.ctx())
}

fn keeps_width(cast: OpRef<'_>) -> bool {
    let (from, to) = ends_of(cast);
    let [from, to] = [from, to].map(|ty| ty.element(cast.ctx()).bit_width());
    from.is_some() && from == to
}

semantics! {
    AddRef => |op, pair: [ApInt; 2]| sum(overflow(op.overflow()), pair);
    SubRef => |op, pair: [ApInt; 2]| difference(overflow(op.overflow()), pair);
    MulRef => |op, pair: [ApInt; 2]| product(overflow(op.overflow()), pair);
    ShlRef => |op, pair: [ApInt; 2]| shift_left(overflow(op.overflow()), pair);
    AShrRef => |op, pair: [ApInt; 2]| shift_right_signed(op.exact(), pair);
    LShrRef => |op, pair: [ApInt; 2]| shift_right_unsigned(op.exact(), pair);
    SDivRef => |op, pair: [Datum; 2]| quotient_signed(op.exact(), pair);
    UDivRef => |op, pair: [Datum; 2]| quotient_unsigned(op.exact(), pair);
    SRemRef => |_, pair: [Datum; 2]| remainder_signed(pair);
    URemRef => |_, pair: [Datum; 2]| remainder_unsigned(pair);
    AndRef => |_, [a, b]: [ApInt; 2]| a & b;
    XOrRef => |_, [a, b]: [ApInt; 2]| a ^ b;
    OrRef => |op, [a, b]: [ApInt; 2]| PoisonIf(op.disjoint() && !(&a & &b).is_zero(), a | b);
    ICmpRef => |op, [a, b]: [ApInt; 2]| op.predicate().holds(&a, &b);
    SelectRef => |_, operands| {
        select(operands).map(|mut results| results.remove(0))
    };
}

/// The verifier lets a cast change the number of lanes, and then nothing is known.
macro_rules! cast_semantics {
    ($($view:ident => |$op:ident, $a:ident: $element:ty| $body:expr;)*) => {
        semantics! {$(
            $view => |$op, [$a]: [$element; 1]| if keeps_lanes(*$op) { $body } else { None };
        )*}
    };
}

cast_semantics! {
    SExtRef => |op, a: ApInt| Some(a.resize_signed(result_width(*op)));
    ZExtRef => |op, a: ApInt| Some(PoisonIf(op.non_negative() && a.is_negative(), a.resize_unsigned(result_width(*op))));
    TruncRef => |op, a: ApInt| Some(truncate(overflow(op.overflow()), &a, result_width(*op)));
    SIToFPRef => |op, a: ApInt| result_format(*op).map(|format| ApFloat::from_signed(format, &a));
    UIToFPRef => |op, a: ApInt| {
        result_format(*op).map(|format| PoisonIf(op.non_negative() && a.is_negative(), ApFloat::from_unsigned(format, &a)))
    };
    FPToSIRef => |op, a: ApFloat| Some(a.to_signed(result_width(*op)).map_or(Datum::Poison, Datum::from));
    FPToUIRef => |op, a: ApFloat| Some(a.to_unsigned(result_width(*op)).map_or(Datum::Poison, Datum::from));
    FPExtRef => |op, a: ApFloat| result_format(*op).and_then(|format| a.to_exactly(format));
    FPTruncRef => |op, a: ApFloat| result_format(*op).and_then(|format| a.to_rounded(format, Round::NearestTiesToEven));
    BitcastRef => |op, a: Datum| keeps_width(*op).then(|| reinterpret(a, result_format(*op)));
}

macro_rules! float_semantics {
    ($($view:ident => |$op:ident, $($operand:ident),*| $body:expr;)*) => {
        semantics! {$(
            $view => |$op, [$($operand),*]: [ApFloat; [$(stringify!($operand)),*].len()]| {
                arith::FastMath::apply(fastmath($op.fastmath()), &[$($operand),*], $body)
            }, leeway arith::FastMath::leeway(fastmath($op.fastmath()));
        )*}
    };
}

float_semantics! {
    FAddRef => |op, a, b| a + b;
    FSubRef => |op, a, b| a - b;
    FMulRef => |op, a, b| a * b;
    FDivRef => |op, a, b| a / b;
    FRemRef => |op, a, b| a % b;
    FNegRef => |op, a| -a;
    FCmpRef => |op, a, b| arith::FloatPredicate::from_number(op.predicate().number()).map(|test| test.accepts(a.compare(b)));
}

mod intrinsics {
    use opweave::number::Round;

    use super::*;
    use crate::llvm::intr::*;

    semantics! {
        SMaxRef => |_, [a, b]: [ApInt; 2]| max_by(a, b, ApInt::cmp_signed);
        SMinRef => |_, [a, b]: [ApInt; 2]| min_by(a, b, ApInt::cmp_signed);
        UMaxRef => |_, [a, b]: [ApInt; 2]| max_by(a, b, ApInt::cmp_unsigned);
        UMinRef => |_, [a, b]: [ApInt; 2]| min_by(a, b, ApInt::cmp_unsigned);
        CtPopRef => |_, [a]: [ApInt; 1]| count(&a, a.count_ones());
        CtlzRef => |op, [a]: [ApInt; 1]| PoisonIf(op.is_zero_poison() && a.is_zero(), count(&a, a.leading_zeros()));
        CttzRef => |op, [a]: [ApInt; 1]| PoisonIf(op.is_zero_poison() && a.is_zero(), count(&a, a.trailing_zeros()));
    }

    float_semantics! {
        FAbsRef => |op, a| a.abs();
        CopySignRef => |op, a, b| a.copy_sign(b);
        MaximumRef => |op, a, b| a.maximum(b);
        MinimumRef => |op, a, b| a.minimum(b);
        MaxNumRef => |op, a, b| a.max_num(b);
        MinNumRef => |op, a, b| a.min_num(b);
        FmaRef => |op, a, b, c| a.mul_add(b, c);
        CeilRef => |op, a| a.round(Round::TowardPositive);
        FloorRef => |op, a| a.round(Round::TowardNegative);
        FTruncRef => |op, a| a.round(Round::TowardZero);
        RoundRef => |op, a| a.round(Round::NearestTiesToAway);
        RoundEvenRef => |op, a| a.round(Round::NearestTiesToEven);
    }
}
