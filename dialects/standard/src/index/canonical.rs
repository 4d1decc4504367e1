//! Canonical forms, which hold at either width.

use std::cmp::Ordering;

use opweave::number::IntRange;
use opweave::prelude::*;

use super::ranges::compare_at_both_widths;
use super::*;
use crate::arith::IntPredicate;

rules! {
    for Op in [Add, Sub, Or, Xor, Shl, ShrS, ShrU, MaxU] {
        Op(x, const 0) => x;
    }
    for Op in [Mul, DivS, DivU, CeilDivS, CeilDivU, FloorDivS] {
        Op(x, const 1) => x;
    }
    for Op in [Mul, And, MinU] {
        Op(_, zero @ const 0) => zero;
    }
    And(x, const -1) => x;
    Or(_, ones @ const -1) => ones;
    RemS(_, const 1) => const 0;
    RemU(_, const 1) => const 0;

    for Op in [And, Or, MaxS, MinS, MaxU, MinU] {
        Op(x, x) => x;
    }
    Sub(x, x) => const 0;
    Xor(x, x) => const 0;
    Add(Sub(x, y), y) => x;
    Sub(Add(x, y), y) => x;

    // Constants are gathered into one.
    Add(Add(x, const a), const b) => Add(x, const a + b);
    Mul(Mul(x, const a), const b) => Mul(x, const a * b);
    And(And(x, const a), const b) => And(x, const a & b);
    Or(Or(x, const a), const b) => Or(x, const a | b);
    Xor(Xor(x, const a), const b) => Xor(x, const a ^ b);
    for (Op, wins) in [(MaxS, Sge), (MinS, Sle), (MaxU, Uge), (MinU, Ule)] {
        Op(Op(x, const a), const b) if let Some(keeps_first) = holds(Predicate::wins, &a, &b)
            => Op(x, const if keeps_first { a } else { b });
    }

    Cmp(x, x, predicate = p) => const IntPredicate::from(p).accepts(Ordering::Equal);
    /// Only equality survives a difference that wraps.
    Cmp(Sub(x, y), const 0, predicate = p) if matches!(p, Predicate::Eq | Predicate::Ne) => Cmp(x, y, predicate = p);
    Cmp(const 0, Sub(x, y), predicate = p) if matches!(p, Predicate::Eq | Predicate::Ne) => Cmp(y, x, predicate = p);
    for (Op, side) in [(MaxS, Sge), (MinS, Sle), (MaxU, Uge), (MinU, Ule)] {
        /// A minimum or a maximum lies on one side of its constant.
        Cmp(Op(_, const bound), const c, predicate = p)
            if let Some(outcome) = follows(Predicate::side, &bound, p, &c) => const outcome;
    }
}

/// Whether a comparison of constants holds, if all targets agree.
fn holds(predicate: Predicate, a: &ApInt, b: &ApInt) -> Option<bool> {
    compare_at_both_widths(predicate, IntRange::constant(a)?, IntRange::constant(b)?)
}

/// Whether `predicate` holds between a number and `other`, on all targets, given that `side` does with `bound`.
fn follows(side: Predicate, bound: &ApInt, predicate: Predicate, other: &ApInt) -> Option<bool> {
    let at = |width| {
        let is_signed = matches!(side, Predicate::Sge | Predicate::Sle);
        let [least, greatest] = IntRange::full(width).bounds(is_signed);
        let [bound, other] = [bound, other].map(|number| IntRange::constant(&number.resize_signed(width)));
        let bound = bound?.bounds(is_signed)[0];
        let bounds =
            if matches!(side, Predicate::Sge | Predicate::Uge) { [bound, greatest] } else { [least, bound] };
        crate::arith::ranges::compare(predicate.into(), IntRange::wrapping(width, bounds), other?)
    };
    at(WIDE).filter(|&outcome| at(NARROW) == Some(outcome))
}
