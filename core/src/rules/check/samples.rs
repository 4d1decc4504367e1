//! The types and the values on which rules are tried.

use std::any::TypeId;
use std::rc::Rc;

use fastrand::Rng;
use foldhash::{HashMap, HashSet};

use super::choices::draw_with_edges;
use crate::Context;
use crate::attrs::Attr;
use crate::ir::{Ir, OpRef, OpState};
use crate::number::{ApFloat, ApInt, FloatFormat};
use crate::schema::{AttrCodec, OpSchema};
use crate::semantics::{Complex, Datum};
use crate::types::{ComplexType, Dim, Signedness, Type};

/// A type of up to so many bits has all its values as samples.
const NARROW_BITS: u32 = 8;
const RANDOM_SCALARS: usize = 12;
const RANDOM_LISTS: usize = 16;
const COMPLEX_PARTS: usize = 10;
const MOST_LANES: i64 = 64;

pub(super) const SCALARS: [Type; 16] = [
    Type::I1,
    Type::int(2),
    Type::int(3),
    Type::int(4),
    Type::integer(4, Signedness::Signed),
    Type::integer(4, Signedness::Unsigned),
    Type::float(FloatFormat::F4E2M1FN),
    Type::I8,
    Type::float(FloatFormat::F8E5M2),
    Type::F16,
    Type::float(FloatFormat::BF16),
    Type::I32,
    Type::F32,
    Type::I64,
    Type::INDEX,
    Type::F64,
];

pub(super) const ELEMENTS: [Type; 8] =
    [Type::I1, Type::int(4), Type::I8, Type::int(16), Type::F16, Type::I32, Type::F32, Type::INDEX];

pub(super) const SHAPES: [&[i64]; 13] = [
    &[],
    &[1],
    &[2],
    &[3],
    &[4],
    &[1, 1],
    &[1, 2],
    &[2, 1],
    &[2, 2],
    &[2, 3],
    &[3, 2],
    &[2, 1, 2],
    &[2, 2, 2],
];

/// How many bits a value of the type has.
pub(super) fn size_of(ctx: &Context, ty: Type) -> u64 {
    let lanes = ty.dims(ctx).and_then(Dim::product).unwrap_or(1) as u64;
    u64::from(ty.element(ctx).storage_width().unwrap_or(0)) * lanes + u64::from(ty.is_shaped(ctx))
}

/// Whether its samples are all its values.
pub(super) fn is_narrow(ty: Type) -> bool {
    ty.is_number() && ty.storage_width().is_some_and(|width| width <= NARROW_BITS)
}

/// The values of each type, the simplest first.
#[derive(Default)]
pub(super) struct Samples {
    known: HashMap<(Type, bool), Rc<[Datum]>>,
    attributes: HashMap<TypeId, Vec<Attr>>,
    /// By the address of the test.
    implementers: HashMap<usize, Vec<&'static OpSchema>>,
}

impl Samples {
    /// The loaded ops that have a meaning and pass `test`, which looks only at their kind.
    pub(super) fn implementers(
        &mut self,
        ctx: &Context,
        test: fn(OpRef<'_>) -> bool,
    ) -> &[&'static OpSchema] {
        self.implementers.entry(test as usize).or_insert_with(|| {
            let mut ir = Ir::new(ctx);
            let passes = |&schema: &&'static OpSchema| {
                let op = ir.create_op(&OpState::new(schema));
                test(ir.op(op))
            };
            ctx.ops().filter(|&schema| super::search::has_meaning(schema)).filter(passes).collect()
        })
    }

    /// The values of an attribute that says nothing about shapes: the cases of an enum, or else some numbers.
    pub(super) fn attributes(&mut self, ctx: &Context, codec: &AttrCodec) -> &[Attr] {
        self.attributes.entry(codec.rust_type).or_insert_with(|| attributes(ctx, codec))
    }

    /// There are none for a type that does not consist of numbers.
    pub(super) fn of(&mut self, ctx: &Context, ty: Type, with_poison: bool) -> Rc<[Datum]> {
        let make = || {
            let mut rng = Rng::with_seed(size_of(ctx, ty));
            let mut values = match ty.element(ctx).get(ctx) {
                Some(&ComplexType(part)) => complex_numbers(part),
                None => scalars(ty.element(ctx), &mut rng),
            };
            if with_poison && !values.is_empty() {
                values.insert(values.len().min(7), Datum::Poison);
            }
            match ty.dims(ctx).and_then(Dim::product) {
                Some(lanes @ 2..=MOST_LANES) if !values.is_empty() => {
                    lists(&values, lanes as usize, &mut rng).into()
                }
                _ => values.into(),
            }
        };
        self.known.entry((ty, with_poison)).or_insert_with(make).clone()
    }
}

fn distinct(values: impl Iterator<Item = Datum>) -> Vec<Datum> {
    let mut seen = HashSet::default();
    values.filter(|value| seen.insert(value.clone())).collect()
}

