//! The loops that branches form.
//!
//! This is Tarjan's search with a union-find forest. Each edge is put off until the search is back at the nearest
//! common ancestor of its ends, as Ramalingam showed, which keeps it near-linear on irreducible graphs.

use foldhash::HashMap;

use super::RegionAnalysis;
use crate::adjacency::Adjacency;
use crate::dominance::graph;
use crate::ir::{Block, RegionRef};
use crate::union_find::leader;

/// The nest of loops among the reachable blocks of a region.
///
/// A loop is a largest set of blocks that all reach each other, and is known by its *header*: the block at which a
/// depth-first search enters it. The loops inside it are those that are left without the header.
#[derive(Debug, Default)]
pub struct Loops {
    /// Each loop is a run of these that begins with its header.
    order: Vec<Block>,
    nodes: HashMap<Block, Node>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Node {
    position: u32,
    /// The number of blocks in the loop that it heads, or zero.
    size: u32,
    depth: u32,
    /// The header of the innermost loop around it, other than its own.
    outer: Option<Block>,
    has_side_entry: bool,
}

const NONE: u32 = u32::MAX;

/// A depth-first search, which numbers the blocks in the order in which it finds them.
#[derive(Default)]
struct Search {
    blocks: Vec<Block>,
    /// Each edge to an ancestor, as that and its source.
    back_edges: Vec<(u32, u32)>,
    /// Each other edge, after the nearest common ancestor of its ends.
    other_edges: Vec<(u32, (u32, u32))>,
}

impl Search {
    fn new(region: RegionRef<'_>) -> Self {
        let (listed, _, edges) = graph(region);
        let (successors, mut search) = (Adjacency::new(listed.len(), &edges), Self::default());
        let Some(&entry) = listed.first() else { return search };
        let mut numbers = vec![NONE; listed.len()];
        let mut path = vec![(0, successors.from(0).iter())];
        numbers[0] = 0;
        search.blocks.push(entry);
        while let Some((from, rest)) = path.last_mut() {
            let (from, Some(&next)) = (*from, rest.next()) else {
                path.pop();
                continue;
            };
            let to = &mut numbers[next as usize];
            if *to == NONE {
                *to = search.blocks.len() as u32;
                search.blocks.push(listed[next as usize]);
                search.other_edges.push((from, (from, *to)));
                path.push((*to, successors.from(next as usize).iter()));
                continue;
            }
            match path[path.partition_point(|(ancestor, _)| ancestor <= to) - 1].0 {
                ancestor if ancestor == *to => search.back_edges.push((ancestor, from)),
                ancestor => search.other_edges.push((ancestor, (from, *to))),
            }
        }
        search
    }

    /// For each block, the header of the innermost loop around it other than its own.
    fn outer_headers(&self) -> Vec<u32> {
        let count = self.blocks.len();
        let (back_edges, other_edges) =
            (Adjacency::new(count, &self.back_edges), Adjacency::new(count, &self.other_edges));
        let (mut leaders, mut outer): (Vec<_>, _) = ((0..count).collect(), vec![NONE; count]);
        let (mut predecessors, mut pending) = (vec![Vec::new(); count], Vec::new());
        for header in (0..count).rev() {
            for &(from, to) in other_edges.from(header) {
                predecessors[leader(&mut leaders, to as usize)].push(from);
            }
            pending.extend(back_edges.from(header));
            while let Some(source) = pending.pop() {
                let member = leader(&mut leaders, source as usize);
                if member != header {
                    (leaders[member], outer[member]) = (header, header as u32);
                    pending.extend(std::mem::take(&mut predecessors[member]));
                }
            }
        }
        outer
    }
}

impl RegionAnalysis for Loops {
    fn compute(region: RegionRef<'_>) -> Self {
        let search = Search::new(region);
        let (outer, count) = (search.outer_headers(), search.blocks.len());
        let mut nodes = vec![Node::default(); count];
        search.back_edges.iter().for_each(|&(header, _)| nodes[header as usize].size = 1);
        // An edge comes from outside a loop exactly if its common ancestor is above the header.
        let mut entered_from = vec![NONE; count];
        for &(ancestor, (_, to)) in &search.other_edges {
            entered_from[to as usize] = entered_from[to as usize].min(ancestor);
        }
        for member in (0..count).rev().filter(|&member| outer[member] != NONE) {
            let header = outer[member] as usize;
            nodes[header].size += nodes[member].size.max(1);
            nodes[header].has_side_entry |= entered_from[member] < outer[member];
            entered_from[header] = entered_from[header].min(entered_from[member]);
        }
        let (mut order, mut next_free, mut next_outermost) = (search.blocks.clone(), vec![0; count], 0);
        for member in 0..count {
            let header = Some(outer[member] as usize).filter(|_| outer[member] != NONE);
            let depth = header.map_or(0, |header| nodes[header].depth);
            let (node, free) =
                (&mut nodes[member], header.map_or(&mut next_outermost, |header| &mut next_free[header]));
            node.position = *free;
            node.depth = depth + u32::from(node.size > 0);
            node.outer = header.map(|header| search.blocks[header]);
            *free += node.size.max(1);
            next_free[member] = node.position + 1;
            order[node.position as usize] = search.blocks[member];
        }
        Self { order, nodes: search.blocks.into_iter().zip(nodes).collect() }
    }
}

impl Loops {
    fn node(&self, block: Block) -> Node {
        self.nodes.get(&block).copied().unwrap_or(Node { position: NONE, ..Node::default() })
    }

    /// The header of each loop, before those of the loops inside it.
    pub fn headers(&self) -> impl Iterator<Item = Block> {
        self.order.iter().copied().filter(|&block| self.node(block).size > 0)
    }

    /// The header of the innermost loop that holds `block`.
    pub fn innermost(&self, block: Block) -> Option<Block> {
        let node = self.node(block);
        if node.size > 0 { Some(block) } else { node.outer }
    }

    /// The header of the loop directly around the one that `header` heads.
    pub fn parent(&self, header: Block) -> Option<Block> {
        self.node(header).outer
    }

    /// The number of loops that hold `block`.
    pub fn depth(&self, block: Block) -> usize {
        self.node(block).depth as usize
    }

    /// The blocks of a loop and of those inside it, beginning with its header. Any other block heads none.
    pub fn blocks(&self, header: Block) -> &[Block] {
        let Node { position, size, .. } = self.node(header);
        self.order.get(position as usize..).map_or(&[], |rest| &rest[..size as usize])
    }

    /// Whether `block` is one of [`blocks(header)`](Self::blocks).
    pub fn contains(&self, header: Block, block: Block) -> bool {
        let header = self.node(header);
        self.node(block).position.checked_sub(header.position).is_some_and(|offset| offset < header.size)
    }

    /// Whether control can enter a loop only at its header, which then dominates it.
    pub fn is_reducible(&self, header: Block) -> bool {
        !self.node(header).has_side_entry
    }
}
