//! Iterated dominance frontiers, in time that grows with the answer.
//!
//! The frontiers of all blocks together can be quadratic in size, so none is stored. Instead the edges are listed by
//! their source in the pre-order of the dominator tree, which makes those from one subtree a range. The target of such
//! an edge is in the frontier of the subtree's root if it is no deeper than that. A tree of minima finds those edges.

use crate::dominance::DominatorTree;
use crate::ir::SideTable;
use crate::prelude::*;

const NEVER: u32 = u32::MAX;

#[derive(Clone, Copy, Default)]
struct Node {
    depth: u32,
    /// The range of the edges from its subtree.
    edges: [u32; 2],
    /// The number of the last search that has found it.
    search: u32,
}

pub(super) struct Frontiers {
    nodes: SideTable<Block, Node>,
    targets: Vec<Block>,
    /// A binary heap of minima. Its leaves hold, for each edge, the least depth of a root that it is reported for.
    least: Vec<u32>,
    searches: u32,
}

impl Frontiers {
    pub(super) fn new(ir: &Ir<'_>, tree: &DominatorTree) -> Self {
        let (mut nodes, mut depth) = (SideTable::<Block, Node>::default(), 0);
        tree.traverse(|block, is_entered| {
            depth = if is_entered { depth + 1 } else { depth - 1 };
            nodes[block].depth = depth + u32::from(!is_entered);
        });
        let (mut targets, mut keys, mut path) = (Vec::new(), Vec::new(), Vec::new());
        let mut last_edge_to = SideTable::<Block, Option<u32>>::default();
        tree.traverse(|block, is_entered| {
            nodes[block].edges[usize::from(!is_entered)] = targets.len() as u32;
            if !is_entered {
                path.pop();
                return;
            }
            path.push(targets.len() as u32);
            for target in ir.block(block).successors().iter().map(BlockRef::id) {
                if nodes[target].depth <= nodes[block].depth {
                    // The subtrees that hold an earlier edge to this target need not report it again.
                    let earlier = last_edge_to[target].replace(targets.len() as u32);
                    let shared = earlier.map_or(0, |earlier| path.partition_point(|&first| first <= earlier));
                    keys.push(nodes[target].depth.max(shared as u32 + 1));
                    targets.push(target);
                }
            }
        });
        let leaves = keys.len().next_power_of_two();
        let mut least = vec![NEVER; 2 * leaves];
        least[leaves..][..keys.len()].copy_from_slice(&keys);
        (1..leaves).rev().for_each(|node| least[node] = least[2 * node].min(least[2 * node + 1]));
        Self { nodes, targets, least, searches: 0 }
    }

    /// Reports once each block of the iterated frontier of `pending`, which must be reachable. The search goes on from
    /// a block only if `report` gives true.
    pub(super) fn search(&mut self, pending: &mut Vec<Block>, mut report: impl FnMut(Block) -> bool) {
        self.searches += 1;
        let (leaves, mut hidden) = (self.least.len() / 2, smallvec::SmallVec::<[_; 16]>::new());
        while let Some(root) = pending.pop() {
            let Node { depth, edges: [mut start, end], .. } = self.nodes[root];
            while let Some(edge) = self.first_from(start as usize, depth).filter(|&edge| edge < end as usize)
            {
                start = edge as u32 + 1;
                hidden.push((edge, self.least[leaves + edge]));
                self.set(edge, NEVER);
                let target = self.targets[edge];
                if std::mem::replace(&mut self.nodes[target].search, self.searches) != self.searches
                    && report(target)
                {
                    pending.push(target);
                }
            }
        }
        hidden.into_iter().for_each(|(edge, key)| self.set(edge, key));
    }

    /// The first edge from `start` on that is reported for a root at `depth`.
    fn first_from(&self, start: usize, depth: u32) -> Option<usize> {
        let leaves = self.least.len() / 2;
        let mut node = Some(leaves + start).filter(|_| start < leaves)?;
        while self.least[node] > depth {
            // On to the largest subtree that begins after this one.
            node = Some(node + 1).filter(|next| !next.is_power_of_two())?;
            node >>= node.trailing_zeros();
        }
        while node < leaves {
            node = 2 * node + usize::from(self.least[2 * node] > depth);
        }
        Some(node - leaves)
    }

    fn set(&mut self, edge: usize, key: u32) {
        let mut node = self.least.len() / 2 + edge;
        self.least[node] = key;
        while node > 1 {
            node /= 2;
            self.least[node] = self.least[2 * node].min(self.least[2 * node + 1]);
        }
    }
}
