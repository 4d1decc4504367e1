//! Chains of casts.

use opweave::prelude::*;

use crate::arith::*;

rules! {
    for (Op, First) in [
        (ExtSI, ExtSI),
        (ExtUI, ExtUI),
        (TruncI, TruncI),
        (IndexCast, ExtSI),
        (IndexCastUI, ExtUI),
        (SIToFP, ExtSI),
        (UIToFP, ExtUI),
        (Bitcast, Bitcast),
    ] {
        Op(First(x)) => Op(x);
    }
    Bitcast(x: t): t => x;
    Bitcast(Bitcast(x: t)): t => x;
    /// The top bit after `extui` is zero.
    ExtSI(ExtUI(x)) => ExtUI(x);

    for Ext in [ExtSI, ExtUI] {
        TruncI(Ext(x: t)): t => x;
        TruncI(Ext(x: from)): to if width(ctx, from) > width(ctx, to) => TruncI(x);
        TruncI(Ext(x: from)): to if width(ctx, from) < width(ctx, to) => Ext(x);
    }

    for Cast in [IndexCast, IndexCastUI] {
        /// A trip through a narrower integer loses bits, which `mlir-opt` overlooks.
        Cast(Cast(x: t): middle): t if width(ctx, middle) >= width(ctx, t) => x;
    }

    /// Ops that may be fused need not round in between.
    ExtF(TruncF(x: t, fastmath = Some(first)), fastmath = Some(second)): t
        if (first & second).contains(FastMath::Contract) => x;
    TruncF(ExtF(x: t): middle): t if embeds(ctx, t, middle) => x;
    TruncF(ExtF(x: from): middle, rounding = mode, fastmath = flags): to
        if embeds(ctx, from, middle) && width(ctx, from) > width(ctx, to)
        => TruncF(x, rounding = mode, fastmath = flags);
    TruncF(ExtF(x: from): middle): to if embeds(ctx, from, middle) && embeds(ctx, from, to) => ExtF(x);
}

/// The width of an integer, index or float, or of the elements of a shaped type.
fn width(ctx: &Context, ty: Type) -> Option<u32> {
    ty.element(ctx).storage_width()
}

/// Whether each value of one type of floats is one of the other. A wider format may still have a smaller range.
fn embeds(ctx: &Context, narrow: Type, wide: Type) -> bool {
    use FloatFormat::*;
    let formats = narrow.element(ctx).float_format().zip(wide.element(ctx).float_format());
    matches!(
        formats,
        Some(
            (F16 | BF16 | TF32, F32) | (F8E5M2 | F8E4M3FN | F8E4M3, F16 | BF16 | F32) | (_, F64 | F80 | F128)
        )
    ) && width(ctx, narrow) < width(ctx, wide)
}
