//! Removes needless block arguments. That needs no knowledge of the branches but which values they pass.

use smallvec::SmallVec;

use super::blocks::branching;
use crate::adjacency::Adjacency;
use crate::ir::{Block, BlockRef, Ir, Op, OpRef, Region, RegionRef, Value, ValueDef};
use crate::side_table::SideTable;

/// What the branches of some regions pass.
struct Flow {
    /// For each block, whether it has arguments and is entered only by branches that say which values they pass.
    is_open: SideTable<bool>,
    /// For each argument of an open block, its node in `inputs`.
    nodes: SideTable<u32>,
    /// For each argument of an open block, the values that it may get.
    inputs: Adjacency<Value>,
}

impl Flow {
    fn of(ir: &Ir<'_>, regions: &[Region]) -> Self {
        let (mut is_open, mut nodes, mut edges) = (SideTable::default(), SideTable::default(), Vec::new());
        // Node zero gets what is passed to other blocks.
        let mut count = 1;
        let blocks = || branching(ir, regions).flat_map(RegionRef::blocks);
        for block in blocks().filter(|block| !block.is_entry()) {
            is_open[block.id().index()] = !block.arguments().is_empty();
            for argument in block.arguments() {
                (nodes[argument.index()], count) = (count, count + 1);
            }
        }
        for branch in blocks().filter_map(BlockRef::last_op) {
            for (index, block) in branch.successors().iter().enumerate() {
                match branch.successor_operands(index) {
                    Some(values) => {
                        edges.extend(block.arguments().iter().map(|value| nodes[value.index()]).zip(values))
                    }
                    None => is_open[block.id().index()] = false,
                }
            }
        }
        Self { is_open, nodes, inputs: Adjacency::new(count as usize, &edges) }
    }

    fn inputs_of(&self, argument: Value) -> &[Value] {
        self.inputs.from(self.nodes[argument.index()] as usize)
    }
}

/// Removes the block arguments that always get one value, and then those that only dead code and other dead
/// arguments use. All blocks must be reachable.
pub(super) fn simplify_arguments(ir: &mut Ir<'_>, root: Op, regions: &[Region]) {
    if branching(ir, regions)
        .flat_map(|region| region.blocks().skip(1))
        .all(|block| block.arguments().is_empty())
    {
        return;
    }
    let mut flow = Flow::of(ir, regions);
    let candidates = branching(ir, regions).flat_map(RegionRef::blocks).map(BlockRef::id);
    let blocks: Vec<_> = candidates.filter(|block| flow.is_open[block.index()]).collect();
    if forward_constant_arguments(ir, &blocks, &flow) {
        flow = Flow::of(ir, regions);
    }
    let (is_live, is_open) = (live_values(ir.op(root), &flow), flow.is_open);
    let is_dead =
        |op: &OpRef<'_>| op.results().iter().all(|result| !is_live[result.index()]) && is_plain(*op);
    let dead_ops: Vec<_> = ir.op(root).walk().skip(1).filter(is_dead).map(OpRef::id).collect();
    let has_dead_argument =
        |block: &Block| ir.block(*block).arguments().iter().any(|value| !is_live[value.index()]);
    let shrinking: Vec<_> = blocks.into_iter().filter(has_dead_argument).collect();
    let keeps = |block: BlockRef<'_>| -> SmallVec<[bool; 8]> {
        block.arguments().iter().map(|value| !is_open[block.id().index()] || is_live[value.index()]).collect()
    };
    let mut branches: Vec<_> =
        shrinking.iter().flat_map(|&block| ir.block(block).branches()).map(|(op, _)| op.id()).collect();
    branches.sort_unstable();
    branches.dedup();
    for branch in branches {
        let keeps: SmallVec<[_; 2]> = ir.op(branch).successors().iter().map(keeps).collect();
        ir.update_successor_operands(branch, |index, values| {
            let mut keeps = keeps[index].iter();
            values.retain(|_| keeps.next() == Some(&true));
        });
    }
    ir.erase_ops(&dead_ops);
    for block in shrinking {
        let keeps = keeps(ir.block(block));
        ir.retain_arguments(block, |position| keeps[position]);
    }
}

/// The one value besides `argument` among its `inputs`.
fn only_input(argument: Value, inputs: impl Iterator<Item = Value>) -> Option<Value> {
    let mut others = inputs.filter(|&value| value != argument);
    others.next().filter(|&first| others.all(|value| value == first))
}

/// Replaces each argument that gets only itself and one other value by that value, which dominates the block.
/// Says whether there was any.
fn forward_constant_arguments(ir: &mut Ir<'_>, blocks: &[Block], flow: &Flow) -> bool {
    let (mut replacements, mut replaced) = (foldhash::HashMap::default(), Vec::new());
    for &block in blocks {
        for position in 0..ir.block(block).arguments().len() {
            let argument = ir.block(block).arguments().at(position);
            let inputs = flow.inputs_of(argument).iter().map(|&value| current(&mut replacements, value));
            // A branch may pass one of its own results, which exists on that edge alone.
            let is_of_branch =
                |value| ir.value(value).defining_op().is_some_and(|op| !op.successors().is_empty());
            if let Some(value) = only_input(argument, inputs).filter(|&value| !is_of_branch(value)) {
                replacements.insert(argument, value);
                replaced.push(argument);
            }
        }
    }
    // Going straight to the end of each chain moves each use once.
    replaced.iter().for_each(|&argument| ir.replace_all_uses(argument, current(&mut replacements, argument)));
    !replaced.is_empty()
}

/// What stands for `value` after all `replacements`.
fn current(replacements: &mut foldhash::HashMap<Value, Value>, value: Value) -> Value {
    let chain: SmallVec<[_; 4]> =
        std::iter::successors(Some(value), |value| replacements.get(value).copied()).collect();
    let (&last, replaced) = chain.split_last().unwrap_or((&value, &[]));
    replacements.extend(replaced.iter().map(|&old| (old, last)));
    last
}

/// Whether the op needs its operands only if one of its results is needed.
fn is_plain(op: OpRef<'_>) -> bool {
    op.regions().is_empty() && op.is_removable()
}

/// For each value, whether something that must stay depends on it. The arguments of open blocks
/// need their inputs only if they are needed themselves.
fn live_values(root: OpRef<'_>, flow: &Flow) -> SideTable<bool> {
    let (ir, mut pending, mut is_passed) = (root.ir(), Vec::<Value>::new(), Vec::new());
    let (mut is_live, is_open) = (SideTable::default(), &flow.is_open);
    for op in root.walk().filter(|&op| !is_plain(op)) {
        let open = op.successors().iter().enumerate().filter(|(_, block)| is_open[block.id().index()]);
        is_passed.clear();
        is_passed.resize(op.operands().len(), false);
        open.filter_map(|(index, _)| op.successor_operand_range(index))
            .for_each(|range| is_passed[range].fill(true));
        pending.extend(
            op.operands()
                .iter()
                .enumerate()
                .filter(|&(position, _)| !is_passed[position])
                .map(|(_, value)| value),
        );
    }
    // Taking the values in rounds keeps each round nearly in the order of the memory.
    while !pending.is_empty() {
        for value in std::mem::take(&mut pending) {
            if std::mem::replace(&mut is_live[value.index()], true) {
                continue;
            }
            match ir.value(value).def() {
                ValueDef::Result(op, _) if op.successors().is_empty() => pending.extend(op.operands()),
                ValueDef::Argument(block, _) if is_open[block.id().index()] => {
                    pending.extend(flow.inputs_of(value))
                }
                _ => {}
            }
        }
    }
    is_live
}
