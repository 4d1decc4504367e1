//! Integer arithmetic.

use opweave::prelude::*;

use crate::arith::*;

rules! {
    for Op in [AddI, SubI, OrI, XOrI, ShLI, ShRSI, ShRUI] {
        Op(x, const 0) => x;
    }
    for Op in [MulI, DivSI, DivUI, CeilDivSI, CeilDivUI, FloorDivSI] {
        Op(x, const 1) => x;
    }
    AndI(x, const -1) => x;
    MulI(_, zero @ const 0) => zero;
    AndI(_, zero @ const 0) => zero;
    OrI(_, ones @ const -1) => ones;
    RemSI(_, const 1) => const 0;
    RemUI(_, const 1) => const 0;

    for Op in [AndI, OrI, MaxSI, MinSI, MaxUI, MinUI] {
        Op(x, x) => x;
    }
    SubI(x, x) => const 0;
    XOrI(x, x) => const 0;

    for (Op, loses, wins) in [
        (MaxSI, is_signed_min, is_signed_max),
        (MinSI, is_signed_max, is_signed_min),
        (MaxUI, is_zero, is_all_ones),
        (MinUI, is_all_ones, is_zero),
    ] {
        Op(x, const c) if c.loses() => x;
        Op(_, bound @ const c) if c.wins() => bound;
    }

    AddI(SubI(x, y), y) => x;
    SubI(AddI(x, y), y) => x;
    SubI(x, SubI(x, y)) => y;
    SubI(SubI(x, y), x) => SubI(const 0, y);
    AddI(x, MulI(y, const -1)) => SubI(x, y);
    XOrI(XOrI(x, y), y) => x;
    AndI(both @ AndI(x, _), x) => both;
    OrI(either @ OrI(x, _), x) => either;
    AndI(XOrI(x, const -1), x) => const 0;
    OrI(XOrI(x, const -1), x) => const -1;
    DivSI(MulI(x, y, overflow = flags), y) if flags.contains(Overflow::Nsw) => x;
    DivUI(MulI(x, y, overflow = flags), y) if flags.contains(Overflow::Nuw) => x;

    // Constants are gathered into one.
    AddI(AddI(x, const a), const b) => AddI(x, const a + b);
    AddI(SubI(x, const a), const b) => AddI(x, const b - a);
    AddI(SubI(const a, x), const b) => SubI(const a + b, x);
    SubI(AddI(x, const a), const b) => AddI(x, const a - b);
    SubI(SubI(x, const a), const b) => AddI(x, const -(a + b));
    SubI(SubI(const a, x), const b) => SubI(const a - b, x);
    SubI(const b, AddI(x, const a)) => SubI(const b - a, x);
    SubI(const b, SubI(x, const a)) => SubI(const a + b, x);
    SubI(const b, SubI(const a, x)) => AddI(x, const b - a);
    MulI(MulI(x, const a), const b) => MulI(x, const a * b);

    for Op in [AndI, OrI, XOrI] {
        for Ext in [ExtSI, ExtUI] {
            Op(Ext(x: t), Ext(y: t)) => Ext(Op(x, y));
        }
    }

    AddUIExtended(x, const 0) => (x, const false);
    MulUIExtended(x, const 1) => (x, const 0);
    AddUIExtended(x, y) => (AddI(x, y), _);
    for Op in [MulSIExtended, MulUIExtended] {
        Op(_, zero @ const 0) => (zero, zero);
        Op(x, y) => (MulI(x, y), _);
    }
}
