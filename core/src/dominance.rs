//! Which blocks and values are certain to come before which.

use foldhash::HashMap;

use crate::adjacency::Adjacency;
use crate::ir::{Block, BlockRef, OpRef, Region, RegionRef, Value, ValueDef};

/// Answers questions of dominance. It builds a region's tree the first time, and does not see later changes
/// to that region's blocks or branches.
#[derive(Debug, Default)]
pub struct Dominance {
    trees: HashMap<Region, DominatorTree>,
}

impl Dominance {
    /// The dominator tree of a region.
    pub fn tree(&mut self, region: RegionRef<'_>) -> &DominatorTree {
        self.trees.entry(region.id()).or_insert_with(|| DominatorTree::new(region))
    }

    /// Whether control can get to the block from the entry of its region.
    pub fn is_reachable(&mut self, block: BlockRef<'_>) -> bool {
        block.is_entry()
            || block.region().is_some_and(|region| self.tree(region).numbers.contains_key(&block.id()))
    }

    /// Whether the two are in one region, and every path to `b` goes through `a`.
    pub fn block_dominates(&mut self, a: BlockRef<'_>, b: BlockRef<'_>) -> bool {
        let Some(region) = a.region().filter(|_| a.region() == b.region()) else { return a == b };
        a == b || a.is_entry() || self.tree(region).dominates(a.id(), b.id())
    }

    /// Whether `value` is certain to be defined when `user` runs.
    pub fn value_dominates(&mut self, value: Value, user: OpRef<'_>) -> bool {
        let value = user.ir().value(value);
        let Some(home) = value.block() else { return false };
        let in_region =
            |op: OpRef<'_>| op.block().is_some_and(|block| block == home || block.region() == home.region());
        let Some((outer, block)) =
            user.ancestors().find(|&op| in_region(op)).and_then(|op| Some((op, op.block()?)))
        else {
            return false;
        };
        match value.def() {
            ValueDef::Result(op, _) if block == home => {
                op.is_before(outer) || home.region().is_none_or(RegionRef::is_graph)
            }
            _ => self.block_dominates(home, block),
        }
    }
}

/// The dominator tree of the reachable blocks of one region.
#[derive(Debug)]
pub struct DominatorTree {
    /// The blocks in depth-first order of the control flow. The other lists go by these numbers.
    blocks: Vec<Block>,
    numbers: HashMap<Block, u32>,
    dominators: Vec<u32>,
    /// A block's subtree is the blocks whose start lies in its span.
    starts: Vec<u32>,
    sizes: Vec<u32>,
}

impl DominatorTree {
    pub(crate) fn new(region: RegionRef<'_>) -> Self {
        let (listed, positions, edges) = graph(region);
        Self::of_graph(listed, positions, edges)
    }

    /// The tree of a [`graph`], whose root is the first of its blocks.
    pub(crate) fn of_graph(
        listed: Vec<Block>,
        mut numbers: HashMap<Block, u32>,
        mut edges: Vec<Edge>,
    ) -> Self {
        let (number_of, parents) = depth_first(&Adjacency::new(listed.len(), &edges), listed.len());
        let mut blocks = listed[..parents.len()].to_vec();
        for (block, &number) in listed.into_iter().zip(&number_of).filter(|&(_, &number)| number != UNREACHED)
        {
            blocks[number as usize] = block;
        }
        numbers.retain(|_, position| {
            *position = number_of[*position as usize];
            *position != UNREACHED
        });
        edges.retain_mut(|edge| {
            *edge = (number_of[edge.1 as usize], number_of[edge.0 as usize]);
            edge.1 != UNREACHED
        });
        let predecessors = Adjacency::new(blocks.len(), &edges);
        // In a long function, these lists together would set the peak of memory.
        drop((edges, number_of));
        let dominators = immediate_dominators(parents, predecessors);
        let mut sizes = vec![1; blocks.len()];
        for number in (1..blocks.len()).rev() {
            sizes[dominators[number] as usize] += sizes[number];
        }
        let (mut starts, mut next_free) = (vec![0; blocks.len()], vec![1; blocks.len()]);
        for number in 1..blocks.len() {
            starts[number] = next_free[dominators[number] as usize];
            next_free[dominators[number] as usize] += sizes[number];
            next_free[number] = starts[number] + 1;
        }
        Self { blocks, numbers, dominators, starts, sizes }
    }

