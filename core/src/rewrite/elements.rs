//! Treats a number, a splat and a list of numbers alike.

use crate::Context;
use crate::attrs::{Attr, DenseElements, FloatAttr, IntegerAttr};
use crate::number::{ApFloat, ApInt};
use crate::types::Type;

/// What the elements of a constant can be read as: [`ApInt`] or [`ApFloat`].
pub trait Number: Clone {
    /// The number that a scalar attribute holds.
    fn from_scalar(ctx: &Context, attr: Attr) -> Option<Self>;

    /// The numbers that are stored: one for a splat, and otherwise all.
    fn stored(dense: &DenseElements) -> Option<impl ExactSizeIterator<Item = Self>>;

    /// The scalar attribute, if the number fits `ty`.
    fn to_scalar(self, ctx: &Context, ty: Type) -> Option<Attr>;

    /// A constant from one number or from all, if they fit `ty`.
    fn to_dense(ctx: &Context, ty: Type, numbers: Vec<Self>) -> Option<DenseElements>;

    /// The number that an attribute is, or that all its elements are.
    #[inline]
    fn from_splat(ctx: &Context, attr: Attr) -> Option<Self> {
        Self::from_scalar(ctx, attr).or_else(|| {
            Self::stored(attr.get::<DenseElements>(ctx).filter(|dense| dense.is_splat())?)?.next()
        })
    }

    /// The constant of type `ty` that is this number, or all of whose elements are. `None` if the number does not
    /// fit, or the shape is not static.
    #[inline]
    fn to_splat(self, ctx: &Context, ty: Type) -> Option<Attr> {
        if ty.is_number() {
            self.to_scalar(ctx, ty)
        } else {
            Some(ctx.attr(Self::to_dense(ctx, ty, vec![self])?))
        }
    }
}

impl Number for ApInt {
    #[inline]
    fn from_scalar(ctx: &Context, attr: Attr) -> Option<Self> {
        attr.get::<IntegerAttr>(ctx).map(|attr| attr.value.clone())
    }

    fn stored(dense: &DenseElements) -> Option<impl ExactSizeIterator<Item = Self>> {
        dense.stored_ints()
    }

    fn to_scalar(self, ctx: &Context, ty: Type) -> Option<Attr> {
        let fits = ty.is_int_or_index() && ty.storage_width() == Some(self.width());
        fits.then(|| ctx.attr(IntegerAttr { ty, value: self }))
    }

    fn to_dense(ctx: &Context, ty: Type, numbers: Vec<Self>) -> Option<DenseElements> {
        DenseElements::from_ints(ctx, ty, numbers)
    }
}

impl Number for ApFloat {
    #[inline]
    fn from_scalar(ctx: &Context, attr: Attr) -> Option<Self> {
        attr.get::<FloatAttr>(ctx).map(|attr| attr.0)
    }

    fn stored(dense: &DenseElements) -> Option<impl ExactSizeIterator<Item = Self>> {
        dense.stored_floats()
    }

    fn to_scalar(self, ctx: &Context, ty: Type) -> Option<Attr> {
        (ty == Type::float(self.format())).then(|| ctx.attr(FloatAttr(self)))
    }

    fn to_dense(ctx: &Context, ty: Type, numbers: Vec<Self>) -> Option<DenseElements> {
        DenseElements::from_floats(ctx, ty, numbers)
    }
}

/// The constant of type `ty` whose elements `compute` gives from those of `inputs`.
///
/// A scalar or a splat stands for every element, and `compute` runs once if all inputs are such. The result is
/// `None` if that of `compute` is for some element, or if an input does not hold numbers of the kind `A`.
pub fn map_elements<A: Number, R: Number, const N: usize>(
    ctx: &Context,
    inputs: [Attr; N],
    ty: Type,
    mut compute: impl FnMut([A; N]) -> Option<R>,
) -> Option<Attr> {
    let splats = inputs.map(|input| A::from_splat(ctx, input));
    if splats.iter().all(Option::is_some) {
        return compute(all(splats)?)?.to_splat(ctx, ty);
    }
    let mut lists = inputs.map(|input| A::stored(input.get::<DenseElements>(ctx)?));
    let first_list = splats.iter().position(Option::is_none)?;
    let results = (0..lists[first_list].as_ref()?.len()).map(|_| {
        compute(all(std::array::from_fn(|input| {
            splats[input].clone().or_else(|| lists[input].as_mut()?.next())
        }))?)
    });
    Some(ctx.attr(R::to_dense(ctx, ty, results.collect::<Option<_>>()?)?))
}

#[inline]
fn all<T, const N: usize>(items: [Option<T>; N]) -> Option<[T; N]> {
    items.iter().all(Option::is_some).then(|| items.map(|item| item.expect("all items are present")))
}
