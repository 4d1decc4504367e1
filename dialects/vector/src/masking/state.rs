//! What is known about a mask before the program runs.

use opweave::prelude::*;

use crate::{ConstantMaskRef, CreateMaskRef, bounded_dims};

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
        let dims = bounded_dims(op.ir(), mask.id());
        if let Some(made) = op.cast::<ConstantMaskRef<'_>>() {
            Self::of_sizes(made.sizes().iter().copied().map(Some), dims)
        } else if let Some(made) = op.cast::<CreateMaskRef<'_>>() {
            Self::of_sizes(made.constant_sizes(), dims)
        } else {
            let lanes = op.splat_of::<ApInt>(mask.id());
            lanes.map_or(Self::Unknown, |lane| if lane.is_zero() { Self::AllFalse } else { Self::AllTrue })
        }
    }

    fn of_sizes(sizes: impl Iterator<Item = Option<i64>>, dims: &[Dim]) -> Self {
        let mut state = Self::AllTrue;
        for (size, dim) in sizes.zip(dims) {
            match size {
                Some(0) => return Self::AllFalse,
                Some(size) if size == dim.size() => {}
                _ => state = Self::Unknown,
            }
        }
        state
    }
}
