//! Marks all that the ops which must stay depend on.

use std::ops::Range;

use foldhash::HashMap;
use smallvec::SmallVec;

use super::junctions::Junctions;
use crate::ir::SideTable;
use crate::prelude::*;

pub(super) struct Needs<'a, 'ir> {
    junctions: &'a Junctions<'ir>,
    /// For an input, its junction and its lane.
    lane_of: SideTable<Value, Option<(u32, u32)>>,
    /// For a source, the operands that are needed only if their lane is.
    passed: HashMap<Op, SmallVec<[Range<usize>; 1]>>,
    ops: SideTable<Op, bool>,
    values: SideTable<Value, bool>,
    lanes: Vec<Vec<bool>>,
    pending_ops: Vec<OpRef<'ir>>,
    pending_values: Vec<Value>,
}

impl<'a, 'ir> Needs<'a, 'ir> {
    pub(super) fn new(root: OpRef<'ir>, junctions: &'a Junctions<'ir>) -> Self {
        let (lane_of, passed, ops, values, pending_ops, pending_values) = Default::default();
        let lanes = junctions.all.iter().map(|junction| vec![false; junction.width]).collect();
        let mut needs = Self { junctions, lane_of, passed, ops, values, lanes, pending_ops, pending_values };
        for (junction, position) in junctions.all.iter().zip(0..) {
            for (input, lane) in junction.inputs.iter().flat_map(|inputs| inputs.iter().zip(0..)) {
                needs.lane_of[input] = Some((position, lane));
            }
            for &(source, values) in &junction.sources {
                needs.passed.entry(source.id()).or_default().extend(values.range_in(source.operands()));
            }
        }
        needs.ops[root.id()] = true;
        needs.need_fixtures(root);
        for op in root.walk().skip(1) {
            if op.has(Traits::SYMBOL) || !op.has_only_private_own_effects() {
                needs.pending_ops.push(op);
            }
            needs.settle(root.ir());
        }
        needs
    }

    pub(super) fn op(&self, op: OpRef<'_>) -> bool {
        self.ops[op.id()]
    }

    /// Whether each lane of the junction at a position is needed.
    pub(super) fn lanes(&self, junction: usize) -> &[bool] {
        &self.lanes[junction]
    }

    fn settle(&mut self, ir: &'ir Ir<'ir>) {
        loop {
            if let Some(value) = self.pending_values.pop() {
                self.need_value(ir.value(value));
            } else if let Some(op) = self.pending_ops.pop() {
                self.need_op(op);
            } else {
                return;
            }
        }
    }

    fn need_op(&mut self, op: OpRef<'ir>) {
        if std::mem::replace(&mut self.ops[op.id()], true) {
            return;
        }
        self.pending_ops.extend(op.parent());
        self.need_fixtures(op);
        let Some(ranges) = self.passed.get(&op.id()) else {
            return self.pending_values.extend(op.operands());
        };
        let mut is_passed: SmallVec<[bool; 16]> = op.operands().iter().map(|_| false).collect();
        ranges.iter().for_each(|range| is_passed[range.clone()].fill(true));
        let operands = op.operands().iter().zip(is_passed);
        self.pending_values
            .extend(operands.filter_map(|(operand, is_passed)| (!is_passed).then_some(operand)));
    }

    /// The terminators and the pinned ops in an op stay for as long as it does.
    fn need_fixtures(&mut self, op: OpRef<'ir>) {
        let inside = op.regions().iter().flat_map(RegionRef::ops);
        self.pending_ops.extend(
            inside.filter(|inner| inner.has(Traits::TERMINATOR) || self.junctions.pins.holds(*inner)),
        );
    }

    fn need_value(&mut self, value: ValueRef<'ir>) {
        if std::mem::replace(&mut self.values[value.id()], true) {
            return;
        }
        self.pending_ops.extend(value.defining_op());
        let Some((position, lane)) = self.lane_of[value.id()] else { return };
        if !std::mem::replace(&mut self.lanes[position as usize][lane as usize], true) {
            let sources = &self.junctions.all[position as usize].sources;
            self.pending_values.extend(sources.iter().map(|(_, values)| values.at(lane as usize)));
        }
    }
}
