//! Which blocks are certain to come after which.

use super::RegionAnalysis;
use crate::dominance::{DominatorTree, graph};
use crate::ir::{Block, RegionRef};

impl RegionAnalysis for DominatorTree {
    fn compute(region: RegionRef<'_>) -> Self {
        Self::new(region)
    }
}

/// The post-dominator tree of a region. An *exit* is a block without successors. Paths that reach none do not count.
#[derive(Debug)]
pub struct PostDominatorTree(DominatorTree);

impl RegionAnalysis for PostDominatorTree {
    fn compute(region: RegionRef<'_>) -> Self {
        let (mut listed, mut positions, mut edges) = graph(region);
        // The root stands for what follows the exits. Its block is never given out.
        listed.splice(..0, listed.first().copied());
        positions.values_mut().for_each(|position| *position += 1);
        edges.iter_mut().for_each(|edge| *edge = (edge.1 + 1, edge.0 + 1));
        let exits = region.blocks().zip(1..).filter(|(block, _)| block.successors().is_empty());
        edges.extend(exits.map(|(_, position)| (0, position)));
        Self(DominatorTree::of_graph(listed, positions, edges))
    }
}

impl PostDominatorTree {
    /// Whether every path from `b` to an exit goes through `a`. That holds for any `b` that reaches no exit.
    pub fn post_dominates(&self, a: Block, b: Block) -> bool {
        self.0.dominates(a, b)
    }

    /// The nearest other block that every path from `block` to an exit goes through.
    pub fn immediate_post_dominator(&self, block: Block) -> Option<Block> {
        self.0.immediate_dominator(block).filter(|_| !self.0.is_child_of_root(block))
    }
}
