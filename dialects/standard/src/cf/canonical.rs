//! Canonical forms of branches.

use std::collections::{BTreeMap, HashSet};

use opweave::prelude::*;

use super::*;
use crate::{arith, ub};

canonical_forms!(
    drop_true_assertion,
    merge_blocks,
    skip_empty_blocks::<Br>,
    decide_condition,
    join_equal_targets,
    skip_empty_blocks::<CondBr>,
    propagate_condition,
    decide_switch,
    drop_needless_cases,
    skip_empty_blocks::<Switch>,
);

/// The block and the values of the successor at a position.
fn edge(branch: OpRef<'_>, index: usize) -> (Block, Vec<Value>) {
    (
        branch.successors().at(index).id(),
        branch.successor_operands(index).map(Values::to_vec).unwrap_or_default(),
    )
}

fn is_same_edge(branch: OpRef<'_>, a: usize, b: usize) -> bool {
    branch.successors().at(a) == branch.successors().at(b)
        && branch.successor_operands(a) == branch.successor_operands(b)
}

/// The only branch to a block, and which of its successors the block is.
fn only_branch(block: BlockRef<'_>) -> Option<(OpRef<'_>, usize)> {
    let mut branches = block.branches();
    branches.next().filter(|_| branches.next().is_none())
}

/// Replaces a branch by one that always takes its successor at a position.
fn always_take(branch: Op, index: usize, b: &mut Builder<'_, '_>) -> Rewrite {
    let (target, arguments) = edge(b.op(branch), index);
    b.replace_with(branch, Br { target, arguments });
    Some(Changed)
}

fn drop_true_assertion(op: Id<Assert>, b: &mut Builder<'_, '_>) -> Rewrite {
    require(b.constant_of(b.get(op).condition())? == Attr::TRUE)?;
    b.erase(op);
    Some(Changed)
}

/// Appends a block to the only one that leads to it.
fn merge_blocks(op: Id<Br>, b: &mut Builder<'_, '_>) -> Rewrite {
    let (branch, block) = (b.get(op), b.op(op).block()?);
    only_branch(branch.target()).filter(|_| branch.target() != block)?;
    // In a loop that has just become unreachable, a value could come to be its own operand. The driver forwards
    // such values once it has removed those loops.
    let is_safe =
        |value| b.constant_of(value).is_some() || b.value(value).block().is_some_and(BlockRef::is_entry);
    require(branch.arguments().iter().all(is_safe))?;
    let is_short = !block.is_entry() && is_much_shorter(block, branch.target());
    let (block, (target, arguments)) = (block.id(), edge(*branch, 0));
    b.erase(op);
    if is_short {
        return prepend(b, block, target, &arguments);
    }
    b.inline_block(target, block, None, &arguments);
    Some(Changed)
}

/// It takes time for the shorter of the two.
fn is_much_shorter(block: BlockRef<'_>, other: BlockRef<'_>) -> bool {
    const FEW_OPS: usize = 16;
    let mut others = other.ops().skip(FEW_OPS);
    block.ops().all(|_| others.next().is_some())
}

/// Merges two blocks by moving the ops of the first, whose place the second takes. Otherwise a chain that is merged
/// from its end would take quadratic time.
fn prepend(ir: &mut Ir<'_>, first: Block, second: Block, passed: &[Value]) -> Rewrite {
    let (region, start) = (ir.block(first).region()?.id(), ir.block(second).first_op()?.id());
    for (argument, &value) in ir.block(second).arguments().to_vec().into_iter().zip(passed) {
        ir.replace_all_uses(argument, value);
    }
    ir.retain_arguments(second, |_| false);
    let mut arguments = ir.block(first).arguments().to_vec();
    for argument in &mut arguments {
        *argument = ir.add_argument(second, ir.type_of(*argument), ir.value(*argument).location());
    }
    ir.move_block(second, region, Some(first));
    ir.replace_all_branches(first, second);
    ir.inline_block(first, second, Some(start), &arguments);
    Some(Changed)
}

