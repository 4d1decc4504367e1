//! Canonical forms.
//!
//! None of them sees an op under a mask, which pins it, and none writes out the lanes of a splat.

mod casts;
mod elements;
mod lanes;
mod masks;
mod memory;
mod reductions;
mod shuffle;
mod slices;
mod trace;
mod transfer;

pub(crate) use lanes::{Position, fixed_lanes, lane_at, position_of};
use opweave::prelude::*;

use crate::BroadcastRef;

/// How far a pattern follows a chain of ops, so that long chains take linear time.
const LONGEST_CHAIN: usize = 1024;

constraint! {
    Scalar: Type = "anything but a vector", |ctx, ty| !ty.is::<VectorType>(ctx);
}

/// Where `step` leads from `start`, unless it takes no step or too many.
fn end_of_chain<T>(start: T, step: impl FnMut(&T) -> Option<T>) -> Option<T> {
    let (steps, end) = std::iter::successors(Some(start), step).take(LONGEST_CHAIN + 1).enumerate().last()?;
    (1..LONGEST_CHAIN).contains(&steps).then_some(end)
}

/// The scalar that a `vector.broadcast` puts in all lanes of a value, or a scalar itself.
fn repeated_scalar(ir: &Ir<'_>, value: Value) -> Option<Value> {
    let source = ir.defined_by::<BroadcastRef<'_>>(value).map_or(value, BroadcastRef::source);
    Scalar.accepts(ir.ctx(), ir.type_of(source)).then_some(source)
}

fn replace(b: &mut Builder<'_, '_>, old: impl Into<Op>, new: impl OpDef) -> Rewrite {
    b.replace_with(old, new);
    Some(Changed)
}

/// Replaces an op by its value, or erases one that has none.
fn forward(b: &mut Builder<'_, '_>, old: impl Into<Op>, value: impl Into<Option<Value>>) -> Rewrite {
    b.replace_op(old, value.into().as_slice());
    Some(Changed)
}
