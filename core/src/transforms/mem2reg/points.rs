//! Numbers the places in a function, so that all that one of them dominates is a range of numbers.

use crate::dominance::Dominance;
use crate::ir::SideTable;
use crate::prelude::*;

pub(super) type Point = u32;

/// The point of all that control cannot get to.
pub(super) const UNREACHED: Point = 0;

/// For an op, the points before and after it. For a block, its start and the end of all that it dominates.
#[derive(Clone, Copy, Default)]
pub(super) struct Span {
    pub(super) start: Point,
    pub(super) end: Point,
}

#[derive(Default)]
pub(super) struct Points {
    pub(super) ops: SideTable<Op, Span>,
    pub(super) blocks: SideTable<Block, Span>,
}

enum Task {
    Open(Block),
    Close(Block),
    /// The regions of this op are done.
    Resume(Op),
}

impl Points {
    pub(super) fn new(root: OpRef<'_>, dominance: &mut Dominance) -> Self {
        let (ir, mut points, mut tasks, mut next) = (root.ir(), Self::default(), Vec::new(), UNREACHED + 1);
        plan_regions(root, dominance, &mut tasks);
        while let Some(task) = tasks.pop() {
            let first = match task {
                Task::Open(block) => {
                    points.blocks[block].start = next;
                    ir.block(block).first_op()
                }
                Task::Close(block) => {
                    points.blocks[block].end = next;
                    None
                }
                Task::Resume(op) => {
                    points.ops[op].end = next;
                    ir.op(op).next()
                }
            };
            next += 1;
            for op in std::iter::successors(first, |op| op.next()) {
                points.ops[op.id()] = Span { start: next, end: next + 1 };
                next += 2;
                if !op.regions().is_empty() {
                    tasks.push(Task::Resume(op.id()));
                    plan_regions(op, dominance, &mut tasks);
                    break;
                }
            }
        }
        points
    }
}

fn plan_regions(op: OpRef<'_>, dominance: &mut Dominance, tasks: &mut Vec<Task>) {
    let first = tasks.len();
    for region in op.regions() {
        match region.only_block() {
            Some(block) => tasks.extend([Task::Open(block.id()), Task::Close(block.id())]),
            None => dominance.tree(region).traverse(|block, is_entered| {
                tasks.push(if is_entered { Task::Open(block) } else { Task::Close(block) });
            }),
        }
    }
    tasks[first..].reverse();
}
