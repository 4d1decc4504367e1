//! What each op computes, with LLVM's rules for poison and undefined behaviour.

use std::cmp::{Ordering, max_by, min_by};

use opweave::number::Round;
use opweave::prelude::*;
use opweave::semantics::Datum;

use super::meaning::*;
use super::*;

semantics! {
    AddIRef => |op, pair: [ApInt; 2]| sum(op.overflow(), pair);
    SubIRef => |op, pair: [ApInt; 2]| difference(op.overflow(), pair);
    MulIRef => |op, pair: [ApInt; 2]| product(op.overflow(), pair);
    AndIRef => |_, [a, b]: [ApInt; 2]| a & b;
    OrIRef => |_, [a, b]: [ApInt; 2]| a | b;
    XOrIRef => |_, [a, b]: [ApInt; 2]| a ^ b;
    MaxSIRef => |_, [a, b]: [ApInt; 2]| max_by(a, b, ApInt::cmp_signed);
    MinSIRef => |_, [a, b]: [ApInt; 2]| min_by(a, b, ApInt::cmp_signed);
    MaxUIRef => |_, [a, b]: [ApInt; 2]| max_by(a, b, ApInt::cmp_unsigned);
    MinUIRef => |_, [a, b]: [ApInt; 2]| min_by(a, b, ApInt::cmp_unsigned);
    ShLIRef => |op, pair: [ApInt; 2]| shift_left(op.overflow(), pair);
    ShRSIRef => |op, pair: [ApInt; 2]| shift_right_signed(op.exact(), pair);
    ShRUIRef => |op, pair: [ApInt; 2]| shift_right_unsigned(op.exact(), pair);

    DivSIRef => |op, pair: [Datum; 2]| quotient_signed(op.exact(), pair);
    DivUIRef => |op, pair: [Datum; 2]| quotient_unsigned(op.exact(), pair);
    CeilDivSIRef => |_, pair: [Datum; 2]| divide(pair, true, |a, b| plainly(signed_quotient(a, b, 1)));
    FloorDivSIRef => |_, pair: [Datum; 2]| divide(pair, true, |a, b| plainly(signed_quotient(a, b, -1)));
    CeilDivUIRef => |_, pair: [Datum; 2]| divide(pair, false, |a, b| plainly(unsigned_ceiling(a, b)));
    RemSIRef => |_, pair: [Datum; 2]| remainder_signed(pair);
    RemUIRef => |_, pair: [Datum; 2]| remainder_unsigned(pair);

    AddUIExtendedRef => |_, [a, b]: [ApInt; 2]| (&a + &b, (&a + &b).cmp_unsigned(&a).is_lt());
    MulSIExtendedRef => |_, [a, b]: [ApInt; 2]| (&a * &b, high_half(&a, &b, ApInt::resize_signed));
    MulUIExtendedRef => |_, [a, b]: [ApInt; 2]| (&a * &b, high_half(&a, &b, ApInt::resize_unsigned));

    CmpIRef => |op, [a, b]: [ApInt; 2]| op.predicate().holds(&a, &b);
    SelectRef => |_, operands| select(operands);

    ExtSIRef => |op, [a]: [ApInt; 1]| a.resize_signed(result_width(*op));
    ExtUIRef => |op, [a]: [ApInt; 1]| a.resize_unsigned(result_width(*op));
    IndexCastRef => |op, [a]: [ApInt; 1]| a.resize_signed(result_width(*op));
    IndexCastUIRef => |op, [a]: [ApInt; 1]| a.resize_unsigned(result_width(*op));
    TruncIRef => |op, [a]: [ApInt; 1]| truncate(op.overflow(), &a, result_width(*op));
    SIToFPRef => |op, [a]: [ApInt; 1]| Some(ApFloat::from_signed(result_format(*op)?, &a));
    UIToFPRef => |op, [a]: [ApInt; 1]| Some(ApFloat::from_unsigned(result_format(*op)?, &a));
    FPToSIRef => |op, [a]: [ApFloat; 1]| a.to_signed(result_width(*op)).map_or(Datum::Poison, Datum::from);
    FPToUIRef => |op, [a]: [ApFloat; 1]| a.to_unsigned(result_width(*op)).map_or(Datum::Poison, Datum::from);
    BitcastRef => |op, [a]: [Datum; 1]| reinterpret(a, result_format(*op));
}

/// Implements `Semantics` for ops that have the field `fastmath` and only floats as operands.
macro_rules! float_semantics {
    ($($view:ident => |$op:ident, [$($operand:ident),*]| $body:expr;)*) => {
        semantics! {$(
            $view => |$op, [$($operand),*]: [ApFloat; [$(stringify!($operand)),*].len()]| {
                $crate::arith::FastMath::apply($op.fastmath(), &[$($operand),*], $body)
            }, leeway $crate::arith::FastMath::leeway($op.fastmath());
        )*}
    };
}
pub(crate) use float_semantics;

