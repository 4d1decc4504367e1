//! Simplifies control flow as far as that needs no knowledge of the branches but which values they pass.

use foldhash::{HashMap, HashSet};
use smallvec::SmallVec;

use crate::ir::{Block, BlockRef, Ir, Op, OpRef, Region, RegionRef, Value, ValueDef};

/// The regions in `root` that have several blocks or are graphs, each before those in it.
pub(super) fn notable_regions(root: OpRef<'_>) -> Vec<Region> {
    let regions = root.walk().flat_map(OpRef::regions);
    regions
        .filter(|region| region.entry() != region.last_block() || region.is_graph())
        .map(RegionRef::id)
        .collect()
}

/// Those of `regions` that still exist and have several blocks.
fn branching<'ir>(ir: &'ir Ir<'_>, regions: &[Region]) -> impl Iterator<Item = RegionRef<'ir>> {
    let alive = regions.iter().filter(|&&region| ir.contains_region(region)).map(|&region| ir.region(region));
    alive.filter(|region| region.entry() != region.last_block())
}

/// Erases the blocks that control cannot reach.
pub(super) fn erase_unreachable(ir: &mut Ir<'_>, regions: &[Region]) {
    let (mut is_reached, mut pending, mut unreached) = (Vec::new(), Vec::new(), Vec::new());
    for region in branching(ir, regions) {
        is_reached.resize(ir.block_capacity(), false);
        pending.extend(region.entry());
        while let Some(block) = pending.pop() {
            if !std::mem::replace(&mut is_reached[block.id().index()], true) {
                pending.extend(block.successors());
            }
        }
        let blocks: Vec<_> =
            region.blocks().map(BlockRef::id).filter(|block| !is_reached[block.index()]).collect();
        unreached.extend(Some(blocks).filter(|blocks| !blocks.is_empty()));
    }
    // Inner regions come first: they may lie in an unreachable block.
    unreached.iter().rev().for_each(|blocks| ir.erase_blocks(blocks));
}

/// Erases a block without predecessors, and those that only it leads to, without a look at the whole region.
/// It does nothing if they define a value that another block uses, which a loop among them leads to.
pub(super) fn erase_orphan(ir: &mut Ir<'_>, block: Block) {
    let is_orphan = |block: BlockRef<'_>| !block.is_entry() && block.branches().next().is_none();
    if !ir.contains_block(block) || !is_orphan(ir.block(block)) {
        return;
    }
    let (mut doomed, mut lost_edges, mut next) = (vec![block], HashMap::<Block, usize>::default(), 0);
    while let Some(&block) = doomed.get(next) {
        next += 1;
        for successor in ir.block(block).successors() {
            let lost = lost_edges.entry(successor.id()).or_default();
            *lost += 1;
            if successor.branches().nth(*lost).is_none() && !successor.is_entry() {
                doomed.push(successor.id());
            }
        }
    }
    let members: HashSet<_> = doomed.iter().copied().collect();
    let is_inside = |user: OpRef<'_>| {
        user.ancestors().filter_map(OpRef::block).any(|block| members.contains(&block.id()))
    };
    let is_private = |&block: &Block| {
        let mut values = ir.block(block).ops().flat_map(OpRef::results).chain(ir.block(block).arguments());
        values.all(|value| ir.value(value).users().all(is_inside))
    };
    if doomed.iter().all(is_private) {
        ir.erase_blocks(&doomed);
    }
}

/// Whether the block is entered only by branches that say which values they pass.
fn has_known_inputs(block: BlockRef<'_>) -> bool {
    !block.is_entry() && block.branches().all(|(branch, index)| branch.successor_operands(index).is_some())
}

/// The values that the argument at a position of a block with known inputs may get.
fn inputs(block: BlockRef<'_>, position: usize) -> impl Iterator<Item = Value> {
    block.branches().filter_map(move |(branch, index)| branch.successor_operands(index)?.get(position))
}

