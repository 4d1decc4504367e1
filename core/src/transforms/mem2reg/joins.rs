//! Finds the blocks in which different contents of a variable may meet.
//!
//! Those are the iterated dominance frontier of its writes. That can be a whole function even for a variable that
//! lives in a few blocks, and its live blocks can be a whole function even if no contents meet. So the live blocks are
//! sought first, but only for as long as they are few.

use foldhash::HashMap;

use super::frontiers::Frontiers;
use super::points::{Point, Points, UNREACHED};
use crate::dominance::Dominance;
use crate::ir::SideTable;
use crate::prelude::*;

/// The search for live blocks follows at most so many edges for each event.
const EDGES_PER_EVENT: usize = 32;

/// An op that reads or writes a variable, or holds one that does.
#[derive(Clone, Copy)]
pub(super) struct Event {
    pub(super) region: Region,
    pub(super) point: Point,
    pub(super) block: Block,
    pub(super) reads: bool,
    pub(super) writes: bool,
}

#[derive(Default)]
pub(super) struct Joins {
    pub(super) dominance: Dominance,
    frontiers: HashMap<Region, Frontiers>,
    /// For each block, the last search that has met it, and whether the variable was live at its start.
    liveness: SideTable<Block, (u32, bool)>,
    searches: u32,
    pending: Vec<Block>,
}

impl Joins {
    /// Reports the blocks of one region that may need an argument. `events` are those in it, in order. `home` is the
    /// block of the variable, if that lies in this region.
    pub(super) fn find(
        &mut self,
        ir: &Ir<'_>,
        points: &Points,
        events: &[Event],
        home: Option<Block>,
        mut report: impl FnMut(Block),
    ) {
        let is_below = |upper: Block, lower: Block| {
            let (upper, lower) = (points.blocks[upper], points.blocks[lower]);
            upper.start < lower.start && lower.start < upper.end
        };
        let region = ir.region(events[0].region);
        let top = home.or(region.entry().map(BlockRef::id)).expect("the region has an event");
        let written =
            || events.iter().filter(|event| event.writes && event.block != top).map(|event| event.block);
        let Some(first) = written().next() else { return };
        // What is written in one place, before all that reads it, meets nothing.
        let is_after_first = |event: &Event| event.block == first || is_below(first, event.block);
        if home.is_some()
            && written().all(|block| block == first)
            && events.iter().all(is_after_first)
            && !events[0].reads
        {
            return;
        }
        let live_count = home.and_then(|home| self.find_live_blocks(ir, points, events, home));
        if live_count == Some(0) {
            return;
        }
        let new = || Frontiers::new(ir, self.dominance.tree(region));
        let frontiers = self.frontiers.entry(region.id()).or_insert_with(new);
        self.pending.extend(written());
        frontiers.search(&mut self.pending, |block| {
            let may_be_live = live_count.is_none() || self.liveness[block] == (self.searches, true);
            (may_be_live && is_below(top, block)).then(|| report(block)).is_some()
        });
    }

    /// Marks the blocks at whose start the variable is live, and gives their number unless that takes too long.
    fn find_live_blocks(
        &mut self,
        ir: &Ir<'_>,
        points: &Points,
        events: &[Event],
        home: Block,
    ) -> Option<usize> {
        self.searches += 1;
        self.liveness[home] = (self.searches, false);
        let mut live = smallvec::SmallVec::<[Block; 16]>::new();
        let mut meet = |block: Block, is_live: bool, live: &mut smallvec::SmallVec<_>| {
            if self.liveness[block].0 != self.searches && points.blocks[block].start != UNREACHED {
                self.liveness[block] = (self.searches, is_live);
                live.extend(is_live.then_some(block));
            }
        };
        events.iter().for_each(|event| meet(event.block, event.reads, &mut live));
        let (mut done, mut edges_left) = (0, EDGES_PER_EVENT * events.len());
        while let Some(&block) = live.get(done) {
            done += 1;
            for before in ir.block(block).predecessors() {
                edges_left = edges_left.checked_sub(1)?;
                meet(before.id(), true, &mut live);
            }
        }
        Some(live.len())
    }
}
