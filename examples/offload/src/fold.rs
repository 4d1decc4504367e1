//! The host's arithmetic: an op is copied next to constants for its operands, and folded.

use opweave::ir::Mapping;
use opweave::prelude::*;
use opweave::rewrite::FoldRef;
use opweave_standard::arith::{Constant, RemF};
use opweave_standard::math::Fma;

/// How many ops may pile up before all are thrown away.
const MAX_OPS: usize = 4096;

pub(crate) struct Calculator<'c>(Ir<'c>);

impl<'c> Calculator<'c> {
    pub(crate) fn new(ctx: &'c Context) -> Self {
        Self(Ir::new(ctx))
    }

    /// The results of an op without regions for these operands, if its folder knows them.
    pub(crate) fn evaluate(&mut self, op: OpRef<'_>, operands: &[Attr]) -> Option<Vec<Attr>> {
        if self.0.op_capacity() > MAX_OPS {
            *self = Self::new(self.0.ctx());
        }
        let (ir, mut mapping) = (&mut self.0, Mapping::default());
        for (operand, &value) in op.operands().iter().zip(operands) {
            mapping.insert(operand, ir.builder().emit(Constant::new(value)));
        }
        let copy = ir.import_op(op.ir(), op, &mut mapping);
        ir.builder().move_here(copy);
        let folded = fold(ir.op(copy))?;
        let constant = |part: &Folded| match *part {
            Folded::Constant(attr) => Some(attr),
            Folded::Value(value) => ir.constant_of(value),
            _ => None,
        };
        folded.parts().iter().map(constant).collect()
    }
}

/// An op's folder, or its meaning where that declines in order to print what MLIR prints.
fn fold(op: OpRef<'_>) -> Option<Folded> {
    if op.is::<Fma>() {
        op.fold_elements(|[a, b, c]: [ApFloat; 3]| Some(a.mul_add(b, c)))
    } else if op.is::<RemF>() {
        op.fold_elements(|[a, b]: [ApFloat; 2]| Some(a % b))
    } else {
        op.cast::<FoldRef<'_>>()?.fold()
    }
}
