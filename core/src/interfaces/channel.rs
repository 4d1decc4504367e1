//! The edges of an op with regions that must all carry the same number of values.

use smallvec::SmallVec;

use super::{Destination, Edge, JumpRef, RegionBranchRef};
use crate::ir::{BlockRef, OpRef, RegionRef, Values};
use crate::union_find::leader;

/// Edges that share a source or a destination. The same position on all of them is a *lane*. The channel of a counting
/// loop joins its initial values, what its body yields, the arguments of that, and its results.
#[derive(Clone, Debug, Default)]
pub struct Channel<'ir> {
    /// Each op that passes values, with those.
    pub sources: SmallVec<[(OpRef<'ir>, Values<'ir>); 2]>,
    /// Each place that receives them, with its inputs.
    pub destinations: SmallVec<[(Destination<'ir>, Values<'ir>); 2]>,
}

impl Channel<'_> {
    /// The number of lanes.
    pub fn width(&self) -> usize {
        self.sources.first().map_or(0, |(_, values)| values.len())
    }
}

impl<'ir> RegionBranchRef<'ir> {
    /// The channels, if a pass may add and remove their lanes: the op [is resizable](super::RegionBranch::is_resizable)
    /// and each way out of its regions is an edge within the op. It must not be pinned either.
    pub fn channels(self) -> Option<Vec<Channel<'ir>>> {
        self.is_resizable().then_some(())?;
        let mut edges = SmallVec::<[Edge<'ir>; 4]>::new();
        self.report_edges(&mut |edge| edges.push(edge));
        // Edges come in runs with one source: the op's first, then those of each exit in order.
        let runs: SmallVec<[_; 4]> = edges.chunk_by(|a, b| a.from == b.from).collect();
        let blocks = self.regions().iter().flat_map(RegionRef::blocks);
        let exits = blocks.filter(|block| block.successors().is_empty()).map(BlockRef::last_op);
        let sources = [Some(*self)].into_iter().chain(exits);
        let is_plain = |run: &&[Edge<'_>]| {
            run[0].from.cast::<JumpRef<'_>>().is_none()
                && run.iter().all(|edge| edge.values.len() == run[0].values.len())
        };
        (sources.eq(runs.iter().map(|run| Some(run[0].from))) && runs.iter().all(is_plain)).then_some(())?;

        // A destination goes by the position of its region, and what follows the op by the next number.
        let after = self.regions().len();
        let number = |edge: &Edge<'_>| match edge.to {
            Destination::Block(block) if block.is_entry() && block.parent() == Some(*self) => {
                block.region().map(RegionRef::position)
            }
            Destination::After(op) if op == *self => Some(after),
            _ => None,
        };
        let mut leaders: SmallVec<[usize; 4]> = (0..=after).collect();
        for run in &runs {
            let first = leader(&mut leaders, number(&run[0])?);
            for edge in *run {
                let other = leader(&mut leaders, number(edge)?);
                leaders[other] = first;
            }
        }

        let mut channels = Vec::<Channel<'ir>>::new();
        let mut channel_of: SmallVec<[Option<usize>; 4]> = leaders.iter().map(|_| None).collect();
        let mut is_listed: SmallVec<[bool; 4]> = leaders.iter().map(|_| false).collect();
        for run in runs {
            let index = *channel_of[leader(&mut leaders, number(&run[0])?)].get_or_insert(channels.len());
            channels.resize_with(channels.len().max(index + 1), Channel::default);
            let channel = &mut channels[index];
            channel.sources.push((run[0].from, run[0].values));
            (run[0].values.len() == channel.width()).then_some(())?;
            for edge in run {
                if !std::mem::replace(&mut is_listed[number(edge)?], true) {
                    channel.destinations.push((edge.to, edge.inputs));
                }
            }
        }
        Some(channels)
    }
}
