//! Keeps valid IR valid where an op's rules tell equal values apart.

use crate::builtin::UnrealizedConversionCast;
use crate::ir::{BlockRef, Builder, Ir, Op, OpRef, Use, Value};
use crate::op_interface;
use crate::schema::Traits;

/// An op whose verifier looks at more than the types of its operands, so that a rewrite which keeps the meaning
/// could still make it invalid. Rules on what its regions hold belong in [`Pinning`](super::Pinning).
///
/// A pass asks [`Ir::can_replace`] before it replaces a value, or calls [`Ir::restore_operands`] afterwards, and asks
/// [`BlockRef::can_split`] before it splits a block. The greedy driver restores operands after any pattern.
///
/// ```
/// use opweave::prelude::*;
/// use opweave::rewrite::ValidityRule;
///
/// #[derive(Op)]
/// #[op(name = "my.swap", verify)]
/// pub struct Swap {
///     #[operand]
///     pub first: Value,
///     #[operand]
///     pub second: Value,
/// }
///
/// impl Verify for SwapRef<'_> {
///     fn verify(self) -> VerifyResult {
///         ensure!(self, self.first() != self.second(), "needs two different operands");
///         Ok(())
///     }
/// }
///
/// #[op_interface]
/// impl<'ir> ValidityRule<'ir> for SwapRef<'ir> {
///     fn accepts_operand(self, index: usize, value: Value) -> bool {
///         value != self.operands().at(1 - index)
///     }
/// }
/// ```
#[op_interface]
pub trait ValidityRule<'ir> {
    /// Whether the op is valid with `value` at a position among all its operands, and the others as they are.
    fn accepts_operand(self, _index: usize, _value: Value) -> bool {
        true
    }

    /// Whether its results may be used only in its own block.
    fn needs_users_in_block(self) -> bool {
        false
    }

    /// Whether it has rules on where its operands are defined, and those that they are computed from, so that none of
    /// those definitions may sink into a region.
    fn needs_definitions_in_place(self) -> bool {
        false
    }
}

fn needs_users_in_block(op: OpRef<'_>) -> bool {
    op.cast::<ValidityRuleRef<'_>>().is_some_and(ValidityRuleRef::needs_users_in_block)
}

impl Ir<'_> {
    /// Whether no [`ValidityRule`] keeps the users of `old` from using `new`.
    #[inline]
    pub fn can_replace(&self, old: Value, new: Value) -> bool {
        let only_block =
            self.value(new).defining_op().filter(|&op| needs_users_in_block(op)).map(OpRef::block);
        self.value(old).uses().all(|Use { user, index }| {
            only_block.is_none_or(|block| block == user.block())
                && user.cast::<ValidityRuleRef<'_>>().is_none_or(|rule| rule.accepts_operand(index, new))
        })
    }

    /// Whether no [`ValidityRule`] keeps ops in other blocks from using `value`.
    pub fn can_use_elsewhere(&self, value: Value) -> bool {
        !self.value(value).defining_op().is_some_and(needs_users_in_block)
    }

    /// Makes every user of `old` use `new`, and then [restores](Self::restore_operands) the operands that are refused.
    pub fn replace_keeping_valid(&mut self, old: Value, new: Value) {
        let has_rule = |user: &OpRef<'_>| user.cast::<ValidityRuleRef<'_>>().is_some();
        let users: Vec<_> = self.value(old).users().filter(has_rule).map(OpRef::id).collect();
        self.replace_all_uses(old, new);
        users.into_iter().for_each(|user| self.restore_operands(user));
    }

    /// Hides each operand that the [`ValidityRule`] of `op` refuses, the last one first, behind a
    /// `builtin.unrealized_conversion_cast` to its own type. That cast does not fold for as long as it is needed.
    #[inline(always)]
    pub fn restore_operands(&mut self, op: Op) {
        if self.op(op).cast::<ValidityRuleRef<'_>>().is_some() {
            self.restore_each_operand(op);
        }
    }

    #[inline(never)]
    fn restore_each_operand(&mut self, op: Op) {
        (0..self.op(op).operands().len()).rev().for_each(|index| self.restore_operand(op, index));
    }

    fn restore_operand(&mut self, id: Op, index: usize) {
        let op = self.op(id);
        let value = op.operands().at(index);
        if op.cast::<ValidityRuleRef<'_>>().is_none_or(|rule| rule.accepts_operand(index, value)) {
            return;
        }
        // The cast stays out of the ops that pin this one, as far as the value is known outside them.
        let region = self.value(value).block().and_then(BlockRef::region);
        let is_far_enough =
            |op: &OpRef<'_>| !op.is_pinned() || op.block().and_then(BlockRef::region) == region;
        let anchor = op.ancestors().find(is_far_enough).map_or(id, OpRef::id);
        let cast = UnrealizedConversionCast { inputs: vec![value], outputs: vec![self.type_of(value)] };
        let hidden = Builder::before(self, anchor).emit(cast);
        self.set_operand(id, index, hidden);
    }
}

impl OpRef<'_> {
    /// Whether the IR stays valid if the op moves to another block, between its operands and its users. Whether the
    /// meaning stays is a matter of its effects.
    pub fn can_move(self) -> bool {
        let mut values = self.operands().iter().chain(self.results());
        !self.schema().traits().intersects(Traits::TERMINATOR | Traits::SYMBOL)
            && self.is_registered()
            && self.schema().declaration.parents.is_empty()
            && values.all(|value| self.ir().can_use_elsewhere(value))
            && !self.is_pinned()
    }
}

impl BlockRef<'_> {
    /// Whether no [`ValidityRule`] keeps its ops from being spread over several blocks. It looks at each of them.
    pub fn can_split(self) -> bool {
        !self.ops().any(needs_users_in_block)
    }
}
