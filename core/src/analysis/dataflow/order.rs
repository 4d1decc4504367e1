//! The order in which solvers visit the blocks of a region.

use crate::ir::{Block, BlockRef, RegionRef, SideTable};

/// Orders blocks, and keeps its memory from one region to the next.
#[derive(Default)]
pub(crate) struct BlockOrder<'ir> {
    is_seen: SideTable<Block, bool>,
    /// The blocks of the search, each with the number of its successors that are left.
    path: Vec<(BlockRef<'ir>, usize)>,
}

impl<'ir> BlockOrder<'ir> {
    /// Reports the blocks from the last to the first. The order is reverse post-order, with first successors first,
    /// and then the blocks that nothing leads to.
    pub(crate) fn backwards(&mut self, region: RegionRef<'ir>, mut report: impl FnMut(BlockRef<'ir>)) {
        if let Some(only) = region.only_block() {
            return report(only);
        }
        let mut reached = smallvec::SmallVec::<[_; 16]>::new();
        region.entry().into_iter().for_each(|entry| self.open(entry));
        while let Some((block, left)) = self.path.pop() {
            let Some(position) = left.checked_sub(1) else {
                reached.push(block);
                continue;
            };
            self.path.push((block, position));
            self.open(block.successors().at(position));
        }
        region.blocks().filter(|block| !self.is_seen[block.id()]).chain(reached).for_each(report);
    }

    fn open(&mut self, block: BlockRef<'ir>) {
        if !std::mem::replace(&mut self.is_seen[block.id()], true) {
            self.path.push((block, block.successors().len()));
        }
    }
}