/// Removes the block arguments that always get one value, and then those that only dead code and other dead
/// arguments use. All blocks must be reachable.
pub(super) fn simplify_arguments(ir: &mut Ir<'_>, root: Op, regions: &[Region]) {
    let candidates = branching(ir, regions).flat_map(RegionRef::blocks);
    let blocks: Vec<_> = candidates
        .filter(|&block| !block.arguments().is_empty() && has_known_inputs(block))
        .map(BlockRef::id)
        .collect();
    if blocks.is_empty() {
        return;
    }
    let mut is_open = vec![false; ir.block_capacity()];
    for &block in &blocks {
        is_open[block.index()] = true;
        forward_constant_arguments(ir, block);
    }
    let is_live = live_values(ir.op(root), &is_open);
    let is_dead =
        |op: &OpRef<'_>| is_plain(*op) && op.results().iter().all(|result| !is_live[result.index()]);
    let dead_ops: Vec<_> = ir.op(root).walk().skip(1).filter(is_dead).map(OpRef::id).collect();
    let has_dead_argument =
        |block: &Block| ir.block(*block).arguments().iter().any(|value| !is_live[value.index()]);
    let shrinking: Vec<_> = blocks.into_iter().filter(has_dead_argument).collect();
    let keeps = |ir: &Ir<'_>, block| -> SmallVec<[bool; 8]> {
        ir.block(block).arguments().iter().map(|value| is_live[value.index()]).collect()
    };
    for &block in &shrinking {
        let keeps = keeps(ir, block);
        let branches: Vec<_> =
            ir.block(block).branches().map(|(branch, index)| (branch.id(), index)).collect();
        for (branch, index) in branches {
            let passed = ir.op(branch).successor_operands(index).into_iter().flatten().zip(&keeps);
            let kept: SmallVec<[Value; 8]> =
                passed.filter_map(|(value, keep)| keep.then_some(value)).collect();
            ir.set_successor_operands(branch, index, &kept);
        }
    }
    ir.erase_ops(&dead_ops);
    for block in shrinking {
        let keeps = keeps(ir, block);
        ir.retain_arguments(block, |position| keeps[position]);
    }
}

/// Replaces each argument that gets only itself and one other value by that value, which dominates the block.
fn forward_constant_arguments(ir: &mut Ir<'_>, block: Block) {
    for position in 0..ir.block(block).arguments().len() {
        let argument = ir.block(block).arguments().at(position);
        let mut others = inputs(ir.block(block), position).filter(|&value| value != argument);
        let only = others.next().filter(|&first| others.all(|value| value == first));
        drop(others);
        // A branch may pass one of its own results, which exists on that edge alone.
        let is_of_branch =
            |value| ir.value(value).defining_op().is_some_and(|op| !op.successors().is_empty());
        if let Some(value) = only.filter(|&value| !is_of_branch(value)) {
            ir.replace_all_uses(argument, value);
        }
    }
}

/// Whether the op needs its operands only if one of its results is needed.
fn is_plain(op: OpRef<'_>) -> bool {
    op.regions().is_empty() && op.is_removable()
}

/// For each value, whether something that must stay depends on it. The arguments of blocks that `is_open` marks
/// need their inputs only if they are needed themselves.
fn live_values(root: OpRef<'_>, is_open: &[bool]) -> Vec<bool> {
    let (ir, mut pending) = (root.ir(), Vec::new());
    let mut is_live = vec![false; ir.value_capacity()];
    for op in root.walk().filter(|&op| !is_plain(op)) {
        let open = op.successors().iter().enumerate().filter(|(_, block)| is_open[block.id().index()]);
        let passed: SmallVec<[_; 2]> =
            open.filter_map(|(index, _)| op.successor_operand_range(index)).collect();
        let is_passed = |position| passed.iter().any(|range| range.contains(&position));
        pending.extend(
            op.operands()
                .iter()
                .enumerate()
                .filter(|&(position, _)| !is_passed(position))
                .map(|(_, value)| value),
        );
        while let Some(value) = pending.pop() {
            if std::mem::replace(&mut is_live[value.index()], true) {
                continue;
            }
            match ir.value(value).def() {
                ValueDef::Result(op, _) if op.successors().is_empty() => pending.extend(op.operands()),
                ValueDef::Argument(block, position) if is_open[block.id().index()] => {
                    pending.extend(inputs(block, position))
                }
                _ => {}
            }
        }
    }
    is_live
}
