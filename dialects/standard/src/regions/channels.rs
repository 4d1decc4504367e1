//! Follows the values that an op passes into, between and out of its regions.
//!
//! Edges that share their values or their inputs form a channel, and the same position on all of them is a lane.
//! The channel of an `scf.for` joins its initial values, its yield, the arguments of its body and its results.

use std::collections::{HashMap, HashSet};

use opweave::ir::Use;
use opweave::prelude::*;

use super::{has_prunable_edges, is_outside};
use crate::interfaces::{Edge, RegionBranchRef};

#[derive(Default)]
pub(super) struct Channel<'ir> {
    /// Each op that passes values, with those.
    pub(super) sources: Vec<(OpRef<'ir>, Values<'ir>)>,
    pub(super) inputs: Vec<Values<'ir>>,
}

impl<'ir> Channel<'ir> {
    pub(super) fn all_of(op: RegionBranchRef<'ir>) -> Vec<Self> {
        let mut channels = Vec::<Self>::new();
        op.report_edges(&mut |Edge { from, values, inputs, .. }| {
            let Some(first) = inputs.first() else { return };
            let receives = |channel: &Self| channel.inputs.iter().any(|list| list.first() == Some(first));
            let sends = |channel: &Self| channel.sources.iter().any(|&(op, _)| op == from);
            let known = channels.iter().position(receives);
            let index = known.or_else(|| channels.iter().position(sends)).unwrap_or(channels.len());
            channels.resize_with(channels.len().max(index + 1), Self::default);
            channels[index].sources.push((from, values));
            channels[index].inputs.extend(known.is_none().then_some(inputs));
        });
        for channel in &mut channels {
            let mut seen = HashSet::new();
            channel.sources.retain(|(op, _)| seen.insert(op.id()));
        }
        channels
    }

    fn width(&self) -> usize {
        self.inputs[0].len()
    }

    fn passed(&self, lane: usize) -> impl Iterator<Item = Value> {
        self.sources.iter().map(move |(_, values)| values.at(lane))
    }

    fn received(&self, lane: usize) -> impl Iterator<Item = Value> {
        self.inputs.iter().map(move |inputs| inputs.at(lane))
    }

    /// The lane in which `value` is received.
    fn lane_of(&self, ir: &Ir<'_>, value: Value) -> Option<usize> {
        let lane_in = |inputs: &Values<'_>| {
            let position = |value| match ir.value(value).def() {
                ValueDef::Result(_, position) | ValueDef::Argument(_, position) => position,
            };
            position(value)
                .checked_sub(position(inputs.at(0)))
                .filter(|&lane| inputs.get(lane) == Some(value))
        };
        self.inputs.iter().find_map(lane_in)
    }

    /// The uses of what a lane carries, but for those that pass it along the same lane.
    fn other_uses(&self, ir: &'ir Ir<'ir>, lane: usize) -> impl Iterator<Item = Use<'ir>> {
        let is_own = move |&Use { user, index }: &Use<'_>| {
            user.operands().len() - index == self.width() - lane
                && self.sources.iter().any(|&(op, _)| op == user)
        };
        self.received(lane).flat_map(|input| ir.value(input).uses()).filter(move |operand| !is_own(operand))
    }
}

/// What a lane may carry.
#[derive(Clone, Copy, PartialEq)]
enum Carries {
    Nothing,
    Only(Value),
    Anything,
}

impl Carries {
    fn or(self, other: Self) -> Self {
        match (self, other) {
            (Self::Nothing, either) | (either, Self::Nothing) => either,
            _ if self == other => self,
            _ => Self::Anything,
        }
    }
}

/// Each used input that always equals a value from outside `op` or the input of an earlier lane, with that value.
pub(super) fn known_inputs(op: OpRef<'_>, channels: &[Channel<'_>]) -> Vec<(Value, Value)> {
    let lanes: Vec<_> =
        channels.iter().flat_map(|channel| (0..channel.width()).map(move |lane| (channel, lane))).collect();
    let numbered = lanes.iter().enumerate();
    let lane_of: HashMap<_, _> = numbered
        .flat_map(|(index, &(channel, lane))| channel.received(lane).map(move |input| (input, index)))
        .collect();
    let mut carried = vec![Carries::Nothing; lanes.len()];
    let mut followers = vec![Vec::new(); lanes.len()];
    for (index, &(channel, lane)) in lanes.iter().enumerate() {
        for value in channel.passed(lane) {
            match lane_of.get(&value) {
                Some(&source) => followers[source].push(index),
                None => carried[index] = carried[index].or(Carries::Only(value)),
            }
        }
    }
    let mut pending: Vec<_> = (0..lanes.len()).collect();
    while let Some(source) = pending.pop() {
        for &index in &followers[source] {
            let joined = carried[index].or(carried[source]);
            pending.extend((std::mem::replace(&mut carried[index], joined) != joined).then_some(index));
        }
    }
    let (mut known, mut first_with) = (Vec::new(), HashMap::new());
    for (&(channel, lane), carries) in lanes.iter().zip(carried) {
        match carries {
            Carries::Only(value) if is_outside(op, value) => {
                known.extend(channel.received(lane).map(|input| (input, value)))
            }
            _ if channel.width() > 1 => {
                let first = *first_with
                    .entry((channel.inputs[0].at(0), channel.passed(lane).collect::<Vec<_>>()))
                    .or_insert(lane);
                known.extend(channel.received(lane).zip(channel.received(first)));
            }
            _ => {}
        }
    }
    known.retain(|&(input, value)| input != value && !op.ir().value(input).is_unused());
    known
}

