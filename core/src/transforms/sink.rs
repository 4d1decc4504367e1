//! `--control-flow-sink`
//!
//! Ops are visited from the last to the first, each before its contents. So the users of an op have their final places
//! when it is looked at, and it moves once.

use foldhash::HashSet;

use crate::analysis::Loops;
use crate::analysis::dataflow::order::BlockOrder;
use crate::interfaces::{Destination, Edge, JumpRef, Known, LoopLikeRef, RegionBranchRef};
use crate::ir::SideTable;
use crate::prelude::*;
use crate::rewrite::{PinningRef, ValidityRuleRef};

/// Moves each op without effects into the region that holds all its uses, if that runs at most once.
#[derive(Pass, Default)]
#[pass(name = "control-flow-sink")]
pub struct ControlFlowSink;

impl LocalPass for ControlFlowSink {
    fn run_on_unit(&self, ir: &mut Ir<'_>, root: Op) -> PassResult {
        for (op, block) in Planner::plan(ir.op(root)) {
            let first = ir.block(block).first_op().expect("the region has a use").id();
            ir.move_before(op, first);
        }
        Ok(())
    }
}

/// A region in the tree of regions as it will be.
#[derive(Clone, Copy)]
struct Node<'ir> {
    parent: usize,
    /// An ancestor, chosen so that any other is a logarithmic number of steps away.
    skip: usize,
    depth: u32,
    /// The least depth of a region whose ops may sink into it.
    barrier: u32,
    /// The block that holds its op, and its own first block.
    around: Option<BlockRef<'ir>>,
    entry: Option<BlockRef<'ir>>,
}

struct Planner<'ir> {
    /// The first stands for all that is outside the root.
    nodes: Vec<Node<'ir>>,
    /// The node of each op that has been visited.
    places: SideTable<Op, u32>,
    /// The blocks that control may enter from inside their op.
    repeated: HashSet<Block>,
    /// The ops that a [`ValidityRule`](crate::rewrite::ValidityRule) needs the operands of where they are.
    anchors: HashSet<Op>,
    order: BlockOrder<'ir>,
    /// Ops to visit with those before them, each with its node.
    pending: Vec<(OpRef<'ir>, usize)>,
}

impl<'ir> Planner<'ir> {
    /// Each op that moves, with the block that it goes to the start of.
    fn plan(root: OpRef<'ir>) -> Vec<(Op, Block)> {
        let outside = Node { parent: 0, skip: 0, depth: 0, barrier: 0, around: None, entry: None };
        let (places, order, pending, mut moves): (_, _, _, Vec<_>) = Default::default();
        let mut planner = Self {
            nodes: vec![outside],
            places,
            repeated: repeated_blocks(root),
            anchors: HashSet::default(),
            order,
            pending,
        };
        planner.open(root, 0, None);
        while let Some((op, home)) = planner.pending.pop() {
            planner.pending.extend(op.previous().map(|previous| (previous, home)));
            let target = if planner.is_anchored(op) { None } else { planner.target_of(op, home) };
            let entry = target.and_then(|target| planner.nodes[target].entry);
            moves.extend(entry.map(|entry| (op.id(), entry.id())));
            planner.places[op.id()] = target.unwrap_or(home) as u32;
            planner.open(op, target.unwrap_or(home), entry.or(op.block()));
        }
        moves
    }

    /// Whether a user needs `op` where it is. Its own operands are then needed too.
    fn is_anchored(&mut self, op: OpRef<'ir>) -> bool {
        let mut users = op.results().iter().flat_map(|result| op.ir().value(result).users());
        let is_anchored = !self.anchors.is_empty() && users.any(|user| self.anchors.contains(&user.id()));
        if is_anchored
            || op.cast::<ValidityRuleRef<'_>>().is_some_and(ValidityRuleRef::needs_definitions_in_place)
        {
            self.anchors.insert(op.id());
        }
        is_anchored
    }

