//! Whether an operation follows its operands. The verifier asks that of every op, so it works on the stored form.

use super::OpRef;
use super::storage::NONE;
use crate::schema::Traits;
use crate::types::Type;

/// Recent ways from a block up to one around it, so that each op of a deep nest need not climb to its top.
#[derive(Default)]
pub(crate) struct AncestorCache([Option<Ancestor>; 8]);

#[derive(Clone, Copy)]
struct Ancestor {
    from: u32,
    to: u32,
    order: u32,
}

impl<'ir> OpRef<'ir> {
    /// Whether each operand is defined earlier in the op's block or in a block around it, or in the entry block before
    /// one of those, with no isolated op between. Those are the usual ways to be dominated, but not the only ones.
    ///
    /// The op must be in a block. `visit` gets the type of each result, and then of each operand.
    #[inline(always)]
    pub(crate) fn follows_its_operands(
        self,
        ancestors: &mut AncestorCache,
        mut visit: impl FnMut(Type),
    ) -> bool {
        let (ir, data) = (self.ir, self.data());
        ir.values[data.results(&ir.words).slots()].iter().for_each(|result| visit(result.ty));
        let (own_order, mut follows) = (ir.order(data), true);
        for operand in &ir.uses[data.operands().slots()] {
            let value = &ir.values[operand.value as usize];
            visit(value.ty);
            let maker = value.owner.op().map(|op| &ir.ops[op as usize]);
            let home = maker.map_or(value.owner.block(), |maker| maker.block);
            let order = if home == data.block { Some(own_order) } else { self.order_in(home, ancestors) };
            follows &= order.is_some_and(|order| maker.is_none_or(|maker| maker.order.get() < order));
        }
        follows
    }

    /// The order number of the op of `block` that holds this one, or the greatest if `block` is the entry before that
    /// op's block. `None` if an isolated op lies between.
    fn order_in(self, block: u32, ancestors: &mut AncestorCache) -> Option<u32> {
        let (mut outer, last) = (self, &mut ancestors.0[block as usize % 8]);
        let entered =
            self.ir.blocks.get(block as usize).filter(|data| data.previous == NONE && data.region != NONE);
        let region_of = |op: Self| self.ir.blocks.get(op.data().block as usize).map(|data| data.region);
        let order = loop {
            match *last {
                _ if outer.data().block == block => {
                    break (block != NONE).then(|| self.ir.order(outer.data()))?;
                }
                Some(known) if (known.from, known.to) == (outer.data().block, block) => break known.order,
                _ if entered.is_some_and(|entry| Some(entry.region) == region_of(outer)) => break u32::MAX,
                _ => outer = outer.parent().filter(|parent| !parent.has(Traits::ISOLATED))?,
            }
        };
        *last = Some(Ancestor { from: self.data().block, to: block, order });
        Some(order)
    }
}
