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
    let doomed = led_to_only_by(ir.block(block));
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

/// `first`, and each block all of whose predecessors are among those.
fn led_to_only_by(first: BlockRef<'_>) -> Vec<Block> {
    // A block's list of branches serves as a counter of those that are not yet accounted for.
    let (mut found, mut remaining, mut next) = (vec![first.id()], HashMap::default(), 0);
    while let Some(&block) = found.get(next) {
        next += 1;
        for successor in first.ir().block(block).successors() {
            let others = remaining.entry(successor.id()).or_insert_with(|| successor.branches().skip(1));
            if others.next().is_none() && !successor.is_entry() {
                found.push(successor.id());
            }
        }
    }
    found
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
    let (ir, mut pending, mut is_passed) = (root.ir(), Vec::new(), Vec::new());
    let mut is_live = vec![false; ir.value_capacity()];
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
