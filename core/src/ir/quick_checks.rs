//! Questions that the verifier asks of every operation, answered on the stored form.

use super::OpRef;
use super::storage::{NONE, Span};
use crate::schema::Traits;
use crate::types::Type;

/// Recent ways from a block up to one around it, so that each op of a deep nest need not climb to its top.
#[derive(Default)]
pub(crate) struct Climbs([Option<Climb>; 8]);

#[derive(Clone, Copy)]
struct Climb {
    from: u32,
    to: u32,
    order: u32,
}

impl<'ir> OpRef<'ir> {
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

    /// Whether `test` accepts each word of all that a schema's demands depend on: the kind, the numbers of parts, the
    /// properties, the segments and the types.
    #[inline(always)]
    pub(crate) fn all_declared_parts(self, mut test: impl FnMut(u32) -> bool) -> bool {
        let (ir, data) = (self.ir, self.data());
        [data.schema.number(), data.results.len, data.successor_count, data.region_count]
            .into_iter()
            .all(&mut test)
            && self.stored_words().iter().all(|&word| test(word))
            && ir.values[slots(data.results)].iter().all(|result| test(result.ty.to_word()))
            && ir.uses[slots(data.operands)]
                .iter()
                .all(|operand| test(ir.values[operand.value as usize].ty.to_word()))
    }

    /// A hash of the declared parts that tell most ops apart.
    #[inline(always)]
    pub(crate) fn declared_hash(self) -> u32 {
        let mix = |hash: u32, word: u32| (hash ^ word).wrapping_mul(0x9E37_79B9).rotate_left(9);
        let types = [self.results().types().next(), self.operands().types().next()];
        let hash =
            types.into_iter().fold(self.schema().number(), |hash, ty| mix(hash, ty.map_or(0, Type::to_word)));
        self.stored_words().iter().filter(|&&word| word != 0).fold(hash, |hash, &word| mix(hash, word))
    }

    /// The properties and the ends of the groups.
    #[inline(always)]
    pub(super) fn stored_words(self) -> &'ir [u32] {
        &self.ir.words[self.data().words as usize..self.data().regions().start as usize]
    }
}

#[inline]
fn slots(span: Span) -> std::ops::Range<usize> {
    span.start as usize..span.end() as usize
}
