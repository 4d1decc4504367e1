//! Rewrites that serve every op with [`RegionBranch`](crate::interfaces::RegionBranch).
//!
//! Edges that share their values or their inputs form a channel, and the same position on all of them is a lane.
//! The channel of an `scf.for` joins its initial values, its yield, the arguments of its body and its results.

use std::collections::HashMap;

use opweave::ir::OpState;
use opweave::prelude::*;

use crate::interfaces::{Edge, RegionBranchRef};

#[derive(Default)]
struct Channel<'ir> {
    /// Each op that passes values, with those.
    sources: Vec<(OpRef<'ir>, Values<'ir>)>,
    inputs: Vec<Values<'ir>>,
}

impl<'ir> Channel<'ir> {
    fn all_of(op: RegionBranchRef<'ir>) -> Vec<Self> {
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

    /// Whether nothing but the lane itself uses what it carries.
    fn is_dead(&self, ir: &Ir<'_>, lane: usize) -> bool {
        let is_own = |user: OpRef<'_>, index| {
            user.operands().len() - index == self.width() - lane
                && self.sources.iter().any(|&(op, _)| op == user)
        };
        self.received(lane)
            .all(|input| ir.value(input).uses().all(|operand| is_own(operand.user, operand.index)))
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
fn known_inputs(op: OpRef<'_>, channels: &[Channel<'_>]) -> Vec<(Value, Value)> {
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

/// A pattern for `canonical_forms!`: replaces the results and region arguments whose value is known, and removes
/// those that are unused. The op has no other results, and may be rebuilt.
pub fn prune_edges<O: OpDef>(op: Id<O>, b: &mut Builder<'_, '_>) -> Rewrite {
    let view = b.op(op).cast::<RegionBranchRef<'_>>()?;
    let channels = Some(Channel::all_of(view)).filter(|channels| !channels.is_empty())?;
    let known = known_inputs(*view, &channels);
    if !known.is_empty() {
        return replace_all(b, known);
    }
    let (channel, dead) = channels.iter().find_map(|channel| {
        let dead: Vec<_> = (0..channel.width()).map(|lane| channel.is_dead(b, lane)).collect();
        dead.contains(&true).then_some((channel, dead))
    })?;
    let sources: Vec<_> =
        channel.sources.iter().map(|(op, _)| (op.id(), op.operands().len() - dead.len())).collect();
    let inputs: Vec<_> = channel.inputs.iter().map(|inputs| inputs.at(0)).collect();
    for (source, start) in sources {
        (0..dead.len())
            .rev()
            .filter(|&lane| dead[lane])
            .for_each(|lane| b.remove_operand(source, start + lane));
    }
    let mut has_results = false;
    for first in inputs {
        match b.value(first).def() {
            ValueDef::Argument(block, start) => {
                let block = block.id();
                b.retain_arguments(block, |index| index < start || !dead[index - start]);
            }
            ValueDef::Result(..) => has_results = true,
        }
    }
    if has_results {
        rebuild(b, op.into(), |index| !dead[index], &[]);
    }
    Some(Changed)
}

/// Whether a value is defined neither by `op` nor inside it.
pub(crate) fn is_outside(op: OpRef<'_>, value: Value) -> bool {
    let value = op.ir().value(value);
    let owner = value.defining_op().or_else(|| value.block()?.parent());
    !owner.is_some_and(|owner| owner.ancestors().any(|outer| outer == op))
}

/// Replaces each first value by the second, and is a rewrite if one of them had a use.
pub(crate) fn replace_all(ir: &mut Ir<'_>, mut pairs: Vec<(Value, Value)>) -> Rewrite {
    pairs.retain(|&(old, new)| old != new && !ir.value(old).is_unused());
    pairs.iter().for_each(|&(old, new)| ir.replace_all_uses(old, new));
    (!pairs.is_empty()).then_some(Changed)
}

/// Puts a twin with the same regions in the place of `op`. It has the results to `keep`, and then some `more`.
pub(crate) fn rebuild(ir: &mut Ir<'_>, op: Op, keep: impl Fn(usize) -> bool, more: &[Type]) -> Op {
    let kept: Vec<_> = ir
        .op(op)
        .results()
        .iter()
        .enumerate()
        .filter_map(|(index, result)| keep(index).then_some(result))
        .collect();
    let mut state = OpState::of(ir.op(op));
    state.result_types = kept.iter().map(|&result| ir.type_of(result)).chain(more.iter().copied()).collect();
    let twin = Builder::before(ir, op).insert_op(&state);
    for index in 0..state.regions.len() {
        ir.move_blocks(ir.op(op).region(index).id(), ir.op(twin).region(index).id(), None);
    }
    for (index, old) in kept.into_iter().enumerate() {
        ir.replace_all_uses(old, ir.op(twin).results().at(index));
    }
    ir.erase(op);
    twin
}

/// The last op of a region of one block.
pub(crate) fn exit_of(region: RegionRef<'_>) -> Option<OpRef<'_>> {
    region.only_block()?.last_op()
}

/// Whether a region has no op but, perhaps, a terminator.
pub(crate) fn is_idle(region: RegionRef<'_>) -> bool {
    region.ops().nth(1).is_none()
}

/// Moves the only block of a region to just before `anchor`, with `arguments` for its own. Its terminator is
/// erased, and the operands of that are given.
pub(crate) fn inline_before(
    ir: &mut Ir<'_>,
    region: Region,
    anchor: impl Into<Op>,
    arguments: &[Value],
) -> Vec<Value> {
    let anchor = anchor.into();
    let exit = exit_of(ir.region(region)).and_then(|exit| Some((exit.id(), exit.block()?.id())));
    let (Some((exit, source)), Some(target)) = (exit, ir.op(anchor).block().map(BlockRef::id)) else {
        return Vec::new();
    };
    ir.inline_block(source, target, Some(anchor), arguments);
    let values = ir.op(exit).operands().to_vec();
    ir.erase(exit);
    values
}

/// Replaces an op by what one of its regions does, and by what that hands back.
pub(crate) fn replace_by_region(
    ir: &mut Ir<'_>,
    op: impl Into<Op>,
    region: Region,
    arguments: &[Value],
) -> Rewrite {
    let op = op.into();
    let values = inline_before(ir, region, op, arguments);
    ir.replace_op(op, &values);
    Some(Changed)
}
