//! Questions that the verifier asks of every operation, answered on the stored form.

use super::OpRef;
use super::storage::{NONE, OpData, Span};
use crate::schema::Traits;

impl OpRef<'_> {
    /// Whether each operand is defined earlier in the op's block or in a block around it, with no isolated op
    /// between. That is the usual way to be dominated, but not the only one.
    #[inline]
    pub(crate) fn follows_its_operands(self) -> bool {
        let (ir, data) = (self.ir, self.data());
        if data.block == NONE {
            return data.operands.len == 0;
        }
        let order = ir.order(data);
        for operand in &ir.uses[slots(data.operands)] {
            let value = &ir.values[operand.value as usize];
            let maker = (value.argument == NONE).then(|| &ir.ops[value.owner as usize]);
            let home = maker.map_or(value.owner, |maker| maker.block);
            let Some(order) = (if home == data.block { Some(order) } else { self.order_in(home) }) else {
                return false;
            };
            if maker.is_some_and(|maker| maker.order.get() >= order) {
                return false;
            }
        }
        true
    }

    /// The order number of the op of `block` that holds this one, unless an isolated op lies between.
    fn order_in(self, block: u32) -> Option<u32> {
        let mut outer = self;
        while outer.data().block != block {
            outer = outer.parent().filter(|parent| !parent.has(Traits::ISOLATED))?;
        }
        (block != NONE).then(|| self.ir.order(outer.data()))
    }

    /// Whether the two are of one kind, with equal properties, segments, types and numbers of parts.
    #[inline]
    pub(crate) fn is_declared_like(self, other: Self) -> bool {
        let (ir, a, b) = (self.ir, self.data(), other.data());
        let counts = |op: &OpData| (op.operands.len, op.successor_count, op.results.len, op.region_count);
        if !std::ptr::eq(a.schema, b.schema) || counts(a) != counts(b) {
            return false;
        }
        let (words, uses, values) = (&ir.words[..], &ir.uses[..], &ir.values[..]);
        let operand_type = |slot: u32| values[uses[slot as usize].value as usize].ty;
        (0..a.schema.words().regions)
            .all(|at| words[(a.words + at) as usize] == words[(b.words + at) as usize])
            && (0..a.operands.len)
                .all(|at| operand_type(a.operands.start + at) == operand_type(b.operands.start + at))
            && (0..a.results.len).all(|at| {
                values[(a.results.start + at) as usize].ty == values[(b.results.start + at) as usize].ty
            })
    }
}

#[inline]
fn slots(span: Span) -> std::ops::Range<usize> {
    span.start as usize..span.end() as usize
}
