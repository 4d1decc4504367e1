//! Questions that the verifier asks of every operation, answered on the stored form.

use super::OpRef;
use super::storage::{NONE, OpData, Span};
use crate::schema::Traits;

impl OpRef<'_> {
    /// Whether each operand is defined earlier in the op's block or in a block around it, with no isolated op
    /// between. That is the usual way to be dominated, but not the only one.
    #[inline]
    pub(crate) fn follows_its_operands(self) -> bool {
        let ir = self.ir;
        let parent = |op: &OpData| {
            let parent = ir.regions.get(ir.blocks.get(op.block as usize)?.region as usize)?.op;
            Some((
                parent,
                ir.ops
                    .get(parent as usize)
                    .filter(|parent| !parent.schema.traits().contains(Traits::ISOLATED))?,
            ))
        };
        ir.uses[slots(self.data().operands)].iter().all(|operand| {
            let value = &ir.values[operand.value as usize];
            let home = if value.argument == NONE { ir.ops[value.owner as usize].block } else { value.owner };
            let mut around = std::iter::successors(Some((self.index, self.data())), |(_, op)| parent(op));
            around.find(|(_, op)| op.block == home).is_some_and(|(user, _)| {
                home != NONE && (value.argument != NONE || ir.order(value.owner) < ir.order(user))
            })
        })
    }

    /// Whether the two are of one kind, with equal properties, segments, types and numbers of parts.
    #[inline]
    pub(crate) fn is_declared_like(self, other: Self) -> bool {
        let (ir, a, b) = (self.ir, self.data(), other.data());
        let counts = |op: &OpData| [op.operands.len, op.results.len, op.successor_count, op.region_count];
        let words = |op: &OpData| &ir.words[op.words as usize..op.regions().start as usize];
        let operand_types = |op: &OpData| {
            ir.uses[slots(op.operands)].iter().map(|operand| ir.values[operand.value as usize].ty)
        };
        let result_types = |op: &OpData| ir.values[slots(op.results)].iter().map(|value| value.ty);
        std::ptr::eq(a.schema, b.schema)
            && counts(a) == counts(b)
            && words(a).iter().zip(words(b)).all(|(a, b)| a == b)
            && operand_types(a).zip(operand_types(b)).all(|(a, b)| a == b)
            && result_types(a).zip(result_types(b)).all(|(a, b)| a == b)
    }

    /// The slots of the properties that are present.
    #[inline]
    pub(crate) fn present_properties(self) -> impl Iterator<Item = usize> {
        let words =
            &self.ir.words[slots(Span { start: self.data().words, len: self.schema().words().operand_ends })];
        words.iter().enumerate().filter(|&(_, &word)| word != 0).map(|(slot, _)| slot)
    }
}

#[inline]
fn slots(span: Span) -> std::ops::Range<usize> {
    span.start as usize..span.end() as usize
}