    /// Whether every path to `b` goes through `a`. That holds for any `b` that no path reaches.
    pub fn dominates(&self, a: Block, b: Block) -> bool {
        let Some(&b) = self.numbers.get(&b) else { return true };
        let contains =
            |&a: &u32| self.starts[b as usize].wrapping_sub(self.starts[a as usize]) < self.sizes[a as usize];
        self.numbers.get(&a).is_some_and(contains)
    }

    /// The nearest other block that every path to `block` goes through.
    pub fn immediate_dominator(&self, block: Block) -> Option<Block> {
        let number = *self.numbers.get(&block).filter(|&&number| number > 0)?;
        Some(self.blocks[self.dominators[number as usize] as usize])
    }

    pub(crate) fn is_child_of_root(&self, block: Block) -> bool {
        self.numbers.get(&block).is_some_and(|&number| self.dominators[number as usize] == 0)
    }

    /// Shows `visit` each reachable block twice: with `true` before all that it dominates, and with `false` after.
    pub fn traverse(&self, mut visit: impl FnMut(Block, bool)) {
        let (mut order, mut open) = (vec![0; self.blocks.len()], Vec::new());
        self.starts.iter().zip(0..).for_each(|(&start, number)| order[start as usize] = number);
        for number in order {
            while let Some(done) = open.pop_if(|last| *last != self.dominators[number as usize]) {
                visit(self.blocks[done as usize], false);
            }
            visit(self.blocks[number as usize], true);
            open.push(number);
        }
        open.into_iter().rev().for_each(|done| visit(self.blocks[done as usize], false));
    }

    /// The reachable blocks, each directly before all that it dominates.
    pub fn pre_order(&self) -> Vec<Block> {
        let mut order = self.blocks.clone();
        self.blocks.iter().zip(&self.starts).for_each(|(&block, &start)| order[start as usize] = block);
        order
    }
}

const UNREACHED: u32 = u32::MAX;

type Edge = (u32, u32);

/// The blocks of a region, the position of each, and the branches between those positions.
pub(crate) fn graph(region: RegionRef<'_>) -> (Vec<Block>, HashMap<Block, u32>, Vec<Edge>) {
    let listed: Vec<_> = region.blocks().map(BlockRef::id).collect();
    let positions: HashMap<_, _> = listed.iter().copied().zip(0..).collect();
    let mut edges = Vec::with_capacity(2 * listed.len());
    for (block, from) in region.blocks().zip(0..) {
        edges.extend(block.successors().iter().filter_map(|next| Some((from, *positions.get(&next.id())?))));
    }
    (listed, positions, edges)
}

/// The number of each node in depth-first order from the first, and for each number that of its parent.
fn depth_first(successors: &Adjacency<u32>, nodes: usize) -> (Vec<u32>, Vec<u32>) {
    let (mut number_of, mut parents) = (vec![UNREACHED; nodes], Vec::with_capacity(nodes));
    let mut pending = Vec::from_iter((nodes > 0).then_some((0, 0)));
    while let Some((node, parent)) = pending.pop() {
        if number_of[node as usize] == UNREACHED {
            let number = parents.len() as u32;
            number_of[node as usize] = number;
            parents.push(parent);
            let unreached =
                successors.from(node as usize).iter().filter(|&&next| number_of[next as usize] == UNREACHED);
            pending.extend(unreached.rev().map(|&next| (next, number)));
        }
    }
    (number_of, parents)
}

/// The semi-NCA algorithm, on nodes numbered in depth-first order with these `parents`.
fn immediate_dominators(parents: Vec<u32>, predecessors: Adjacency<u32>) -> Vec<u32> {
    let mut semi: Vec<u32> = (0..parents.len() as u32).collect();
    // For nodes already done: a compressed link towards the root, and the least semidominator on the way.
    let (mut ancestors, mut least, mut path) = (parents.clone(), semi.clone(), Vec::new());
    for node in (1..parents.len()).rev() {
        for &predecessor in predecessors.from(node) {
            let mut top = predecessor as usize;
            while top > node && ancestors[top] as usize > node {
                path.push(top);
                top = ancestors[top] as usize;
            }
            while let Some(lower) = path.pop() {
                (ancestors[lower], least[lower]) = (ancestors[top], least[lower].min(least[top]));
                top = lower;
            }
            semi[node] = semi[node].min(least[predecessor as usize]);
        }
        least[node] = semi[node];
    }
    let mut dominators = parents;
    for node in 1..dominators.len() {
        while dominators[node] > semi[node] {
            dominators[node] = dominators[dominators[node] as usize];
        }
    }
    dominators
}
