//! Removes the blocks that control cannot reach.

use foldhash::{HashMap, HashSet};

use crate::ir::{Block, BlockRef, Ir, OpRef, Region, RegionRef};
use crate::side_table::SideTable;

/// The regions in `root` that have several blocks or are graphs, each before those in it.
pub(super) fn notable_regions(root: OpRef<'_>) -> Vec<Region> {
    let regions = root.walk().filter(|op| !op.regions().is_empty()).flat_map(OpRef::regions);
    regions
        .filter(|region| region.entry() != region.last_block() || region.is_graph())
        .map(RegionRef::id)
        .collect()
}

/// Those of `regions` that still exist and have several blocks.
pub(super) fn branching<'ir>(ir: &'ir Ir<'_>, regions: &[Region]) -> impl Iterator<Item = RegionRef<'ir>> {
    let alive = regions.iter().filter(|&&region| ir.contains_region(region)).map(|&region| ir.region(region));
    alive.filter(|region| region.entry() != region.last_block())
}

/// Erases the blocks that control cannot reach.
pub(super) fn erase_unreachable(ir: &mut Ir<'_>, regions: &[Region]) {
    let (mut pending, mut unreached, mut is_reached) = (Vec::new(), Vec::new(), SideTable::<bool>::default());
    // A sweep in order reads the memory ahead. Only a block that it has passed needs a search.
    let mut is_passed = SideTable::default();
    for region in branching(ir, regions) {
        for block in region.blocks() {
            is_passed[block.id().index()] = true;
            is_reached[block.id().index()] |= block.is_entry();
            pending.extend(is_reached[block.id().index()].then_some(block));
            while let Some(block) = pending.pop() {
                for next in block.successors() {
                    if !std::mem::replace(&mut is_reached[next.id().index()], true)
                        && is_passed[next.id().index()]
                    {
                        pending.push(next);
                    }
                }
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