float_semantics! {
    AddFRef => |op, [a, b]| a + b;
    SubFRef => |op, [a, b]| a - b;
    MulFRef => |op, [a, b]| a * b;
    DivFRef => |op, [a, b]| can_divide_by(b).then(|| a / b);
    RemFRef => |op, [a, b]| can_divide_by(b).then(|| a % b);
    MaximumFRef => |op, [a, b]| a.maximum(b);
    MinimumFRef => |op, [a, b]| a.minimum(b);
    MaxNumFRef => |op, [a, b]| a.max_num(b);
    MinNumFRef => |op, [a, b]| a.min_num(b);
    NegFRef => |op, [a]| (a.format() != FloatFormat::F8E8M0FNU).then(|| -a);
    CmpFRef => |op, [a, b]| op.predicate().accepts(a.compare(b));
    ExtFRef => |op, [a]| result_format(*op).and_then(|format| a.to_exactly(format));
    TruncFRef => |op, [a]| narrow(*op, a, op.rounding());
    ScalingExtFRef => |op, [a, scale]| {
        result_format(*op).and_then(|format| Some(a.to_exactly(format)? * power_of_two(scale, format)?))
    };
    ScalingTruncFRef => |op, [a, scale]| {
        power_of_two(scale, a.format()).and_then(|scale| narrow(*op, a / scale, op.rounding()))
    };
}

/// Adds `step` to a quotient that was rounded towards zero, if it is inexact and lies on that side of zero.
pub(crate) fn signed_quotient(a: &ApInt, b: &ApInt, step: i64) -> Option<ApInt> {
    let quotient = a.div_signed(b)?;
    let moves = !a.rem_signed(b)?.is_zero() && (a.is_negative() != b.is_negative()) == (step < 0);
    Some(quotient + ApInt::new(a.width(), if moves { step } else { 0 }))
}

pub(crate) fn unsigned_ceiling(a: &ApInt, b: &ApInt) -> Option<ApInt> {
    Some(a.div_unsigned(b)? + ApInt::new(a.width(), (!a.rem_unsigned(b)?.is_zero()).into()))
}

fn high_half(a: &ApInt, b: &ApInt, widen: fn(&ApInt, u32) -> ApInt) -> ApInt {
    let product = widen(a, 2 * a.width()) * widen(b, 2 * a.width());
    ApInt::from_big(a.width(), product.to_signed() >> a.width())
}

/// A format without NaN has no result for a division by zero.
fn can_divide_by(divisor: ApFloat) -> bool {
    !divisor.is_zero() || divisor.format().has_nan()
}

/// A scale in another format, if it is nothing but an exponent.
fn power_of_two(scale: ApFloat, format: FloatFormat) -> Option<ApFloat> {
    scale.to_exactly(FloatFormat::F8E8M0FNU)?.to_exactly(format)
}

fn narrow(op: OpRef<'_>, value: ApFloat, mode: Option<RoundingMode>) -> Option<ApFloat> {
    let rounding = match mode.unwrap_or(RoundingMode::ToNearestEven) {
        RoundingMode::ToNearestEven => Round::NearestTiesToEven,
        RoundingMode::Downward => Round::TowardNegative,
        RoundingMode::Upward => Round::TowardPositive,
        RoundingMode::TowardZero => Round::TowardZero,
        RoundingMode::ToNearestAway => Round::NearestTiesToAway,
    };
    value.to_rounded(result_format(op)?, rounding)
}

impl IntPredicate {
    /// Whether it holds for two integers of one width.
    pub fn holds(self, a: &ApInt, b: &ApInt) -> bool {
        let is_unsigned = matches!(self, Self::Ult | Self::Ule | Self::Ugt | Self::Uge);
        self.accepts(if is_unsigned { a.cmp_unsigned(b) } else { a.cmp_signed(b) })
    }

    pub(crate) fn accepts(self, order: Ordering) -> bool {
        match self {
            Self::Eq => order.is_eq(),
            Self::Ne => order.is_ne(),
            Self::Slt | Self::Ult => order.is_lt(),
            Self::Sle | Self::Ule => order.is_le(),
            Self::Sgt | Self::Ugt => order.is_gt(),
            Self::Sge | Self::Uge => order.is_ge(),
        }
    }

    /// The predicate that holds exactly when this one does not.
    pub fn inverse(self) -> Self {
        use IntPredicate::*;
        [Ne, Eq, Sge, Sgt, Sle, Slt, Uge, Ugt, Ule, Ult][self as usize]
    }

    /// The predicate that says the same of the operands in the other order.
    pub fn swapped(self) -> Self {
        use IntPredicate::*;
        [Eq, Ne, Sgt, Sge, Slt, Sle, Ugt, Uge, Ult, Ule][self as usize]
    }
}

impl FloatPredicate {
    /// Whether it holds for floats that compare so; `None` stands for a NaN.
    pub fn accepts(self, order: Option<Ordering>) -> bool {
        use FloatPredicate::*;
        match order {
            None => matches!(self, Ueq | Ugt | Uge | Ult | Ule | Une | Uno | True),
            Some(Ordering::Less) => matches!(self, Olt | Ole | One | Ord | Ult | Ule | Une | True),
            Some(Ordering::Equal) => matches!(self, Oeq | Oge | Ole | Ord | Ueq | Uge | Ule | True),
            Some(Ordering::Greater) => matches!(self, Ogt | Oge | One | Ord | Ugt | Uge | Une | True),
        }
    }
}
