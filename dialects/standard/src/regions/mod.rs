//! Rewrites that serve every op with [`RegionBranch`](crate::interfaces::RegionBranch).

mod channels;

use opweave::ir::Use;
use opweave::prelude::*;

use self::channels::{Channel, Dead, known_inputs, known_inputs_at};
use crate::interfaces::RegionBranchRef;

/// A pattern for `canonical_forms!`: replaces the results and region arguments whose value is known, and removes
/// those that are unused. The op has no other results, and may be rebuilt.
pub fn prune_edges<O: OpDef>(op: Id<O>, b: &mut Builder<'_, '_>) -> Rewrite {
    let view = b.op(op).cast::<RegionBranchRef<'_>>()?;
    let mut channels = Some(Channel::all_of(view)).filter(|channels| !channels.is_empty())?;
    let known = known_inputs(*view, &channels);
    if !known.is_empty() {
        return replace_all(b, known);
    }
    let Dead { lanes, ops } = Dead::of(*view, &mut channels)?;
    let (mut sources, mut inputs) = (Vec::new(), Vec::new());
    for (channel, dead) in channels.iter().zip(&lanes).filter(|(_, dead)| dead.contains(&true)) {
        sources
            .extend(channel.sources.iter().map(|(op, _)| (op.id(), op.operands().len() - dead.len(), dead)));
        inputs.extend(channel.inputs.iter().map(|inputs| (inputs.at(0), dead)));
    }
    sources.into_iter().for_each(|(source, start, dead)| remove_last_operands(b, source, start, dead));
    b.erase_ops(&ops);
    for (first, dead) in inputs {
        match b.value(first).def() {
            ValueDef::Argument(block, start) => {
                let block = block.id();
                b.retain_arguments(block, |index| index < start || !dead[index - start]);
            }
            ValueDef::Result(owner, _) => {
                let owner = owner.id();
                b.resize_results(owner, |index| !dead[index], &[]);
            }
        }
    }
    Some(Changed)
}

/// Removes the `dead` ones among the operands from `start` on, which are one list, in linear time.
fn remove_last_operands(ir: &mut Ir<'_>, op: Op, start: usize, dead: &[bool]) {
    let values = ir.op(op).operands().slice(start..).iter().zip(dead);
    let kept: Vec<_> = values.filter(|&(_, &is_dead)| !is_dead).map(|(value, _)| value).collect();
    let unchanged = dead.iter().take_while(|&&is_dead| !is_dead).count();
    (unchanged..kept.len()).for_each(|lane| ir.set_operand(op, start + lane, kept[lane]));
    (kept.len()..dead.len()).rev().for_each(|lane| ir.remove_operand(op, start + lane));
}

/// Whether [`prune_edges`] of an op around this one may remove results of this one too.
fn has_prunable_edges(op: RegionBranchRef<'_>) -> bool {
    op.is_resizable() && !op.is_pinned()
}

/// The body of [`FoldInputs::fold_inputs`](opweave::rewrite::FoldInputs::fold_inputs) for an op with
/// [`RegionBranch`](crate::interfaces::RegionBranch).
pub fn fold_inputs(op: OpRef<'_>, changed: &[Use<'_>]) -> Vec<(Value, Value)> {
    let channels = op.cast().map(Channel::all_of).unwrap_or_default();
    known_inputs_at(op, &channels, changed)
}

/// Whether a value is defined neither by `op` nor inside it.
pub(crate) fn is_outside(op: OpRef<'_>, value: Value) -> bool {
    let value = op.ir().value(value);
    let owner = value.defining_op().or_else(|| value.block()?.parent());
    !owner.is_some_and(|owner| owner.ancestors().any(|outer| outer == op))
}

/// Replaces each first value by the second, and is a rewrite if one of them had a use.
pub fn replace_all(ir: &mut Ir<'_>, mut pairs: Vec<(Value, Value)>) -> Rewrite {
    pairs.retain(|&(old, new)| old != new && !ir.value(old).is_unused());
    pairs.iter().for_each(|&(old, new)| ir.replace_all_uses(old, new));
    (!pairs.is_empty()).then_some(Changed)
}

/// The last op of a region of one block.
pub(crate) fn exit_of(region: RegionRef<'_>) -> Option<OpRef<'_>> {
    region.only_block()?.last_op()
}

/// Whether a region has no op but, perhaps, a terminator.
pub fn is_idle(region: RegionRef<'_>) -> bool {
    region.ops().nth(1).is_none()
}

/// Moves the only block of a region to just before `anchor`, with `arguments` for its own. Its terminator is
/// erased, and the operands of that are given.
pub fn inline_before(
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
pub fn replace_by_region(ir: &mut Ir<'_>, op: impl Into<Op>, region: Region, arguments: &[Value]) -> Rewrite {
    let op = op.into();
    let values = inline_before(ir, region, op, arguments);
    ir.replace_op(op, &values);
    Some(Changed)
}
