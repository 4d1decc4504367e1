//! `--loop-invariant-code-motion`
//!
//! The *level* of an op is the number of ops around it, up to the root. One walk finds the least level for each op, so
//! it moves once however many loops it leaves.

mod writes;

use std::cell::OnceCell;

use self::writes::Writes;
use super::pins::Pins;
use crate::effects::Effects;
use crate::interfaces::{Destination, Known, LoopLikeRef, RegionBranchRef};
use crate::ir::SideTable;
use crate::prelude::*;
use crate::semantics::Datum;

/// An op with regions moves only if it holds at most so many ops. Each such op around them must look at them all.
const MAX_CONTENTS: u32 = 256;

/// Moves ops out of loops in which they compute the same each time, loads that nothing there can change among them.
///
/// An op that is not safe to run early moves only if the loop is certain to run it.
#[derive(Pass, Default)]
#[pass(name = "loop-invariant-code-motion")]
pub struct LoopInvariantCodeMotion;

impl LocalPass for LoopInvariantCodeMotion {
    fn run_on_unit(&self, ir: &mut Ir<'_>, root: Op) -> PassResult {
        for (op, outermost_loop) in Planner::plan(ir.op(root)) {
            ir.move_before(op, outermost_loop);
        }
        Ok(())
    }
}

type Level = u32;

/// An op whose regions the walk is in. Its level is its position among these.
struct Frame<'ir> {
    op: OpRef<'ir>,
    /// Its position in the walk.
    start: u32,
    /// The least level that an op directly inside may move to.
    floor: Level,
    /// The least level from which control is certain to get to the current op.
    certain_floor: Level,
    /// What holds for all ops inside so far.
    contents: Conduct,
}

bitflags::bitflags! {
    #[derive(Clone, Copy)]
    struct Conduct: u8 {
        /// Control goes on after it, unless it has undefined behaviour.
        const FINISHES = 1;
        const TOUCHES_NO_MEMORY = 1 << 1;
        const SPECULATABLE = 1 << 2;
    }
}

struct Planner<'ir> {
    root: OpRef<'ir>,
    frames: Vec<Frame<'ir>>,
    position: u32,
    pins: Pins,
    levels: SideTable<Block, Level>,
    /// The new level of each op that moves, which is never zero.
    moved: SideTable<Op, Level>,
    moves: Vec<(Op, Op)>,
    writes: OnceCell<Writes<'ir>>,
}

impl<'ir> Planner<'ir> {
    /// Each op that moves, with the loop that it goes before.
    fn plan(root: OpRef<'ir>) -> Vec<(Op, Op)> {
        let (frames, levels, moved, moves, writes) = Default::default();
        let mut planner =
            Self { root, frames, position: 0, pins: Pins::around(root), levels, moved, moves, writes };
        for op in root.walk() {
            if op != root {
                planner.go_to(op);
            }
            if op == root || !op.regions().is_empty() {
                planner.open(op);
            } else if planner.is_in_loop() {
                planner.finish(op, own_conduct(op));
            } else if planner.level() > 1 {
                planner.top().contents &= own_conduct(op);
            }
            planner.position += 1;
        }
        while planner.frames.len() > 1 {
            planner.close();
        }
        planner.moves
    }

    fn level(&self) -> Level {
        self.frames.len() as Level
    }

