//! Questions that the verifier asks of every operation, answered on the stored form.

use super::OpRef;
use super::storage::{NONE, Span};
use crate::schema::Traits;

/// Recent ways from a block up to one around it, so that each op of a deep nest need not climb to its top.
#[derive(Default)]
pub(crate) struct Climbs([Option<Climb>; 8]);

#[derive(Clone, Copy)]
struct Climb {
    from: u32,
    to: u32,
    order: u32,
}

impl OpRef<'_> {
    /// Whether each operand is defined earlier in the op's block or in a block around it, with no isolated op
    /// between. That is the usual way to be dominated, but not the only one.
    #[inline]
    pub(crate) fn follows_its_operands(self, climbs: &mut Climbs) -> bool {
        let (ir, data) = (self.ir, self.data());
        if data.block == NONE {
            return data.operands.len == 0;
        }
        let order = ir.order(data);
        for operand in &ir.uses[slots(data.operands)] {
            let value = &ir.values[operand.value as usize];
            let maker = (value.argument == NONE).then(|| &ir.ops[value.owner as usize]);
            let home = maker.map_or(value.owner, |maker| maker.block);
            let Some(order) = (if home == data.block { Some(order) } else { self.order_in(home, climbs) })
            else {
                return false;
            };
            if maker.is_some_and(|maker| maker.order.get() >= order) {
                return false;
            }
        }
        true
    }

    /// The order number of the op of `block` that holds this one, unless an isolated op lies between.
    fn order_in(self, block: u32, climbs: &mut Climbs) -> Option<u32> {
        let (mut outer, last) = (self, &mut climbs.0[block as usize % 8]);
        let order = loop {
            match *last {
                _ if outer.data().block == block => {
                    break (block != NONE).then(|| self.ir.order(outer.data()))?;
                }
                Some(climb) if (climb.from, climb.to) == (outer.data().block, block) => break climb.order,
                _ => outer = outer.parent().filter(|parent| !parent.has(Traits::ISOLATED))?,
            }
        };
        *last = Some(Climb { from: self.data().block, to: block, order });
        Some(order)
    }

    /// Writes all that a schema's demands depend on: the kind, the numbers of parts, the properties, the segments
    /// and the types. Gives the part of `words` that it has filled, if they were enough.
    #[inline(always)]
    pub(crate) fn declared_parts(self, words: &mut [u32]) -> Option<&[u32]> {
        let (ir, data) = (self.ir, self.data());
        let (stored, uses, results) = (
            &ir.words[data.words as usize..data.regions().start as usize],
            &ir.uses[slots(data.operands)],
            &ir.values[slots(data.results)],
        );
        let words = words.get_mut(..2 + stored.len() + uses.len() + results.len())?;
        let (head, rest) = words.split_first_chunk_mut()?;
        let (regions, successors) =
            (u8::try_from(data.region_count).ok()?, u16::try_from(data.successor_count).ok()?);
        *head = [
            data.schema.number(),
            u32::from(successors) << 16
                | u32::from(regions) << 8
                | u32::from(u8::try_from(data.results.len).ok()?),
        ];
        let mut rest = rest.iter_mut();
        stored.iter().zip(&mut rest).for_each(|(&stored, word)| *word = stored);
        uses.iter()
            .zip(&mut rest)
            .for_each(|(operand, word)| *word = ir.values[operand.value as usize].ty.to_word());
        results.iter().zip(rest).for_each(|(result, word)| *word = result.ty.to_word());
        Some(words)
    }
}

#[inline]
fn slots(span: Span) -> std::ops::Range<usize> {
    span.start as usize..span.end() as usize
}
