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
    ///
    /// The op must be in a block. `visit` gets the type of each result, and then of each operand.
    #[inline(always)]
    pub(crate) fn follows_its_operands(self, climbs: &mut Climbs, mut visit: impl FnMut(Type)) -> bool {
        let (ir, data) = (self.ir, self.data());
        ir.values[slots(data.results(&ir.words))].iter().for_each(|result| visit(result.ty));
        let (own_order, mut follows) = (ir.order(data), true);
        for operand in &ir.uses[slots(data.operands())] {
            let value = &ir.values[operand.value as usize];
            visit(value.ty);
            let maker = (value.argument == NONE).then(|| &ir.ops[value.owner as usize]);
            let home = maker.map_or(value.owner, |maker| maker.block);
            let order = if home == data.block { Some(own_order) } else { self.order_in(home, climbs) };
            follows &= order.is_some_and(|order| maker.is_none_or(|maker| maker.order.get() < order));
        }
        follows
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
}

#[inline]
fn slots(span: Span) -> std::ops::Range<usize> {
    span.start as usize..span.end() as usize
}