    fn top(&mut self) -> &mut Frame<'ir> {
        self.frames.last_mut().expect("the root stays open")
    }

    fn is_in_loop(&mut self) -> bool {
        self.top().floor < self.level()
    }

    fn go_to(&mut self, op: OpRef<'ir>) {
        let Some(block) = op.block() else { return };
        while self.level() > self.levels[block.id()] {
            self.close();
        }
        if op.previous().is_none() && self.is_in_loop() {
            let (level, owner) = (self.level(), self.top().op);
            let outer = self.frames[level as usize - 2].certain_floor;
            self.top().certain_floor = if is_certain_to_enter(owner, block) { outer } else { level };
        }
    }

    fn open(&mut self, op: OpRef<'ir>) {
        let inside = self.level() + 1;
        self.pins.see(op);
        op.regions().iter().flat_map(RegionRef::blocks).for_each(|block| self.levels[block.id()] = inside);
        let floor = self
            .frames
            .last()
            .filter(|_| can_be_left(op) && !self.pins.holds(op))
            .map_or(inside, |outer| outer.floor);
        self.frames.push(Frame {
            op,
            start: self.position,
            floor,
            certain_floor: inside,
            contents: Conduct::all(),
        });
    }

    fn close(&mut self) {
        let Frame { op, start, contents, .. } = self.frames.pop().expect("the root stays open");
        let mut conduct = contents & own_conduct(op);
        if !conduct.contains(Conduct::SPECULATABLE) && !runs_regions_finitely(op) {
            conduct -= Conduct::FINISHES;
        }
        let can_move = conduct.contains(Conduct::FINISHES | Conduct::TOUCHES_NO_MEMORY);
        if can_move && self.is_in_loop() && self.position - start <= MAX_CONTENTS {
            self.finish(op, conduct);
        } else {
            self.pass(conduct);
        }
    }

    /// Moves an op if that is possible, and goes past it.
    fn finish(&mut self, op: OpRef<'ir>, conduct: Conduct) {
        if let Some(level) = self.least_level(op, conduct) {
            self.moved[op.id()] = level;
            self.moves.push((op.id(), self.frames[level as usize].op.id()));
        }
        self.pass(conduct);
    }

    fn pass(&mut self, conduct: Conduct) {
        self.top().contents &= conduct;
        if !conduct.contains(Conduct::FINISHES) {
            self.top().certain_floor = self.level();
        }
    }

    fn level_of(&self, value: ValueRef<'_>) -> Level {
        let moved = value.defining_op().map(|op| self.moved[op.id()]).filter(|&level| level != 0);
        moved.or_else(|| value.block().map(|block| self.levels[block.id()])).unwrap_or(0)
    }

    /// The level that an op can move to, if that is less than its own.
    fn least_level(&self, op: OpRef<'ir>, conduct: Conduct) -> Option<Level> {
        let (own, frame) = (self.level(), self.frames.last()?);
        let mut level =
            if conduct.contains(Conduct::SPECULATABLE) { frame.floor } else { frame.certain_floor };
        require(level < own && conduct.contains(Conduct::FINISHES))?;
        for operand in op.walk().flat_map(OpRef::operands) {
            let needed = self.level_of(op.ir().value(operand));
            require(needed != own)?;
            // What lies deeper is defined inside the op.
            level = if needed < own { level.max(needed) } else { level };
        }
        require(op.can_move())?;
        if !conduct.contains(Conduct::TOUCHES_NO_MEMORY) {
            require(only_loads(op))?;
            let writes = self.writes.get_or_init(|| Writes::new(self.root));
            let changes_what_it_reads = writes.test_for(op, self.position);
            level += self.frames[level as usize..].partition_point(|frame| changes_what_it_reads(frame.op))
                as Level;
        }
        (level < own).then_some(level)
    }
}

/// An effect on no value, such as a failed assertion, may end the program.
#[inline]
fn own_conduct(op: OpRef<'_>) -> Conduct {
    let mut conduct = Conduct::all();
    op.own_effects(|effects, value| {
        conduct -= Conduct::TOUCHES_NO_MEMORY;
        if value.is_none() && effects != Effects::READ {
            conduct -= Conduct::FINISHES;
        }
    });
    // A terminator runs as part of the op around it.
    let is_exit = op.has(Traits::TERMINATOR) && op.successors().is_empty();
    if !is_exit && !op.is_speculatable() {
        conduct -= Conduct::SPECULATABLE;
    }
    conduct
}

/// A read through no value, such as that of a clock, may give something new although nothing is written.
fn only_loads(op: OpRef<'_>) -> bool {
    let mut only_loads = true;
    op.own_effects(|effects, value| only_loads &= effects == Effects::READ && value.is_some());
    only_loads
}

/// Whether it is a loop that ops may move out of.
fn can_be_left(op: OpRef<'_>) -> bool {
    op.cast::<LoopLikeRef<'_>>().is_some()
        && op.runs_regions_in_place()
        && !op.has(Traits::ISOLATED)
        && !op.regions().iter().any(RegionRef::is_graph)
}

fn is_certain_to_enter(op: OpRef<'_>, block: BlockRef<'_>) -> bool {
    let ranges = op.cast::<LoopLikeRef<'_>>().map(LoopLikeRef::ranges).unwrap_or_default();
    let counts_up = !ranges.is_empty() && ranges.iter().all(|range| range.trip_count(op.ir()) > Some(0));
    if counts_up && op.regions().len() == 1 && block.is_entry() {
        return true;
    }
    let Some(op) = op.cast::<RegionBranchRef<'_>>() else { return false };
    let constant = |value| op.ir().value(value).defining_op().map_or(Datum::Unknown, Datum::of_constant);
    let (mut enters, mut goes_elsewhere) = (false, false);
    op.report_entries(Known::new(&constant), &mut |edge| {
        *(if edge.to == Destination::Block(block) { &mut enters } else { &mut goes_elsewhere }) = true;
    });
    enters && !goes_elsewhere
}

/// Whether it counts its iterations, or runs at most one region once.
fn runs_regions_finitely(op: OpRef<'_>) -> bool {
    if !op.runs_regions_in_place() || op.regions().iter().any(|region| region.entry() != region.last_block())
    {
        return false;
    }
    if let Some(op) = op.cast::<LoopLikeRef<'_>>() {
        return !op.ranges().is_empty();
    }
    let mut goes_back = false;
    if let Some(view) = op.cast::<RegionBranchRef<'_>>() {
        view.report_edges(&mut |edge| goes_back |= edge.from != op && edge.to != Destination::After(op));
    }
    !goes_back
}
