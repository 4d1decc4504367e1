//! Comparisons and `select`.

use std::cmp::Ordering;

use opweave::prelude::*;

use crate::arith::IntPredicate::{Eq, Ne};
use crate::arith::*;

rules! {
    CmpI(x, x, predicate = p) => const p.accepts(Ordering::Equal);
    CmpI(c @ const _, x, predicate = p) if ir.constant_of(x).is_none() => CmpI(x, c, predicate = p.swapped());
    XOrI(CmpI(x, y, predicate = p), const true) => CmpI(x, y, predicate = p.inverse());

    CmpI(bit: t, const c, predicate = p): t if is_true_only_for(1, p, &c) => bit;
    for (Ext, set) in [(ExtSI, -1), (ExtUI, 1)] {
        CmpI(Ext(bit: t), const c, predicate = p): t if is_true_only_for(set, p, &c) => bit;
        CmpI(Ext(x: t), Ext(y: t), predicate = p) if matches!(p, Eq | Ne) => CmpI(x, y, predicate = p);
    }

    CmpF(_, _, predicate = FloatPredicate::True) => const true;
    CmpF(_, _, predicate = FloatPredicate::False) => const false;
    CmpF(_, const c as ApFloat, predicate = p) if c.is_nan() => const p.accepts(None);
    CmpF(const c as ApFloat, _, predicate = p) if c.is_nan() => const p.accepts(None);

    Select(_, x, x) => x;
    Select(_, x, poison) => x;
    Select(_, poison, y) => y;
    Select(const true, x, _) => x;
    Select(const false, _, y) => y;
    Select(CmpI(x, y, predicate = Eq), x, y) => y;
    Select(CmpI(y, x, predicate = Eq), x, y) => y;
    Select(CmpI(x, y, predicate = Ne), x, y) => x;
    Select(CmpI(y, x, predicate = Ne), x, y) => x;

    Select(XOrI(c, const true), x, y) => Select(c, y, x);
    Select(c, Select(c, x, _), y) => Select(c, x, y);
    Select(c, x, Select(c, _, y)) => Select(c, x, y);

    Select(c: t, const 1, const 0): t => c;
    Select(c, const 0, const 1): I1 => XOrI(c, const true);
    Select(c, const 1, const 0): SignlessInteger => try ExtUI(c);
    Select(c, const 0, const 1): SignlessInteger => try ExtUI(XOrI(c, const true));
}

/// Whether a comparison with `bound` tells a bit that is set, and so has the value `set`, from zero.
fn is_true_only_for(set: i64, predicate: IntPredicate, bound: &ApInt) -> bool {
    let holds_for = |value| predicate.holds(&ApInt::new(bound.width(), value), bound);
    holds_for(set) && !holds_for(0)
}
