//! Gives an op more or fewer of its last operands and results.

use super::{Ir, Op, OpState, Value};
use crate::types::Type;

impl Ir<'_> {
    /// Replaces the last `count` operands by `values`. They belong to its last operand field, which is a list.
    ///
    /// # Panics
    /// If it has no operand field, or the last has fewer than `count` values.
    pub fn replace_last_operands(&mut self, op: impl Into<Op>, count: usize, values: &[Value]) {
        let view = self.op(op);
        let layout = view.schema().layout();
        let field = layout.operands.fields.last().expect("the operation has no field for operands");
        let group = layout.field(*field).at.operand;
        let length = view.operand_range(group).len();
        assert!(count <= length, "the last operand field has fewer than {count} values");
        self.splice_group(view.id(), group, length - count..length, values);
    }

    /// Puts a copy with the same regions in the place of `op`, and gives it. It has the results for whose position
    /// `keep` is true, and then some `more`. Only its last result field may change.
    ///
    /// # Panics
    /// If a result that goes is used.
    pub fn resize_results(&mut self, op: impl Into<Op>, keep: impl Fn(usize) -> bool, more: &[Type]) -> Op {
        let op = op.into();
        let results = self.op(op).results().iter().enumerate();
        let kept: Vec<_> =
            results.filter_map(|(position, result)| keep(position).then_some(result)).collect();
        let mut state = OpState::of(self.op(op));
        state.result_types =
            kept.iter().map(|&result| self.type_of(result)).chain(more.iter().copied()).collect();
        if let Some(end) = state.result_ends.last_mut() {
            *end = state.result_types.len() as u32;
        }
        // Neither step can make a cycle, and in this order neither searches the ops around for one.
        let copy = self.create_op(&state);
        for position in 0..state.regions.len() {
            self.move_blocks(self.op(op).region(position).id(), self.op(copy).region(position).id(), None);
        }
        self.link_op(copy.index, self.block_of(op).index, op.index);
        for (position, old) in kept.into_iter().enumerate() {
            self.replace_all_uses(old, self.op(copy).results().at(position));
        }
        self.erase(op);
        copy
    }
}
