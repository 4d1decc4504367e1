//! Works out what each variable holds at each point, and which values must be passed for that.

use std::ops::Range;

use foldhash::HashMap;
use smallvec::{SmallVec, smallvec};

use super::joins::{Event, Joins};
use super::points::{Point, Points, Span, UNREACHED};
use super::survey::{Survey, Variable, reads, writes};
use crate::interfaces::{Access, Destination, RegionBranchRef};
use crate::prelude::*;
use crate::transforms::variables::PointerUse;

/// What a variable holds.
#[derive(Clone, Copy)]
pub(super) enum Content {
    Initial,
    /// What the use at this position has written.
    Written(u32),
    /// What a lane brings to the destination at a position of its junction.
    Passed {
        lane: u32,
        destination: u32,
    },
}

/// Where values arrive.
#[derive(Clone, Copy)]
pub(super) enum Place {
    Start(Block),
    After(Op),
}

/// A block and the branches to it, or a channel of an op with regions.
pub(super) struct Junction {
    /// The op with the channel.
    pub(super) carrier: Option<Op>,
    /// The ops that pass values along a channel. Those of a block are its branches, which are not listed.
    pub(super) sources: SmallVec<[Op; 2]>,
    pub(super) destinations: SmallVec<[Place; 2]>,
    /// The lanes that it needs, in the order of their variables.
    pub(super) lanes: SmallVec<[u32; 4]>,
}

/// A variable's way through a junction.
pub(super) struct Lane {
    pub(super) variable: usize,
    junction: usize,
    is_needed: bool,
}

pub(super) struct Plan {
    pub(super) variables: Vec<Variable>,
    pub(super) uses: Vec<PointerUse>,
    pub(super) points: Points,
    pub(super) junctions: Vec<Junction>,
    pub(super) junction_of: HashMap<Block, usize>,
    pub(super) lanes: Vec<Lane>,
    /// For each variable, the points at which its content changes, in order.
    changes: Vec<(Point, Content)>,
    timelines: Vec<Range<usize>>,
}

/// What is needed only while planning.
#[derive(Default)]
struct Scratch {
    joins: Joins,
    channels: HashMap<Op, Range<usize>>,
    events: Vec<Event>,
    /// Each content of the current variable, with the points that its definition dominates. These nest.
    definitions: Vec<(Span, Content)>,
    open: Vec<(Point, Content)>,
    needed: Vec<Point>,
}

impl Plan {
    pub(super) fn new(root: OpRef<'_>, survey: Survey) -> Self {
        let mut scratch = Scratch::default();
        let mut plan = Self {
            changes: Vec::with_capacity(4 * survey.uses.len()),
            lanes: Vec::with_capacity(survey.uses.len()),
            variables: survey.variables,
            uses: survey.uses,
            points: Points::new(root, &mut scratch.joins.dominance),
            junctions: Vec::new(),
            junction_of: HashMap::default(),
            timelines: Vec::new(),
        };
        for variable in 0..plan.variables.len() {
            plan.define_at_ops(root.ir(), variable, &mut scratch);
            plan.define_at_joins(root.ir(), variable, &mut scratch);
            plan.add_timeline(&mut scratch);
            plan.find_needed_lanes(root.ir(), variable, &mut scratch.needed);
        }
        plan
    }

    /// What a variable holds just before an op.
    pub(super) fn content_before(&self, variable: usize, op: Op) -> Content {
        self.content_at(variable, self.points.ops[op].start)
    }

    fn content_at(&self, variable: usize, point: Point) -> Content {
        let changes = &self.changes[self.timelines[variable].clone()];
        let earlier = &changes[..changes.partition_point(|&(start, _)| start <= point)];
        earlier.last().map_or(Content::Initial, |&(_, content)| content)
    }

    /// The points that a definition at `place` dominates.
    fn span_of(&self, ir: &Ir<'_>, place: Place) -> Span {
        match place {
            Place::Start(block) => self.points.blocks[block],
            Place::After(op) => {
                let end = ir.op(op).block().map_or(UNREACHED, |block| self.points.blocks[block.id()].end);
                Span { start: self.points.ops[op].end, end }
            }
        }
    }

    fn note_event(&self, op: OpRef<'_>, reads: bool, writes: bool, events: &mut Vec<Event>) -> Option<()> {
        let (block, point) = (op.block()?, self.points.ops[op.id()].start);
        let region = block.region().filter(|region| region.only_block().is_none() && point != UNREACHED)?;
        events.push(Event { region: region.id(), point, block: block.id(), reads, writes });
        Some(())
    }

