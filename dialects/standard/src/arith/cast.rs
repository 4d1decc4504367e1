//! Conversions between types of numbers. All keep the shape.

use std::cmp::Ordering;

use opweave::prelude::*;
use opweave::schema::Flags;

use super::{FastMath, Overflow, RoundingMode};

constraint! {
    IndexCastable: Type = "a signless integer or `index`, or a shaped type of those", |ctx, ty| SignlessIntOrIndex.accepts(ctx, ty.element(ctx));
    Bits: Type = "a signless integer or a float, or a shaped type of those", |ctx, ty| AnyOf(SignlessInteger, Float).accepts(ctx, ty.element(ctx));
}

macro_rules! casts {
    ($(
        $(#[$doc:meta])*
        $op:ident = $name:literal: $from:expr => $to:expr, checks($($check:ident),*), $example:literal $format:literal { $($extra:tt)* }
    )*) => {$(
        $(#[$doc])*
        #[doc = concat!("\n```mlir\n", $example, "\n```")]
        #[derive(Op)]
        #[op(name = $name, traits(pure, speculatable, elementwise), checks(keeps_container $(, $check)*), format = $format)]
        pub struct $op {
            /// What to convert.
            #[operand($from)]
            pub input: Value,
            $($extra)*
            /// The converted value.
            #[result($to)]
            pub result: Type,
        }
    )*};
}

macro_rules! plain_casts {
    ($($(#[$doc:meta])* $op:ident = $name:literal: $from:expr => $to:expr, checks($($check:ident),*), $example:literal;)*) => {
        casts! {$(
            $(#[$doc])*
            $op = $name: $from => $to, checks($($check),*), $example "$input attr-dict `:` type($input) `to` type($result)" {}
        )*}
    };
}

plain_casts! {
    /// Widens an integer, and repeats its top bit.
    ExtSI = "arith.extsi": Like(SignlessInteger) => Like(SignlessInteger), checks(widens),
        "%a = arith.constant 6 : i8\n%0 = arith.extsi %a : i8 to i32";
    /// Widens an integer with zeros.
    ExtUI = "arith.extui": Like(SignlessInteger) => Like(SignlessInteger), checks(widens),
        "%a = arith.constant 6 : i8\n%0 = arith.extui %a : i8 to i32";
    /// The float nearest to a signed integer.
    SIToFP = "arith.sitofp": Like(SignlessInteger) => Like(Float), checks(),
        "%a = arith.constant 6 : i8\n%0 = arith.sitofp %a : i8 to f32";
    /// The float nearest to an unsigned integer.
    UIToFP = "arith.uitofp": Like(SignlessInteger) => Like(Float), checks(),
        "%a = arith.constant 6 : i8\n%0 = arith.uitofp %a : i8 to f32";
    /// A float as a signed integer, rounded towards zero.
    FPToSI = "arith.fptosi": Like(Float) => Like(SignlessInteger), checks(),
        "%a = arith.constant 1.5 : f32\n%0 = arith.fptosi %a : f32 to i8";
    /// A float as an unsigned integer, rounded towards zero.
    FPToUI = "arith.fptoui": Like(Float) => Like(SignlessInteger), checks(),
        "%a = arith.constant 1.5 : f32\n%0 = arith.fptoui %a : f32 to i8";
    /// Converts between an integer and `index`. Widening repeats the top bit.
    IndexCast = "arith.index_cast": IndexCastable => IndexCastable, checks(has_one_index),
        "%a = arith.constant 6 : i8\n%0 = arith.index_cast %a : i8 to index";
    /// Converts between an integer and `index`. Widening fills with zeros.
    IndexCastUI = "arith.index_castui": IndexCastable => IndexCastable, checks(has_one_index),
        "%a = arith.constant 6 : i8\n%0 = arith.index_castui %a : i8 to index";
    /// Reads the same bits as another type of the same width.
    Bitcast = "arith.bitcast": Bits => Bits, checks(keeps_width),
        "%a = arith.constant 1.5 : f32\n%0 = arith.bitcast %a : f32 to i32";
}

casts! {
    /// Drops the high bits of an integer.
    TruncI = "arith.trunci": Like(SignlessInteger) => Like(SignlessInteger), checks(narrows),
    "%a = arith.constant 6 : i32\n%0 = arith.trunci %a overflow<nsw> : i32 to i8"
    "$input (`overflow` `` $overflow^)? attr-dict `:` type($input) `to` type($result)" {
        /// Which changes of the value give poison.
        #[attr(name = "overflowFlags", default)]
        pub overflow: Flags<Overflow>,
    }

    /// Widens a float.
    ExtF = "arith.extf": Like(Float) => Like(Float), checks(widens),
    "%a = arith.constant 1.5 : f32\n%0 = arith.extf %a : f32 to f64"
    "$input (`fastmath` `` $fastmath^)? attr-dict `:` type($input) `to` type($result)" {
        /// What may be assumed.
        #[attr(default)]
        pub fastmath: Option<Flags<FastMath>>,
    }

    /// Rounds a float to a narrower one.
    TruncF = "arith.truncf": Like(Float) => Like(Float), checks(narrows),
    "%a = arith.constant 1.5 : f32\n%0 = arith.truncf %a downward : f32 to f16"
    "$input ($rounding^)? (`fastmath` `` $fastmath^)? attr-dict `:` type($input) `to` type($result)" {
        /// How to round.
        #[attr(name = "roundingmode", default)]
        pub rounding: Option<RoundingMode>,
        /// What may be assumed.
        #[attr(default)]
        pub fastmath: Option<Flags<FastMath>>,
    }

    /// Widens a float, and multiplies it by a power of two.
    ScalingExtF = "arith.scaling_extf": Like(Float) => Like(Float), checks(widens),
    "%a = arith.constant 1.5 : f4E2M1FN\n%s = arith.constant 2.0 : f8E8M0FNU\n%0 = arith.scaling_extf %a, %s : f4E2M1FN, f8E8M0FNU to f32"
    "$input `,` $scale (`fastmath` `` $fastmath^)? attr-dict `:` type($input) `,` type($scale) `to` type($result)" {
        /// The power of two: only its exponent counts.
        #[operand(Like(Float))]
        pub scale: Value,
        /// What may be assumed.
        #[attr(default)]
        pub fastmath: Option<Flags<FastMath>>,
    }

    /// Divides a float by a power of two, and rounds it to a narrower one.
    ScalingTruncF = "arith.scaling_truncf": Like(Float) => Like(Float), checks(narrows),
    "%a = arith.constant 1.5 : f32\n%0 = arith.scaling_truncf %a, %a : f32, f32 to f4E2M1FN"
    "$input `,` $scale ($rounding^)? (`fastmath` `` $fastmath^)? attr-dict `:` type($input) `,` type($scale) `to` type($result)" {
        /// The power of two: only its exponent counts.
        #[operand(Like(Float))]
        pub scale: Value,
        /// How to round.
        #[attr(name = "roundingmode", default)]
        pub rounding: Option<RoundingMode>,
        /// What may be assumed.
        #[attr(default)]
        pub fastmath: Option<Flags<FastMath>>,
    }
}

/// The types of the input and the result.
fn ends(op: OpRef<'_>) -> [Type; 2] {
    [op.operands(), op.results()].map(|values| op.type_of(values.at(0)))
}

fn keeps_container(op: OpRef<'_>) -> VerifyResult {
    let (ctx, [from, to]) = (op.ctx(), ends(op));
    let has_rank = |ty: Type| !ty.is_shaped(ctx) || ty.dims(ctx).is_some();
    ensure!(op, has_rank(from) && has_rank(to), "cannot convert a tensor or memref of unknown rank");
    let dims = |ty: Type| ty.get::<TensorType>(ctx).map(|tensor| (&tensor.dims, tensor.encoding));
    let agree = from.has_compatible_shape(ctx, to)
        && dims(from) == dims(to)
        && from.is::<MemRefType>(ctx) == to.is::<MemRefType>(ctx);
    ensure!(op, agree, "keeps the shape, so it cannot turn `{}` into `{}`", op.show(from), op.show(to));
    Ok(())
}

fn changes_width(op: OpRef<'_>, change: Ordering, wanted: &str) -> VerifyResult {
    let [from, to] = ends(op).map(|ty| ty.element(op.ctx()));
    ensure!(
        op,
        to.bit_width().cmp(&from.bit_width()) == change,
        "needs a result {wanted} `{}`, not `{}`",
        op.show(from),
        op.show(to)
    );
    Ok(())
}

fn widens(op: OpRef<'_>) -> VerifyResult {
    changes_width(op, Ordering::Greater, "wider than")
}

fn narrows(op: OpRef<'_>) -> VerifyResult {
    changes_width(op, Ordering::Less, "narrower than")
}

fn keeps_width(op: OpRef<'_>) -> VerifyResult {
    changes_width(op, Ordering::Equal, "as wide as")
}

fn has_one_index(op: OpRef<'_>) -> VerifyResult {
    let [from, to] = ends(op).map(|ty| ty.element(op.ctx()) == Type::INDEX);
    ensure!(op, from != to, "converts between an integer and `index`");
    Ok(())
}
