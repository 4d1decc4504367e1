//! Which values are still to be used.

use super::RegionAnalysis;
use crate::ir::{Block, BlockRef, OpRef, RegionRef, SideTable, Value};

/// For each block of a region, the values of that region which may be used later.
///
/// A use inside the regions of an op counts as a use by that op, and a value that a branch passes as a use by the
/// branch. Values from outside the region are in the analysis of their own. Time and memory grow with the sizes of
/// the sets.
#[derive(Debug, Default)]
pub struct Liveness {
    live_in: SideTable<Block, Vec<Value>>,
    live_out: SideTable<Block, Vec<Value>>,
}

impl RegionAnalysis for Liveness {
    fn compute(region: RegionRef<'_>) -> Self {
        let (mut liveness, mut pending) = (Self::default(), Vec::new());
        // One value at a time, so a set holds the current one exactly if that is its last.
        let insert =
            |set: &mut Vec<Value>, value| (set.last() != Some(&value)).then(|| set.push(value)).is_some();
        for home in region.blocks() {
            for value in home.arguments().iter().chain(home.ops().flat_map(OpRef::results)) {
                let users = home.ir().value(value).users();
                pending.extend(users.filter_map(|user| ancestor_in(region, user)?.block()));
                while let Some(block) = pending.pop() {
                    if block != home && insert(&mut liveness.live_in[block.id()], value) {
                        let is_new =
                            |before: &BlockRef<'_>| insert(&mut liveness.live_out[before.id()], value);
                        pending.extend(block.predecessors().filter(is_new));
                    }
                }
            }
        }
        liveness
    }
}

impl Liveness {
    /// The values that are live at the start of a block, but for its arguments, in the order of the text.
    pub fn live_in(&self, block: Block) -> &[Value] {
        &self.live_in[block]
    }

    /// The values that are live after the terminator of a block, in the order of the text.
    pub fn live_out(&self, block: Block) -> &[Value] {
        &self.live_out[block]
    }

    /// Whether a value of the region, which is defined by then, may be used after `op`. Inside the regions of another
    /// op, that holds for all that those regions use, since they may run again.
    pub fn is_live_after(&self, value: Value, op: OpRef<'_>) -> bool {
        let view = op.ir().value(value);
        let Some(region) = view.block().and_then(BlockRef::region) else { return false };
        let Some((outer, block)) = ancestor_in(region, op).and_then(|outer| Some((outer, outer.block()?)))
        else {
            return false;
        };
        let is_later =
            |user: OpRef<'_>| outer.is_before(user) || user == outer && op != outer || region.is_graph();
        self.live_out(block.id()).contains(&value)
            || view.users().filter_map(|user| ancestor_in(region, user)).any(is_later)
    }
}

fn ancestor_in<'ir>(region: RegionRef<'_>, op: OpRef<'ir>) -> Option<OpRef<'ir>> {
    op.ancestors()
        .find(|outer| outer.block().and_then(BlockRef::region).map(RegionRef::id) == Some(region.id()))
}