    fn define_at_ops(&mut self, ir: &Ir<'_>, variable: usize, scratch: &mut Scratch) {
        for position in self.variables[variable].uses.clone() {
            let PointerUse { op, access, .. } = self.uses[position];
            if reads(access) || writes(access) {
                self.note_event(ir.op(op), reads(access), writes(access), &mut scratch.events);
            }
            if writes(access) {
                scratch
                    .definitions
                    .push((self.span_of(ir, Place::After(op)), Content::Written(position as u32)));
            }
        }
        for &reader in &self.variables[variable].readers {
            self.note_event(ir.op(reader), true, false, &mut scratch.events);
        }
        for carrier in std::mem::take(&mut self.variables[variable].carriers) {
            self.note_event(ir.op(carrier), true, true, &mut scratch.events);
            let channels =
                scratch.channels.entry(carrier).or_insert_with(|| self.add_channels(ir.op(carrier)));
            channels
                .clone()
                .for_each(|junction| self.add_lane(ir, variable, junction, &mut scratch.definitions));
        }
    }

    /// A region that only the op itself enters sees the values around it, and needs no lane.
    fn add_channels(&mut self, carrier: OpRef<'_>) -> Range<usize> {
        let first = self.junctions.len();
        let channels = carrier.cast::<RegionBranchRef<'_>>().and_then(RegionBranchRef::channels);
        for channel in channels.expect("an op still has channels once it is prepared for values") {
            let places = channel.destinations.iter().map(|&(destination, _)| match destination {
                Destination::Block(block) => Place::Start(block.id()),
                _ => Place::After(carrier.id()),
            });
            if channel.sources.iter().any(|&(source, _)| source != carrier) {
                self.junctions.push(Junction {
                    carrier: Some(carrier.id()),
                    sources: channel.sources.iter().map(|(source, _)| source.id()).collect(),
                    destinations: places.collect(),
                    lanes: SmallVec::new(),
                });
            }
        }
        first..self.junctions.len()
    }

    fn define_at_joins(&mut self, ir: &Ir<'_>, variable: usize, scratch: &mut Scratch) {
        let home = ir.op(self.variables[variable].op).block().expect("the variable is in a block");
        let mut joins = SmallVec::<[Block; 8]>::new();
        scratch.events.sort_unstable_by_key(|event| (event.region, event.point));
        for events in scratch.events.chunk_by(|a, b| a.region == b.region) {
            let home = (home.region().map(RegionRef::id) == Some(events[0].region)).then(|| home.id());
            scratch.joins.find(ir, &self.points, events, home, |block| joins.push(block));
        }
        scratch.events.clear();
        for block in joins {
            let junction = *self.junction_of.entry(block).or_insert(self.junctions.len());
            if junction == self.junctions.len() {
                let (sources, lanes) = Default::default();
                let destinations = smallvec![Place::Start(block)];
                self.junctions.push(Junction { carrier: None, sources, destinations, lanes });
            }
            self.add_lane(ir, variable, junction, &mut scratch.definitions);
        }
    }

    fn add_lane(
        &mut self,
        ir: &Ir<'_>,
        variable: usize,
        junction: usize,
        definitions: &mut Vec<(Span, Content)>,
    ) {
        let lane = self.lanes.len() as u32;
        self.lanes.push(Lane { variable, junction, is_needed: false });
        for (&place, destination) in self.junctions[junction].destinations.iter().zip(0..) {
            definitions.push((self.span_of(ir, place), Content::Passed { lane, destination }));
        }
    }

    /// At each point, the innermost definition holds.
    fn add_timeline(&mut self, Scratch { definitions, open, .. }: &mut Scratch) {
        let first = self.changes.len();
        definitions.retain(|(span, _)| span.start != UNREACHED);
        definitions.sort_unstable_by_key(|(span, _)| span.start);
        let end = (Span { start: Point::MAX, end: Point::MAX }, Content::Initial);
        for (span, content) in definitions.drain(..).chain([end]) {
            while let Some((end, _)) = open.pop_if(|&mut (end, _)| end <= span.start) {
                self.changes.push((end, open.last().map_or(Content::Initial, |&(_, outer)| outer)));
            }
            self.changes.push((span.start, content));
            open.push((span.end, content));
        }
        open.clear();
        self.timelines.push(first..self.changes.len());
    }

    fn find_needed_lanes(&mut self, ir: &Ir<'_>, variable: usize, needed: &mut Vec<Point>) {
        let needs_content = |found: &&PointerUse| match found.access {
            Access::Load => !ir.op(found.op).is_unused(),
            access => reads(access),
        };
        let uses = self.uses[self.variables[variable].uses.clone()].iter();
        needed.extend(uses.filter(needs_content).map(|found| self.points.ops[found.op].start));
        while let Some(point) = needed.pop() {
            let Content::Passed { lane: position, .. } = self.content_at(variable, point) else { continue };
            let lane = &mut self.lanes[position as usize];
            if std::mem::replace(&mut lane.is_needed, true) {
                continue;
            }
            let junction = &mut self.junctions[lane.junction];
            junction.lanes.push(position);
            needed.extend(junction.sources.iter().map(|&source| self.points.ops[source].start));
            if let (None, Place::Start(block)) = (junction.carrier, junction.destinations[0]) {
                needed
                    .extend(ir.block(block).branches().map(|(branch, _)| self.points.ops[branch.id()].start));
            }
        }
    }
}
