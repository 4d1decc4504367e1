//! Follows the values that an op passes into, between and out of its regions.
//!
//! Edges that share their values or their inputs form a channel, and the same position on all of them is a lane.
//! The channel of an `scf.for` joins its initial values, its yield, the arguments of its body and its results.

use std::collections::HashMap;

use opweave::ir::Use;
use opweave::prelude::*;

use super::is_outside;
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
        op.report_edges(&mut |Edge { from, values, inputs }| {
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
            channel.sources.sort_by_key(|(op, _)| op.id().index());
            channel.sources.dedup_by_key(|(op, _)| op.id());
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

/// The lanes whose values nothing needs, and the ops that only those use.
pub(super) struct Dead {
    /// For each channel, whether each lane is dead.
    pub(super) lanes: Vec<Vec<bool>>,
    pub(super) ops: Vec<Op>,
}

impl Dead {
    /// `None` if there is no such lane. One may keep the next alive, so they are all found here, in linear time.
    pub(super) fn of(op: OpRef<'_>, channels: &[Channel<'_>]) -> Option<Self> {
        let ir = op.ir();
        let lanes = channels
            .iter()
            .enumerate()
            .flat_map(|(index, channel)| (0..channel.width()).map(move |lane| (index, lane)));
        let mut dying: Vec<_> = lanes
            .clone()
            .filter(|&(index, lane)| channels[index].other_uses(ir, lane).next().is_none())
            .collect();
        require(!dying.is_empty())?;
        let lane_of: HashMap<_, _> = lanes
            .flat_map(|(index, lane)| channels[index].received(lane).map(move |input| (input, (index, lane))))
            .collect();
        let mut dead = Self {
            lanes: channels.iter().map(|channel| vec![false; channel.width()]).collect(),
            ops: Vec::new(),
        };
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
}
