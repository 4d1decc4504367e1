//! Canonical forms of the `linalg` ops.

mod copies;
mod generic;

use opweave::prelude::*;
use opweave_standard::memref;

use super::StructuredRef;
use super::structured::check_loops;
use crate::tensor;

/// Gives an op whose loops may have any sizes the more static operands that casts hide from it.
pub(super) fn look_through_casts<O: OpDef>(op: Id<O>, b: &mut Builder<'_, '_>) -> Rewrite {
    use_precise_operands(op.into(), b)
}

fn use_precise_operands(op: Op, ir: &mut Ir<'_>) -> Rewrite {
    let view = ir.op(op).cast::<StructuredRef<'_>>()?;
    let uncast = |value| tensor::uncast(ir, value).or_else(|| memref::uncast(ir, value));
    require(view.operands().iter().any(|value| uncast(value).is_some()))?;
    let operands: Vec<_> = view.operands().iter().map(|value| uncast(value).unwrap_or(value)).collect();
    let types = operands.iter().map(|&value| ir.type_of(value));
    check_loops(ir.ctx(), view.loop_count(), view.indexing_maps().iter().zip(types)).ok()?;
    tensor::look_through_casts(ir, op, &operands)
}