/// The branch of a block that does nothing else, and whose arguments no other block uses.
fn lone_branch(block: BlockRef<'_>) -> Option<BrRef<'_>> {
    let branch = block.first_op()?.cast::<BrRef<'_>>()?;
    block
        .arguments()
        .iter()
        .all(|value| block.ir().value(value).users().all(|user| user == *branch))
        .then_some(branch)
}

/// The branches of the blocks that only branch, from `block` on. None if those form a loop.
fn lone_branches(block: BlockRef<'_>) -> Vec<Op> {
    let mut seen = HashSet::new();
    let branches = std::iter::successors(lone_branch(block), |branch| lone_branch(branch.target()))
        .map(|branch| branch.id().into());
    branches.map(|branch| seen.insert(branch).then_some(branch)).collect::<Option<_>>().unwrap_or_default()
}

/// Where the edge at a position leads one block later, if the block between only branches.
fn edge_beyond(branch: OpRef<'_>, index: usize) -> Option<(Block, Vec<Value>)> {
    let between = branch.successors().at(index);
    let (next, given) = (lone_branch(between)?, branch.successor_operands(index)?);
    let passed = |value| match branch.ir().value(value).def() {
        ValueDef::Argument(owner, position) if owner == between => given.at(position),
        _ => value,
    };
    Some((next.target().id(), next.arguments().iter().map(passed).collect()))
}

fn skip_empty_blocks<O: OpDef>(op: Id<O>, b: &mut Builder<'_, '_>) -> Rewrite {
    require(b.op(op).successors().iter().any(|block| lone_branch(block).is_some()))?;
    let mut skipped = BTreeMap::new();
    for index in 0..b.op(op).successors().len() {
        let chain = lone_branches(b.op(op).successors().at(index));
        // Each link is shortened too, so that no chain is followed twice.
        for &link in chain.iter().rev() {
            let Some((block, values)) = edge_beyond(b.op(link), 0) else { continue };
            b.set_successor(link, 0, block);
            b.set_successor_operands(link, 0, &values);
        }
        skipped.extend(edge_beyond(b.op(op), index).filter(|_| !chain.is_empty()).map(|edge| (index, edge)));
    }
    require(!skipped.is_empty())?;
    b.update_successor_operands(op, |index, values| {
        skipped.get(&index).into_iter().for_each(|(_, new)| values.clone_from(new))
    });
    skipped.into_iter().for_each(|(index, (block, _))| b.set_successor(op, index, block));
    Some(Changed)
}

/// Takes the one way that a constant leaves, or the one that may be reached.
fn decide_condition(op: Id<CondBr>, b: &mut Builder<'_, '_>) -> Rewrite {
    let branch = b.get(op);
    let is_dead_end = |block: BlockRef<'_>| block.first_op().is_some_and(OpRef::is::<ub::Unreachable>);
    let by_constant = b.int_of(branch.condition()).map(|bit| usize::from(bit == 0));
    let index =
        by_constant.or_else(|| branch.successors().iter().position(is_dead_end).map(|dead| 1 - dead))?;
    always_take(op.into(), index, b)
}

/// A branch whose ways lead to one block only chooses values.
fn join_equal_targets(op: Id<CondBr>, b: &mut Builder<'_, '_>) -> Rewrite {
    let branch = b.get(op);
    require(branch.if_true() == branch.if_false())?;
    require(is_same_edge(*branch, 0, 1) || branch.if_true().branches().nth(2).is_none())?;
    let (condition, (target, if_true), (_, if_false)) =
        (branch.condition(), edge(*branch, 0), edge(*branch, 1));
    let choose = |(x, y)| if x == y { x } else { b.emit(arith::Select::new(condition, x, y)) };
    let arguments = if_true.into_iter().zip(if_false).map(choose).collect();
    b.replace_with(op, Br { target, arguments });
    Some(Changed)
}

/// In a block that only one way of a branch leads to, its condition is known.
fn propagate_condition(op: Id<CondBr>, b: &mut Builder<'_, '_>) -> Rewrite {
    let (branch, condition) = (b.get(op), b.get(op).condition());
    require(!b.value(condition).has_one_use() && b.constant_of(condition).is_none())?;
    let uses_in = |(index, block): (usize, BlockRef<'_>)| {
        only_branch(block).filter(|_| Some(block) != branch.block())?;
        let operands = block
            .ops()
            .flat_map(|user| user.operands().iter().enumerate().map(move |operand| (user.id(), operand)));
        let uses: Vec<_> = operands.filter(|&(_, (_, value))| value == condition).collect();
        (!uses.is_empty()).then_some((index, uses))
    };
    let ways: Vec<_> = branch.successors().iter().enumerate().filter_map(uses_in).collect();
    require(!ways.is_empty())?;
    for (index, uses) in ways {
        let known = b.emit(arith::Constant::new(Attr::bool(index == 0)));
        uses.into_iter().for_each(|(user, (position, _))| b.set_operand(user, position, known));
    }
    Some(Changed)
}

fn case_values(switch: SwitchRef<'_>) -> impl Iterator<Item = ApInt> {
    switch.case_values().and_then(DenseElements::ints).into_iter().flatten()
}

/// The switch on the same value that alone leads to this one, and by which of its successors.
fn earlier_switch(switch: SwitchRef<'_>) -> Option<(SwitchRef<'_>, usize)> {
    let (branch, index) = only_branch(switch.block()?).filter(|&(branch, _)| branch != *switch)?;
    Some((branch.cast::<SwitchRef<'_>>().filter(|earlier| earlier.flag() == switch.flag())?, index))
}

/// Takes the one way of a switch that has no case, or whose value is known.
fn decide_switch(op: Id<Switch>, b: &mut Builder<'_, '_>) -> Rewrite {
    let switch = b.get(op);
    if switch.cases().is_empty() {
        return always_take(op.into(), 0, b);
    }
    let flag = b.splat_of::<ApInt>(switch.flag()).or_else(|| {
        let (earlier, index) = earlier_switch(switch)?;
        let case = earlier.case_values()?.element(b.ctx(), index.checked_sub(1)? as u64)?;
        Some(case.get::<IntegerAttr>(b.ctx())?.value.clone())
    })?;
    let index = case_values(switch).position(|value| value == flag).map_or(0, |case| case + 1);
    always_take(op.into(), index, b)
}

/// Drops the cases that do what the default does, and those that an earlier case or switch has taken.
fn drop_needless_cases(op: Id<Switch>, b: &mut Builder<'_, '_>) -> Rewrite {
    let (switch, ctx) = (b.get(op), b.ctx());
    let earlier = earlier_switch(switch).filter(|&(_, index)| index == 0);
    let mut taken: HashSet<_> = earlier.into_iter().flat_map(|(earlier, _)| case_values(earlier)).collect();
    let is_needed =
        |(value, index): &(ApInt, usize)| taken.insert(value.clone()) && !is_same_edge(*switch, 0, *index);
    let (values, kept): (Vec<_>, Vec<_>) = case_values(switch).zip(1..).filter(is_needed).unzip();
    require(kept.len() < switch.cases().len())?;
    if kept.is_empty() {
        return always_take(op.into(), 0, b);
    }
    let (flag, (default, default_arguments)) = (switch.flag(), edge(*switch, 0));
    let case_values =
        DenseElements::from_ints(ctx, Type::vector(ctx, &[kept.len() as i64], b.type_of(flag)), values);
    let (cases, case_arguments) = kept.into_iter().map(|index| edge(*switch, index)).unzip();
    b.replace_with(op, Switch { flag, default, default_arguments, case_values, cases, case_arguments });
    Some(Changed)
}
