//! Gives a constant another type, if it can keep its value.

use num_bigint::BigInt;

use super::{
    Attr, DenseElements, DenseResource, DenseStrings, FloatAttr, IntegerAttr, SparseElements, bits_of,
    push_float, push_int,
};
use crate::Context;
use crate::number::{ApFloat, ApInt};
use crate::types::{Dim, Signedness, TensorType, Type};

fn unfit(ctx: &Context, ty: Type) -> String {
    format!("its value does not fit `{}`", ctx.show(ty))
}

/// The number that the text of an integer shows.
fn shown_value(value: &ApInt, ty: Type) -> BigInt {
    if ty == Type::I1 || ty.signedness() == Some(Signedness::Unsigned) {
        value.to_unsigned().into()
    } else {
        value.to_signed()
    }
}

fn integer(value: &ApInt, from: Type, to: Type) -> Option<ApInt> {
    let number = shown_value(value, from);
    let new = ApInt::from_big(to.storage_width().filter(|_| to.is_int_or_index())?, number.clone());
    (shown_value(&new, to) == number).then_some(new)
}

fn float(value: ApFloat, to: Type) -> Option<ApFloat> {
    let new = value.to_format(to.float_format()?);
    (new.to_format(value.format()) == value).then_some(new)
}

pub(super) fn number(ctx: &Context, attr: Attr, ty: Type) -> Result<Attr, String> {
    let new = match (attr.get::<IntegerAttr>(ctx), attr.get::<FloatAttr>(ctx)) {
        (Some(old), _) => integer(&old.value, old.ty, ty).map(|value| ctx.attr(IntegerAttr { ty, value })),
        (_, old) => old.and_then(|old| float(old.0, ty)).map(|value| ctx.attr(FloatAttr(value))),
    };
    new.ok_or_else(|| unfit(ctx, ty))
}

pub(super) fn dense(ctx: &Context, old: &DenseElements, ty: Type) -> Result<DenseElements, String> {
    let convert = || {
        let new = DenseElements::of_type(ctx, ty)?;
        if new.is_complex != old.is_complex || new.len() != old.len() && (!old.is_splat() || new.is_empty()) {
            return None;
        }
        if new.scalar == old.scalar {
            return new.with_bytes(old.bytes().to_vec());
        }
        let mut bytes = Vec::new();
        for scalar in old.bytes().chunks(old.scalar_size()) {
            match old.scalar.float_format() {
                Some(format) => {
                    push_float(&mut bytes, float(ApFloat::from_bits(format, bits_of(scalar)), new.scalar)?)
                }
                None => {
                    let value = ApInt::from_le_bytes(old.scalar.storage_width()?, scalar);
                    push_int(&mut bytes, &integer(&value, old.scalar, new.scalar)?);
                }
            }
        }
        new.with_bytes(bytes)
    };
    convert().ok_or_else(|| unfit(ctx, ty))
}

/// Whether both types have a static shape, and as many elements.
fn same_count(ctx: &Context, a: Type, b: Type) -> bool {
    let count = |ty: Type| Dim::product(ty.dims(ctx)?);
    count(a).is_some() && count(a) == count(b)
}

pub(super) fn strings(ctx: &Context, old: &DenseStrings, ty: Type) -> Result<DenseStrings, String> {
    let fits = same_count(ctx, old.ty, ty) && DenseElements::of_type(ctx, ty).is_none();
    fits.then(|| DenseStrings { ty, strings: old.strings.clone() }).ok_or_else(|| unfit(ctx, ty))
}

/// The data lies elsewhere and cannot be converted, so the elements must keep their type.
pub(super) fn resource(ctx: &Context, old: &DenseResource, ty: Type) -> Result<DenseResource, String> {
    let has_same_size =
        ty.is_shaped(ctx) && (ty.dims(ctx) == old.ty.dims(ctx) || same_count(ctx, old.ty, ty));
    let fits = has_same_size && ty.element(ctx) == old.ty.element(ctx);
    fits.then_some(DenseResource { ty, key: old.key }).ok_or_else(|| unfit(ctx, ty))
}

pub(super) fn sparse(ctx: &Context, old: &SparseElements, ty: Type) -> Result<SparseElements, String> {
    let list =
        old.values.ty(ctx).filter(|list| list.is::<TensorType>(ctx) && ty.dims(ctx) == old.ty.dims(ctx));
    let list = list.ok_or_else(|| unfit(ctx, ty))?.with_element(ctx, ty.element(ctx));
    let values = match (old.values.get::<DenseElements>(ctx), old.values.get::<DenseStrings>(ctx)) {
        (Some(numbers), _) => ctx.attr(dense(ctx, numbers, list)?),
        (_, Some(texts)) => ctx.attr(strings(ctx, texts, list)?),
        _ => return Err(unfit(ctx, ty)),
    };
    Ok(SparseElements { ty, indices: old.indices.clone(), values })
}
