//! What is known about a mask before the program runs.

use opweave::prelude::*;

use crate::{ConstantMaskRef, CreateMaskRef};

/// Whether the lanes of a mask are known to agree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MaskState {
    /// Every lane is on.
    AllTrue,
    /// Every lane is off.
    AllFalse,
    /// The lanes differ, or only the running program knows.
    Unknown,
}

impl MaskState {
    /// Looks at the op that defines `mask`: a constant, `vector.constant_mask` or `vector.create_mask`.
    pub fn of(mask: ValueRef<'_>) -> Self {
        let Some(op) = mask.defining_op() else { return Self::Unknown };
        let (ctx, dims) = (op.ctx(), mask.ty().dims(op.ctx()).unwrap_or_default());
        if let Some(made) = op.cast::<ConstantMaskRef<'_>>() {
            Self::of_bounds(made.sizes().iter().map(|&size| Some(size)), dims, true)
        } else if let Some(made) = op.cast::<CreateMaskRef<'_>>() {
            Self::of_bounds(made.bounds().iter().map(|bound| op.int_of(bound)), dims, false)
        } else {
            match op.constant_of(mask.id()).and_then(|value| value.get(ctx)).map(DenseElements::bytes) {
                Some([0]) => Self::AllFalse,
                Some([1]) => Self::AllTrue,
                _ => Self::Unknown,
            }
        }
    }

    /// `bounds_scale` says whether the bound of a scalable dimension grows with it.
    fn of_bounds(bounds: impl Iterator<Item = Option<i64>>, dims: &[Dim], bounds_scale: bool) -> Self {
        let mut state = Self::AllTrue;
        // A mask of rank 0 has one bound.
        for (bound, dim) in bounds.zip(dims.iter().chain([&Dim::Fixed(1)])) {
            match bound {
                Some(..=0) => return Self::AllFalse,
                Some(bound) if bound >= dim.size() && (bounds_scale || !dim.is_scalable()) => {}
                _ => state = Self::Unknown,
            }
        }
        state
    }
}