    /// Adds the regions of an op that will lie in `around`, a block of `parent`.
    fn open(&mut self, op: OpRef<'ir>, parent: usize, around: Option<BlockRef<'ir>>) {
        for region in op.regions() {
            let (outer, node) = (self.nodes[parent], self.nodes.len());
            let (near, far) = (self.nodes[outer.skip], self.nodes[self.nodes[outer.skip].skip]);
            let skip = if outer.depth - near.depth == near.depth - far.depth { near.skip } else { parent };
            let entry = region.entry().filter(|entry| !self.repeated.contains(&entry.id()));
            let barrier = match around.filter(|_| entry.is_some() && takes_ops(op) && !region.is_graph()) {
                None => outer.depth + 1,
                Some(around) if loop_around(around).is_some() => outer.depth,
                Some(_) => outer.barrier,
            };
            self.nodes.push(Node { parent, skip, depth: outer.depth + 1, barrier, around, entry });
            let first = self.pending.len();
            self.order
                .backwards(region, |block| self.pending.extend(block.last_op().map(|last| (last, node))));
            self.pending[first..].reverse();
        }
    }

    /// The innermost of a node and its ancestors that `test` accepts. That must accept those around it too.
    fn climb(&self, mut node: usize, test: impl Fn(Node<'ir>) -> bool) -> usize {
        while !test(self.nodes[node]) {
            let Node { parent, skip, .. } = self.nodes[node];
            node = if test(self.nodes[skip]) { parent } else { skip };
        }
        node
    }

    fn common_ancestor(&self, a: usize, b: usize) -> usize {
        let depth = self.nodes[a].depth.min(self.nodes[b].depth);
        let [mut a, mut b] = [a, b].map(|node| self.climb(node, |node| node.depth <= depth));
        while a != b {
            let (left, right) = (self.nodes[a], self.nodes[b]);
            (a, b) =
                if left.skip == right.skip { (left.parent, right.parent) } else { (left.skip, right.skip) };
        }
        a
    }

    /// The region that an op of `home` moves to.
    fn target_of(&self, op: OpRef<'ir>, home: usize) -> Option<usize> {
        require(op.schema().traits().intersects(Traits::PURE | Traits::RECURSIVE_EFFECTS))?;
        let (depth, mut common) = (self.nodes[home].depth, None);
        for user in op.results().iter().flat_map(|result| op.ir().value(result).users()) {
            let place = self.places[user.id()] as usize;
            common = Some(common.map_or(place, |common| self.common_ancestor(common, place)));
            require(self.nodes[common?].depth > depth)?;
        }
        let target = self.climb(common?, |node| node.barrier <= depth);
        require(self.nodes[target].depth > depth)?;
        // Among blocks, it must not move into a loop either.
        let (block, around) =
            (op.block()?, self.nodes[self.climb(target, |node| node.depth <= depth + 1)].around?);
        let region = block.region().filter(|region| !region.is_graph())?;
        require(
            loop_around(around).is_none_or(|header| region.analysis::<Loops>().contains(header, block.id())),
        )?;
        (op.can_move() && op.effects().is_empty()).then_some(target)
    }
}

/// Whether an op from outside may be put in its regions.
fn takes_ops(op: OpRef<'_>) -> bool {
    op.runs_regions_in_place()
        && !op.has(Traits::ISOLATED)
        && op.cast::<LoopLikeRef<'_>>().is_none()
        && op.cast::<PinningRef<'_>>().is_none()
}

fn loop_around(block: BlockRef<'_>) -> Option<Block> {
    block.region().filter(|_| !block.is_entry())?.analysis::<Loops>().innermost(block.id())
}

fn repeated_blocks(root: OpRef<'_>) -> HashSet<Block> {
    let mut repeated = HashSet::default();
    for op in root.walk() {
        let mut note = |edge: Edge<'_>| match edge.to {
            Destination::Block(block) if block.parent() != Some(edge.from) => _ = repeated.insert(block.id()),
            _ => {}
        };
        op.cast::<RegionBranchRef<'_>>().inspect(|op| op.report_edges(&mut note));
        op.cast::<JumpRef<'_>>().inspect(|op| op.report_jumps(Known::NOTHING, &mut note));
    }
    repeated
}
