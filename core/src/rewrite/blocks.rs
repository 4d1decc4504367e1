//! Removes the blocks that control cannot reach.
//!
//! A sweep numbers the blocks in reverse post-order, so each has a predecessor with a lower number: a forward edge.
//! As long as that holds, all are reachable. So when an edge goes, only its target needs a look, and a loop that is
//! cut off is found in time proportional to its size.

use std::cell::Cell;

use foldhash::{HashMap, HashSet};

use crate::ir::{Block, BlockRef, Ir, Op, OpRef, Region, RegionRef};
use crate::paged_vec::PagedVec;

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

const UNNUMBERED: u32 = 0;

#[derive(Default)]
pub(super) struct Reachability {
    numbers: PagedVec<u32>,
    /// The numbered blocks that have arguments and are no entries, in post-order.
    pub(super) joins: Vec<Block>,
    /// For blocks with many predecessors, the branch and the successor of the forward edge that was found last.
    forward_edges: HashMap<Block, (Op, usize)>,
    /// Whether a reachable block has lost its last forward edge, as one in a loop with two entries can.
    is_order_stale: bool,
    /// Whether an edge has had to count as a forward edge for lack of numbers.
    has_guessed: Cell<bool>,
}

impl Reachability {
    /// Numbers the blocks of `regions`, and erases the unreachable ones. A region in which those hold a pinned op
    /// stays as it is; it is taken out of `regions`, and its op is added to `untouched`.
    pub(super) fn sweep(ir: &mut Ir<'_>, regions: &mut Vec<Region>, untouched: &mut HashSet<Op>) -> Self {
        let (mut this, mut unreached) = (Self::default(), Vec::new());
        regions.retain(|region| {
            let Some(region) = branching(ir, std::slice::from_ref(region)).next() else { return false };
            this.number(ir, region);
            let blocks = region.blocks().filter(|block| this.numbers[block.id().index()] == UNNUMBERED);
            let blocks: Vec<_> = blocks.map(BlockRef::id).collect();
            let must_stay = blocks.iter().any(|&block| holds_pinned_op(ir.block(block)));
            if must_stay {
                untouched.extend(region.parent().map(OpRef::id));
            } else if !blocks.is_empty() {
                unreached.push(blocks);
            }
            !must_stay
        });
        // Inner regions come first: they may lie in an unreachable block.
        unreached.iter().rev().for_each(|blocks| ir.erase_blocks(blocks));
        this
    }

    fn number(&mut self, ir: &Ir<'_>, region: RegionRef<'_>) {
        let mut next_number = u32::MAX;
        let mut path = Vec::from_iter(region.entry().map(|entry| (entry.id(), 0_u32)));
        while let Some((id, taken)) = path.last_mut() {
            let block = ir.block(*id);
            // Until its successors are done, any number marks a block as seen.
            self.numbers[id.index()] = next_number;
            match block.successors().get(*taken as usize) {
                Some(next) => {
                    *taken += 1;
                    if self.numbers[next.id().index()] == UNNUMBERED {
                        path.push((next.id(), 0));
                    }
                }
                None => {
                    next_number -= 1;
                    self.joins.extend((!block.is_entry() && !block.arguments().is_empty()).then_some(*id));
                    path.pop();
                }
            }
        }
    }

    /// Whether control is known to reach `block`, once all lost edges have been [followed](Self::follow).
    pub(super) fn is_certain(&self, block: BlockRef<'_>) -> bool {
        !self.has_guessed.get() && !self.is_order_stale && self.numbers[block.id().index()] != UNNUMBERED
    }

    /// Erases the blocks that were cut off when `targets` lost predecessors, as far as that is possible without a
    /// sweep.
    pub(super) fn follow(&mut self, ir: &mut Ir<'_>, targets: &[Block]) {
        loop {
            let (blocks, members) = self.without_forward_edge(ir, targets);
            if blocks.is_empty() {
                return;
            }
            if blocks.iter().all(|&block| is_private(ir.block(block), &members)) {
                return ir.erase_blocks(&blocks);
            }
            // Without the order, what has no predecessor at all can still go.
            if std::mem::replace(&mut self.is_order_stale, true) {
                return;
            }
        }
    }

    /// Those of `targets` that have no forward edge, and the blocks whose forward edges all come from such blocks.
    fn without_forward_edge(&mut self, ir: &Ir<'_>, targets: &[Block]) -> (Vec<Block>, HashSet<Block>) {
        const FEW_EDGES: usize = 4;
        let (mut found, mut members) = (Vec::new(), HashSet::default());
        // A search among many edges resumes where it stopped, so that it passes each once.
        let mut searches = HashMap::default();
        let (mut targets, mut successors) = (targets.iter().copied(), Vec::new());
        while let Some(id) = successors.pop().or_else(|| targets.next()) {
            if !ir.contains_block(id) || ir.block(id).is_entry() || members.contains(&id) {
                continue;
            }
            let block = ir.block(id);
            let is_forward = |branch: OpRef<'_>| {
                let source = branch.block().map(BlockRef::id);
                source.is_some_and(|source| !members.contains(&source) && self.comes_before(source, id))
            };
            let still_leads_here = |&(branch, index): &(Op, usize)| {
                ir.contains(branch)
                    && ir.op(branch).successors().get(index) == Some(block)
                    && is_forward(ir.op(branch))
            };
            if block.branches().take(FEW_EDGES).any(|(branch, _)| is_forward(branch))
                || self.forward_edges.get(&id).is_some_and(still_leads_here)
            {
                continue;
            }
            let search = searches.entry(id).or_insert_with(|| block.branches());
            if let Some((branch, index)) = search.find(|&(branch, _)| is_forward(branch)) {
                self.forward_edges.insert(id, (branch.id(), index));
            } else {
                found.push(id);
                members.insert(id);
                successors.extend(block.successors().iter().map(BlockRef::id));
            }
        }
        (found, members)
    }

    fn comes_before(&self, source: Block, target: Block) -> bool {
        let [from, to] = [source, target].map(|block| self.numbers[block.index()]);
        if source != target && (self.is_order_stale || from == UNNUMBERED || to == UNNUMBERED) {
            self.has_guessed.set(true);
            return true;
        }
        from < to
    }
}

fn holds_pinned_op(block: BlockRef<'_>) -> bool {
    block.ops().any(|op| op.successors().is_empty() && op.is_pinned())
}

/// Whether nothing outside `members` needs `block` or its values.
fn is_private(block: BlockRef<'_>, members: &HashSet<Block>) -> bool {
    let is_inside = |user: OpRef<'_>| {
        user.ancestors().filter_map(OpRef::block).any(|block| members.contains(&block.id()))
    };
    let mut values = block.ops().flat_map(OpRef::results).chain(block.arguments());
    block.branches().all(|(branch, _)| is_inside(branch))
        && values.all(|value| block.ir().value(value).users().all(is_inside))
        && !holds_pinned_op(block)
}
