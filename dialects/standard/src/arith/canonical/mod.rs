//! Canonical forms. Constants are folded by the [semantics](super::semantics) of the ops.

mod cast;
mod compare;
mod float;
mod integer;

use opweave::prelude::*;

use super::XOrIRef;

/// The value whose bits `value` flips.
pub(crate) fn complement_of(ir: &Ir<'_>, value: Value) -> Option<Value> {
    let flip = ir.defined_by::<XOrIRef<'_>>(value)?;
    ir.splat_of::<ApInt>(flip.rhs())?.is_all_ones().then(|| flip.lhs())
}
