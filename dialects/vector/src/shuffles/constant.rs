//! A mask as a constant vector, the form in which LLVM's `shufflevector` takes it.

use opweave::prelude::*;
use opweave_standard::ub::PoisonAttr;

use super::ShuffleMask;
use crate::POISON_INDEX;
use crate::shapes::vector_of;

/// A splat is short however long its type is, and the list of its lanes is not.
const MOST_LANES: i64 = 1 << 24;

/// The constant for a mask, and its type: a vector of `i32`.
///
/// A mask that is all poison gives `#ub.poison`, and any other dense elements with -1 for poison. `None` if a lane
/// does not fit an `i32`, or if the vector is to be scalable and the mask is [not for that](ShuffleMask::is_valid_for_scalable).
pub fn to_constant(ctx: &Context, mask: ShuffleMask<'_>, is_scalable: bool) -> Option<(Attr, Type)> {
    let lanes = mask.lanes();
    require(!is_scalable || mask.is_valid_for_scalable())?;
    require(lanes.iter().all(|&lane| i32::try_from(lane).is_ok()))?;
    let dim = if is_scalable { Dim::Scalable } else { Dim::Fixed };
    let ty = vector_of(ctx, [dim(lanes.len() as i64)], Type::I32);
    if lanes.iter().all(|&lane| lane == POISON_INDEX) {
        return Some((ctx.attr(PoisonAttr), ty));
    }
    Some((ctx.attr(DenseElements::from_ints(ctx, ty, lanes.iter().map(|&lane| ApInt::new(32, lane)))?), ty))
}

/// The lanes that a constant of type `ty` stands for: the reverse of [`to_constant`].
///
/// `None` unless `ty` is a vector of rank 1 with at most 2^24 integers, and the constant is poison or has that type
/// and no lane below -1. A scalable one must be all zero or all poison.
pub fn from_constant(ctx: &Context, constant: Attr, ty: Type) -> Option<Vec<i64>> {
    let vector = ty.get::<VectorType>(ctx).filter(|vector| vector.element.is_int_or_index())?;
    let [dim] = vector.dims[..] else { return None };
    require(dim.size() <= MOST_LANES)?;
    if constant.is::<PoisonAttr>(ctx) {
        return Some(vec![POISON_INDEX; dim.size() as usize]);
    }
    let dense = constant.get::<DenseElements>(ctx).filter(|dense| dense.ty() == ty)?;
    let allowed = POISON_INDEX..=if dim.is_scalable() { 0 } else { i64::MAX };
    require(!dim.is_scalable() || dense.is_splat())?;
    dense.ints()?.map(|lane| lane.to_i64().filter(|lane| allowed.contains(lane))).collect()
}
