//! Folders of integer arithmetic. What is undefined, such as a division by zero, is left as it is.

use std::cmp::{max_by, min_by};

use super::*;
use crate::arith::*;

/// Folds two constants, or else tries `otherwise`.
fn binary(
    op: OpRef<'_>,
    compute: impl Fn(&ApInt, &ApInt) -> Option<ApInt>,
    otherwise: impl FnOnce() -> Option<Folded>,
) -> Option<Folded> {
    op.fold_elements(|[a, b]: [ApInt; 2]| compute(&a, &b)).or_else(otherwise)
}

fn filled(op: OpRef<'_>, value: i64) -> Option<Folded> {
    splat(op.ctx(), result_type(op), value).map(Folded::from)
}

fn zero_if_same(op: OpRef<'_>) -> Option<Folded> {
    either_if_same(op).and_then(|_| filled(op, 0))
}

/// Tries a rule on the operands in both orders.
fn either_order(op: OpRef<'_>, rule: impl Fn(Value, Value) -> Option<Value>) -> Option<Folded> {
    let [lhs, rhs] = sides(op);
    rule(lhs, rhs).or_else(|| rule(rhs, lhs)).map(Folded::from)
}

/// The one of two values that is not `known`, if the other is.
fn other_than([a, b]: [Value; 2], known: Value) -> Option<Value> {
    if b == known { Some(a) } else { (a == known).then_some(b) }
}

fn fold_difference(op: SubIRef<'_>) -> Option<Folded> {
    let of_sum = || other_than(sides_of::<AddI>(op.ir(), op.lhs())?, op.rhs());
    let of_difference =
        || sides_of::<SubI>(op.ir(), op.rhs()).filter(|&[a, _]| a == op.lhs()).map(|[_, b]| b);
    of_sum().or_else(of_difference).map(Folded::from)
}

/// `a * b / b` is `a`, if the product is known not to overflow.
fn fold_quotient(op: OpRef<'_>, promise: Overflow) -> Option<Folded> {
    let [lhs, rhs] = sides(op);
    let product = || op.defined_by::<MulIRef<'_>>(lhs).filter(|product| product.overflow().contains(promise));
    left_if(op, ApInt::is_one).or_else(|| other_than(sides(*product()?), rhs).map(Folded::from))
}

/// The rules of `and` and `or`: `absorbing` is the result with that constant, and with an operand's complement.
fn fold_bitwise<O: OpDef>(op: OpRef<'_>, absorbing: i64) -> Option<Folded> {
    let ir = op.ir();
    left_if(op, |bits: &ApInt| *bits == ApInt::new(bits.width(), !absorbing))
        .or_else(|| right_if(op, |bits: &ApInt| *bits == ApInt::new(bits.width(), absorbing)))
        .or_else(|| either_if_same(op))
        .or_else(|| either_order(op, |a, b| sides_of::<O>(ir, a)?.contains(&b).then_some(a)))
        .or_else(|| {
            either_order(op, |a, b| complement_of(ir, a).filter(|&a| a == b))
                .and_then(|_| filled(op, absorbing))
        })
}

/// The rules of a minimum or maximum, which never chooses `loser` and always its complement.
fn fold_extreme(op: OpRef<'_>, choose: fn(ApInt, ApInt) -> ApInt, loser: fn(u32) -> ApInt) -> Option<Folded> {
    op.fold_elements(|[a, b]| Some(choose(a, b)))
        .or_else(|| either_if_same(op))
        .or_else(|| left_if(op, |bound: &ApInt| *bound == loser(bound.width())))
        .or_else(|| right_if(op, |bound: &ApInt| !bound == loser(bound.width())))
}

/// Adds `step` to a quotient that was rounded towards zero, if it is inexact and lies on that side of zero.
fn signed_quotient(a: &ApInt, b: &ApInt, step: i64) -> Option<ApInt> {
    let quotient = a.div_signed(b)?;
    let moves = !a.rem_signed(b)?.is_zero() && (a.is_negative() != b.is_negative()) == (step < 0);
    Some(quotient + ApInt::new(a.width(), if moves { step } else { 0 }))
}

fn unsigned_ceiling(a: &ApInt, b: &ApInt) -> Option<ApInt> {
    Some(a.div_unsigned(b)? + ApInt::new(a.width(), (!a.rem_unsigned(b)?.is_zero()).into()))
}

folders! {
    AddIRef => |op| binary(*op, |a, b| Some(a + b), || {
        let undone = |a, b| sides_of::<SubI>(op.ir(), a).filter(|&[_, taken]| taken == b).map(|[kept, _]| kept);
        left_if(*op, ApInt::is_zero).or_else(|| either_order(*op, undone))
    });
    SubIRef => |op| binary(*op, |a, b| Some(a - b), || {
        left_if(*op, ApInt::is_zero).or_else(|| zero_if_same(*op)).or_else(|| fold_difference(op))
    });
    MulIRef => |op| binary(*op, |a, b| Some(a * b), || left_if(*op, ApInt::is_one).or_else(|| right_if(*op, ApInt::is_zero)));
    DivSIRef => |op| binary(*op, ApInt::div_signed, || fold_quotient(*op, Overflow::Nsw));
    DivUIRef => |op| binary(*op, ApInt::div_unsigned, || fold_quotient(*op, Overflow::Nuw));
    CeilDivSIRef => |op| binary(*op, |a, b| signed_quotient(a, b, 1), || left_if(*op, ApInt::is_one));
    FloorDivSIRef => |op| binary(*op, |a, b| signed_quotient(a, b, -1), || left_if(*op, ApInt::is_one));
    CeilDivUIRef => |op| binary(*op, unsigned_ceiling, || left_if(*op, ApInt::is_one));
    RemSIRef => |op| binary(*op, ApInt::rem_signed, || left_if(*op, ApInt::is_one).and_then(|_| filled(*op, 0)));
    RemUIRef => |op| binary(*op, ApInt::rem_unsigned, || left_if(*op, ApInt::is_one).and_then(|_| filled(*op, 0)));
    ShLIRef => |op| binary(*op, ApInt::shift_left, || left_if(*op, ApInt::is_zero));
    ShRSIRef => |op| binary(*op, ApInt::shift_right_signed, || left_if(*op, ApInt::is_zero));
    ShRUIRef => |op| binary(*op, ApInt::shift_right_unsigned, || left_if(*op, ApInt::is_zero));
    AndIRef => |op| binary(*op, |a, b| Some(a & b), || fold_bitwise::<AndI>(*op, 0));
    OrIRef => |op| binary(*op, |a, b| Some(a | b), || fold_bitwise::<OrI>(*op, -1));
    XOrIRef => |op| binary(*op, |a, b| Some(a ^ b), || {
        let undone = |a, b| other_than(sides_of::<XOrI>(op.ir(), a)?, b);
        left_if(*op, ApInt::is_zero).or_else(|| zero_if_same(*op)).or_else(|| either_order(*op, undone))
    });
    MaxSIRef => |op| fold_extreme(*op, |a, b| max_by(a, b, ApInt::cmp_signed), ApInt::signed_min);
    MinSIRef => |op| fold_extreme(*op, |a, b| min_by(a, b, ApInt::cmp_signed), ApInt::signed_max);
    MaxUIRef => |op| fold_extreme(*op, |a, b| max_by(a, b, ApInt::cmp_unsigned), |width| ApInt::new(width, 0));
    MinUIRef => |op| fold_extreme(*op, |a, b| min_by(a, b, ApInt::cmp_unsigned), |width| ApInt::new(width, -1));
}