fn scalars(ty: Type, rng: &mut Rng) -> Vec<Datum> {
    let Some(width) = ty.storage_width().filter(|&width| ty.is_number() && width > 0) else {
        return Vec::new();
    };
    let others: Vec<_> = match width {
        ..=NARROW_BITS => (0..1 << width).map(|bits| ApInt::new(width, bits)).collect(),
        _ => (0..RANDOM_SCALARS).map(|_| random_bits(width, rng)).collect(),
    };
    match ty.float_format() {
        Some(format) => {
            let others = others.iter().map(|bits| ApFloat::from_bit_pattern(format, bits));
            distinct(float_edges(format).chain(others).map(Datum::from))
        }
        None => distinct(int_edges(width).chain(others).map(Datum::from)),
    }
}

/// Pairs of the first edge values.
fn complex_numbers(part: Type) -> Vec<Datum> {
    let parts = Vec::from_iter(part.float_format().into_iter().flat_map(float_edges).take(COMPLEX_PARTS));
    let with_imaginary = |&imaginary| parts.iter().map(move |&real| Complex([real, imaginary]).into());
    parts.iter().flat_map(with_imaginary).collect()
}

fn random_bits(width: u32, rng: &mut Rng) -> ApInt {
    ApInt::from_le_bytes(width, &Vec::from_iter((0..width.div_ceil(8)).map(|_| rng.u8(..))))
}

fn int_edges(width: u32) -> impl Iterator<Item = ApInt> {
    let (int, bits) = (move |value| ApInt::new(width, value), i64::from(width));
    let (min, max) = (ApInt::signed_min(width), ApInt::signed_max(width));
    let powers =
        [7, 8, 16, 31, 32, bits / 2, bits - 2].into_iter().filter_map(move |by| int(1).shift_left(&int(by)));
    let first =
        [int(0), int(1), int(-1), int(2), min.clone(), max.clone(), int(-2), &min + &int(1), &max - &int(1)];
    let small = [3, -3, 4, -4, 5, 6, 7, 8, 10, bits - 1, bits, bits + 1].map(int);
    first.into_iter().chain(small).chain(powers.flat_map(move |power| [&power - &int(1), power]))
}

fn float_edges(format: FloatFormat) -> impl Iterator<Item = ApFloat> {
    let (infinity, ulp) = (f64::INFINITY, 0.5_f64.powi(format.precision() as i32 - 1));
    let first =
        [0.0, 1.0, -0.0, -1.0, infinity, f64::NAN, -infinity, 2.0, 0.5, -2.0, 3.0, -0.5, 1.5, -2.5, 4.0];
    let hard =
        [0.1, 1.0 / 3.0, 10.0, 1.0 + ulp, ulp / 2.0, 2.0 / ulp, 255.0, 256.0, 65504.0, 2_f64.powi(31), 1e30];
    let ordinary = first.into_iter().chain(hard).map(move |value| ApFloat::from_f64(format, value));
    // The least subnormal number, the least normal one, and the greatest finite one.
    let greatest = ApFloat::from_f64(format, infinity).bits().saturating_sub(1);
    let extremes = [1, 1 << (format.precision() - 1), greatest].map(|bits| ApFloat::from_bits(format, bits));
    ordinary.chain(extremes.into_iter().flat_map(|value| [value, -value]))
}

/// Lanes that all differ, which shows where each goes; then splats of edge values; then any lanes.
fn lists(values: &[Datum], lanes: usize, rng: &mut Rng) -> Vec<Datum> {
    let defined = Vec::from_iter(values.iter().filter(|&value| *value != Datum::Poison).cloned());
    let run = |start| defined.iter().cycle().skip(start).take(lanes).cloned().collect::<Datum>();
    let mut random =
        |_| (0..lanes).map(|_| values[draw_with_edges(rng, values.len())].clone()).collect::<Datum>();
    let fixed = [run(0), run(lanes + 1)].into_iter().chain(values.iter().take(10).cloned());
    distinct(fixed.chain((0..RANDOM_LISTS).map(&mut random)))
}

fn attributes(ctx: &Context, codec: &AttrCodec) -> Vec<Attr> {
    let own = (codec.samples)(ctx);
    if !own.is_empty() {
        return own;
    }
    let types = [
        Type::I64,
        Type::I32,
        Type::INDEX,
        Type::integer(32, Signedness::Signed),
        Type::I1,
        Type::F64,
        Type::F32,
    ];
    let attribute = |ty: Type, value: i64| match ty.is_float() {
        true => Attr::float(ctx, ty, value as f64),
        false => Attr::int(ctx, ty, value),
    };
    let Some(ty) = types.into_iter().find(|&ty| (codec.accepts)(ctx, attribute(ty, 0))) else {
        return Vec::new();
    };
    let values = scalars(ty, &mut Rng::with_seed(0)).into_iter().filter_map(|value| value.to_attr(ctx, ty));
    // The greatest could take as long as they are large.
    let is_modest = |attr: &Attr| attr.to_i64(ctx).is_none_or(|int| int.unsigned_abs() <= 1 << 16);
    values.filter(|&attr| (codec.accepts)(ctx, attr)).filter(is_modest).collect()
}