/// Like [`known_inputs`], for the lanes of some operands alone, in time that does not depend on the other lanes.
pub(super) fn known_inputs_at(
    op: OpRef<'_>,
    channels: &[Channel<'_>],
    operands: &[Use<'_>],
) -> Vec<(Value, Value)> {
    let sources = channels.iter().enumerate();
    let channel_of: HashMap<_, _> = sources
        .flat_map(|(index, channel)| channel.sources.iter().map(move |(op, _)| (op.id(), index)))
        .collect();
    let lane_of = |&Use { user, index }: &Use<'_>| {
        let channel = *channel_of.get(&user.id())?;
        Some((channel, (index + channels[channel].width()).checked_sub(user.operands().len())?))
    };
    let (mut known, mut seen) = (Vec::new(), HashSet::new());
    for (channel, lane) in operands.iter().filter_map(lane_of).filter(|&lane| seen.insert(lane)) {
        if let Some((lanes, value)) = only_outer_value(op, channels, (channel, lane)) {
            let inputs = lanes.into_iter().flat_map(|(channel, lane)| channels[channel].received(lane));
            known.extend(inputs.map(|input| (input, value)));
        }
    }
    known
}

/// The position of a channel, and that of a lane in it.
type Lane = (usize, usize);

/// The one value from outside `op` that a lane carries, and the lanes that feed it, if those are few.
fn only_outer_value(op: OpRef<'_>, channels: &[Channel<'_>], first: Lane) -> Option<(Vec<Lane>, Value)> {
    const FEW_LANES: usize = 8;
    let (mut lanes, mut only, mut done) = (vec![first], None, 0);
    while let Some(&(channel, lane)) = lanes.get(done) {
        done += 1;
        for value in channels[channel].passed(lane) {
            let mut receivers = channels.iter().enumerate();
            match receivers.find_map(|(index, channel)| Some((index, channel.lane_of(op.ir(), value)?))) {
                Some(source) if lanes.contains(&source) => {}
                Some(source) => lanes.push(source),
                None => require(*only.get_or_insert(value) == value)?,
            }
            require(lanes.len() <= FEW_LANES)?;
        }
    }
    Some((lanes, only.filter(|&value| is_outside(op, value))?))
}

/// The lanes whose values nothing needs, and the ops that only those use.
pub(super) struct Dead {
    /// For each channel, whether each lane is dead.
    pub(super) lanes: Vec<Vec<bool>>,
    pub(super) ops: Vec<Op>,
}

impl Dead {
    /// `None` if there is no such lane. One may keep the next alive, so they are all found here, in linear time.
    /// That may lead through ops inside `op`, whose channels are then added.
    pub(super) fn of<'ir>(op: OpRef<'ir>, channels: &mut Vec<Channel<'ir>>) -> Option<Self> {
        let ir = op.ir();
        let mut dying: Vec<_> = lanes_from(channels, 0)
            .filter(|&(index, lane)| channels[index].other_uses(ir, lane).next().is_none())
            .collect();
        require(!dying.is_empty())?;
        let (mut dead, mut lane_of) = (Self { lanes: Vec::new(), ops: Vec::new() }, HashMap::new());
        dead.add_channels(channels, &mut lane_of);
        // The uses that a lane or an op has left, by its first value.
        let mut uses_left = HashMap::new();
        let mut loses_last_use = |first: Value, count: &dyn Fn() -> usize| {
            let left = uses_left.entry(first).or_insert_with(count);
            *left -= 1;
            *left == 0
        };
        while let Some((index, lane)) = dying.pop() {
            dead.lanes[index][lane] = true;
            let is_own = |value: &Value| lane_of.get(value) == Some(&(index, lane));
            let mut dropped: Vec<_> = channels[index].passed(lane).filter(|value| !is_own(value)).collect();
            while let Some(value) = dropped.pop() {
                if let Some(inner) = ir.defined_by::<RegionBranchRef<'_>>(value)
                    && !lane_of.contains_key(&value)
                    && has_prunable_edges(inner)
                    && !is_outside(op, value)
                {
                    channels.extend(Channel::all_of(inner));
                    dead.add_channels(channels, &mut lane_of);
                }
                if let Some(&(index, lane)) = lane_of.get(&value) {
                    let count = || channels[index].other_uses(ir, lane).count();
                    dying.extend(
                        loses_last_use(channels[index].inputs[0].at(lane), &count).then_some((index, lane)),
                    );
                } else if let Some(maker) = ir.value(value).defining_op()
                    && maker.regions().is_empty()
                    && !is_outside(op, value)
                    && maker.is_removable()
                {
                    let count = || maker.results().iter().flat_map(|result| ir.value(result).uses()).count();
                    if loses_last_use(maker.results().at(0), &count) {
                        dead.ops.push(maker.id());
                        dropped.extend(maker.operands());
                    }
                }
            }
        }
        Some(dead)
    }

    /// Takes in those of `channels` that are new.
    fn add_channels(&mut self, channels: &[Channel<'_>], lane_of: &mut HashMap<Value, Lane>) {
        let first = self.lanes.len();
        for (index, lane) in lanes_from(channels, first) {
            lane_of.extend(channels[index].received(lane).map(|input| (input, (index, lane))));
        }
        self.lanes.extend(channels[first..].iter().map(|channel| vec![false; channel.width()]));
    }
}

/// The lanes of the channels from a position on.
fn lanes_from(channels: &[Channel<'_>], first: usize) -> impl Iterator<Item = Lane> {
    (first..channels.len()).flat_map(|index| (0..channels[index].width()).map(move |lane| (index, lane)))
}
