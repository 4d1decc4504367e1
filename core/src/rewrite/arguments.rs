//! Removes dead block arguments. That needs no knowledge of the branches but which values they pass.

use foldhash::HashSet;
use smallvec::SmallVec;

use super::blocks::branching;
use crate::adjacency::Adjacency;
use crate::ir::{Block, BlockRef, Ir, Op, OpRef, Region, RegionRef, Value, ValueDef};
use crate::paged_vec::PagedVec;

/// What the branches of some regions pass.
struct Flow {
    /// For each block, whether it has arguments and is entered only by branches that say which values they pass.
    is_tracked: PagedVec<bool>,
    /// For each argument of an tracked block, its node in `inputs`.
    nodes: PagedVec<u32>,
    /// For each argument of an tracked block, the values that it may get.
    inputs: Adjacency<Value>,
}

impl Flow {
    fn of(ir: &Ir<'_>, regions: &[Region]) -> Self {
        let (mut is_tracked, mut nodes, mut edges) = (PagedVec::default(), PagedVec::default(), Vec::new());
        // Node zero gets what is passed to other blocks.
        let mut count = 1;
        let blocks = || branching(ir, regions).flat_map(RegionRef::blocks);
        for block in blocks().filter(|block| !block.is_entry()) {
            is_tracked[block.id().index()] = !block.arguments().is_empty();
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
                    None => is_tracked[block.id().index()] = false,
                }
            }
        }
        Self { is_tracked, nodes, inputs: Adjacency::new(count as usize, &edges) }
    }

    fn inputs_of(&self, argument: Value) -> &[Value] {
        self.inputs.from(self.nodes[argument.index()] as usize)
    }
}

/// Removes the block arguments that only dead code and other dead arguments use. All blocks must be reachable.
pub(super) fn remove_dead(ir: &mut Ir<'_>, root: Op, regions: &[Region]) {
    if branching(ir, regions)
        .flat_map(|region| region.blocks().skip(1))
        .all(|block| block.arguments().is_empty())
    {
        return;
    }
    let flow = Flow::of(ir, regions);
    let candidates = branching(ir, regions).flat_map(RegionRef::blocks).map(BlockRef::id);
    let blocks: Vec<_> = candidates.filter(|block| flow.is_tracked[block.index()]).collect();
    let is_live = live_values(ir.op(root), &flow);
    let is_dead =
        |op: &OpRef<'_>| op.results().iter().all(|result| !is_live[result.index()]) && is_plain(*op);
    let dead_ops: Vec<_> = ir.op(root).walk().skip(1).filter(is_dead).map(OpRef::id).collect();
    let has_dead_argument =
        |block: &Block| ir.block(*block).arguments().iter().any(|value| !is_live[value.index()]);
    let shrinking: Vec<_> = blocks.into_iter().filter(has_dead_argument).collect();
    let is_dead = |block: BlockRef<'_>, argument: Value| {
        flow.is_tracked[block.id().index()] && !is_live[argument.index()]
    };
    let removal = Removal::plan(ir, &shrinking, is_dead);
    removal.update_branches(ir);
    ir.erase_ops(&dead_ops);
    removal.update_blocks(ir);
}

/// The arguments that some blocks are to lose.
struct Removal {
    /// For each block, whether each argument stays.
    blocks: Vec<(Block, SmallVec<[bool; 8]>)>,
    branches: Vec<Op>,
}

impl Removal {
    fn plan(ir: &Ir<'_>, blocks: &[Block], is_dead: impl Fn(BlockRef<'_>, Value) -> bool) -> Self {
        let blocks = blocks.iter().map(|&block| ir.block(block));
        let mut seen = HashSet::default();
        let branches = blocks.clone().flat_map(BlockRef::branches).map(|(branch, _)| branch.id());
        let keeps =
            |block: BlockRef<'_>| block.arguments().iter().map(|value| !is_dead(block, value)).collect();
        Self {
            branches: branches.filter(|&branch| seen.insert(branch)).collect(),
            blocks: blocks.map(|block| (block.id(), keeps(block))).collect(),
        }
    }

    fn update_branches(&self, ir: &mut Ir<'_>) {
        let keeps: foldhash::HashMap<_, _> =
            self.blocks.iter().map(|(block, keeps)| (*block, keeps)).collect();
        for &branch in &self.branches {
            let successors = ir.op(branch).successors().iter();
            let keeps: SmallVec<[_; 2]> = successors.map(|block| keeps.get(&block.id())).collect();
            ir.update_successor_operands(branch, |index, values| {
                let mut keeps = keeps[index].iter().flat_map(|keeps| keeps.iter());
                values.retain(|_| keeps.next() != Some(&false));
            });
        }
    }

    fn update_blocks(&self, ir: &mut Ir<'_>) {
        self.blocks.iter().for_each(|(block, keeps)| ir.retain_arguments(*block, |position| keeps[position]));
    }
}

/// Removes the arguments that have just lost their last use, without a look at the whole region.
#[derive(Default)]
pub(super) struct Unused {
    blocks: Vec<Block>,
    /// How often each branch has been edited.
    edits: PagedVec<u8>,
}

impl Unused {
    /// An edit takes time for all operands of a branch, so after this many it is left to [`remove_dead`].
    const MAX_EDITS: u8 = 4;

    /// Notes a block with an unused argument, and gives whether it is the first since the last removal.
    pub(super) fn add(&mut self, block: Block) -> bool {
        self.blocks.push(block);
        self.blocks.len() == 1
    }

    pub(super) fn remove(&mut self, ir: &mut Ir<'_>) {
        let mut blocks = std::mem::take(&mut self.blocks);
        let mut seen = HashSet::default();
        let can_edit = |(branch, index): (OpRef<'_>, usize)| {
            self.edits[branch.id().index()] < Self::MAX_EDITS && branch.successor_operands(index).is_some()
        };
        let is_unused = |value| ir.value(value).is_unused();
        let can_shrink = |block: BlockRef<'_>| {
            !block.is_entry() && block.branches().all(can_edit) && block.arguments().iter().any(is_unused)
        };
        blocks.retain(|&block| ir.contains_block(block) && seen.insert(block) && can_shrink(ir.block(block)));
        let removal = Removal::plan(ir, &blocks, |_, value| is_unused(value));
        removal.branches.iter().for_each(|branch| self.edits[branch.index()] += 1);
        removal.update_branches(ir);
        removal.update_blocks(ir);
    }
}

/// Whether the op needs its operands only if one of its results is needed.
fn is_plain(op: OpRef<'_>) -> bool {
    op.regions().is_empty() && op.is_removable()
}

/// For each value, whether something that must stay depends on it. The arguments of tracked blocks
/// need their inputs only if they are needed themselves.
fn live_values(root: OpRef<'_>, flow: &Flow) -> PagedVec<bool> {
    let (ir, mut pending, mut is_passed) = (root.ir(), Vec::<Value>::new(), Vec::new());
    let (mut is_live, is_tracked) = (PagedVec::default(), &flow.is_tracked);
    for op in root.walk().filter(|&op| !is_plain(op)) {
        let tracked = op.successors().iter().enumerate().filter(|(_, block)| is_tracked[block.id().index()]);
        is_passed.clear();
        is_passed.resize(op.operands().len(), false);
        tracked
            .filter_map(|(index, _)| op.successor_operand_range(index))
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
                ValueDef::Argument(block, _) if is_tracked[block.id().index()] => {
                    pending.extend(flow.inputs_of(value))
                }
                _ => {}
            }
        }
    }
    is_live
}
