//! Puts use lists in a fixed order.
//!
//! The order in which a pass meets the users of a value can decide which of several right results it gives. So that
//! order must not tell how a file was cut for reading, or whether a function was copied.

use super::Ir;
use super::storage::ERASED;

impl Ir<'_> {
    /// Gives use lists the order that they have if every op is created with its final operands.
    pub(crate) fn restore_use_order(&mut self) {
        if std::mem::take(&mut self.has_moved_uses) {
            for op in 0..self.ops.len() as u32 {
                if self.ops[op as usize].block != ERASED {
                    self.move_uses_to_front(op);
                }
            }
        }
    }

    /// Gives use lists an order that depends only on the text of the module.
    pub(crate) fn sort_uses_by_text(&mut self) {
        let mut ops = Vec::with_capacity(self.ops.len());
        self.root().walk().for_each(|op| ops.push(op.index()));
        ops.into_iter().for_each(|op| self.move_uses_to_front(op));
    }

    #[inline]
    fn move_uses_to_front(&mut self, op: u32) {
        for slot in self.ops[op as usize].uses(&self.words).range() {
            if self.uses[slot as usize].previous != super::storage::NONE {
                let value = self.unlink_use_silently(slot);
                self.link_use(slot, value);
            }
        }
    }
}
