//! Calls and control flow: `func`, `scf`, and that of `shader`.

use opweave::prelude::*;
use opweave_standard::func::{CallRef, ReturnRef};
use opweave_standard::scf::{ForRef, IfRef, IndexSwitchRef, WhileRef};
use opweave_standard::ub::UnreachableRef;
use smallvec::SmallVec;
use spirv::{GlslStd450Op as Glsl, Op, Word};

use crate::emit::flow::{Edge, Exits, LoopLabels};
use crate::emit::{EmitResult, EmitSpirv, Writer};
use crate::shader::{
    BreakIfRef, BreakRef, ContinueRef, IfRef as ShaderIfRef, LoopRef, ReturnRef as ShaderReturnRef,
    SwitchRef, YieldRef,
};

emitters! { |op, w|
    CallRef => w.call(op.callee(), op.arguments()).map(|id| op.returned().iter().for_each(|result| w.define(result, id)));
    ReturnRef => leave_function(w, op.values());
    ShaderReturnRef => leave_function(w, op.values());
    UnreachableRef => end_block(w, Op::Unreachable, &[]);
    YieldRef => end_block(w, Op::Branch, &[w.exits.on_yield]);
    BreakRef => end_block(w, Op::Branch, &[w.exits.on_break]);
    ContinueRef => end_block(w, Op::Branch, &[w.exits.on_continue]);
    BreakIfRef => end_block(w, Op::BranchConditional, &[w.id(op.condition()), w.exits.on_break, w.exits.on_yield]);
    ShaderIfRef => if_with_jumps(w, op);
    LoopRef => loop_with_jumps(w, op);
    SwitchRef => switch_with_jumps(w, op);
    IfRef => {
        let (labels, merge) = fork(w, op.condition(), op.else_region());
        choose(w, *op, &labels, merge)
    };
    IndexSwitchRef => {
        let (labels, merge) = w.switch(op.flag(), op.cases().chunks(1))?;
        choose(w, *op, &labels, merge)
    };
    ForRef => for_loop(w, op);
    WhileRef => while_loop(w, op);
}

fn end_block(w: &mut Writer<'_>, terminator: Op, operands: &[Word]) -> EmitResult {
    w.instruction(terminator, operands);
    Ok(())
}

fn leave_function(w: &mut Writer<'_>, values: Values<'_>) -> EmitResult {
    w.end_if_discarded();
    end_block(w, if values.is_empty() { Op::Return } else { Op::ReturnValue }, &w.ids(values))
}

/// Ends the block with the branch of an `if`. Gives the label of each region, and the one where they join.
fn fork(w: &mut Writer<'_>, condition: Value, else_region: RegionRef<'_>) -> ([Word; 2], Word) {
    let (if_true, merge) = (w.fresh_id(), w.fresh_id());
    let labels = [if_true, if else_region.is_empty() { merge } else { w.fresh_id() }];
    w.branch_if(w.id(condition), labels, merge);
    (labels, merge)
}

/// Writes the regions of an op that runs one of them and gives what that one yields.
fn choose<'ir>(w: &mut Writer<'ir>, op: OpRef<'ir>, labels: &[Word], merge: Word) -> EmitResult {
    let mut edges = Vec::<Edge>::new();
    for (region, &label) in op.regions().iter().zip(labels).filter(|(region, _)| !region.is_empty()) {
        w.begin_block(label);
        let values = w.region_values(region)?;
        edges.extend((!values.is_empty()).then_some((values, w.label)));
        w.instruction(Op::Branch, &[merge]);
    }
    w.join(merge, op.results(), &edges)
}

/// Writes the regions of an op that runs one of them, each with its own jump. They yield to the block after.
fn regions_with_jumps<'ir>(w: &mut Writer<'ir>, op: OpRef<'ir>, labels: &[Word], exits: Exits) -> EmitResult {
    for (region, &label) in op.regions().iter().zip(labels) {
        let Some(block) = region.entry() else { continue };
        w.begin_block(label);
        w.nested(exits, block.ops())?;
    }
    w.begin_block(exits.on_yield);
    Ok(())
}

fn if_with_jumps<'ir>(w: &mut Writer<'ir>, op: ShaderIfRef<'ir>) -> EmitResult {
    let (labels, merge) = fork(w, op.condition(), op.else_region());
    regions_with_jumps(w, *op, &labels, Exits { on_yield: merge, ..w.exits })
}

fn switch_with_jumps<'ir>(w: &mut Writer<'ir>, op: SwitchRef<'ir>) -> EmitResult {
    let (labels, merge) = w.switch(op.selector(), op.cases().iter())?;
    regions_with_jumps(w, *op, &labels, Exits { on_yield: merge, on_break: merge, ..w.exits })
}

fn loop_with_jumps<'ir>(w: &mut Writer<'ir>, op: LoopRef<'ir>) -> EmitResult {
    let (labels, _) = w.begin_loop([])?;
    let exits = Exits {
        on_yield: labels.continuing,
        on_break: labels.merge,
        on_continue: labels.continuing,
        ..w.exits
    };
    w.nested(exits, op.body().ops())?;
    w.begin_block(labels.continuing);
    match op.continuing().entry() {
        Some(block) => w.nested(Exits { on_yield: labels.header, ..exits }, block.ops())?,
        None => w.instruction(Op::Branch, &[labels.header]),
    }
    w.begin_block(labels.merge);
    Ok(())
}

/// Enters a loop whose `carried` values begin as `initial`.
fn enter_loop(
    w: &mut Writer<'_>,
    carried: Values<'_>,
    initial: impl IntoIterator<Item = Value>,
) -> EmitResult<LoopLabels> {
    let initial: SmallVec<[_; 8]> =
        initial.into_iter().map(|value| (w.op.type_of(value), w.id(value))).collect();
    let (labels, ids) = w.begin_loop(initial)?;
    carried.iter().zip(ids).for_each(|(value, id)| w.define(value, id));
    Ok(labels)
}

/// The step of a loop, cut short at the upper bound unless the variable is known not to wrap around.
fn last_safe_step(w: &mut Writer<'_>, op: ForRef<'_>) -> EmitResult<Word> {
    let [step, upper] = [op.step(), op.upper()].map(|value| op.constant_of(value)?.to_i64(w.ctx()));
    let largest = i64::MAX >> (64 - w.input_width()?);
    let fits = |(step, upper): (i64, i64)| step > 0 && (0..=largest - step).contains(&upper);
    if step == Some(1) || step.zip(upper).is_some_and(fits) {
        return Ok(w.id(op.step()));
    }
    let rest = w.compute(Op::ISub, w.input(), &[w.id(op.upper()), w.id(op.variable())])?;
    w.extended(Glsl::UMin, w.input(), &[w.id(op.step()), rest])
}

fn for_loop<'ir>(w: &mut Writer<'ir>, op: ForRef<'ir>) -> EmitResult {
    let initial = [op.lower()].into_iter().chain(op.inits());
    let labels = enter_loop(w.with_width(8..=64)?, op.body().arguments(), initial)?;
    let (variable, less) =
        (w.id(op.variable()), if op.is_unsigned() { Op::ULessThan } else { Op::SLessThan });
    let goes_on = w.compute(less, Type::I1, &[variable, w.id(op.upper())])?;
    w.continue_if(goes_on, labels);
    let mut next = w.region_values(op.body())?;
    let step = last_safe_step(w, op)?;
    next.insert(0, w.compute(Op::IAdd, w.input(), &[variable, step])?);
    w.end_loop(labels, &next);
    op.results().iter().zip(op.carried()).for_each(|(result, carried)| w.define(result, w.id(carried)));
    Ok(())
}

fn while_loop<'ir>(w: &mut Writer<'ir>, op: WhileRef<'ir>) -> EmitResult {
    let labels = enter_loop(w, op.before().arguments(), op.inits())?;
    let mut passed: SmallVec<_> = w.region_values(op.before())?;
    w.continue_if(passed.remove(0), labels);
    for receivers in [op.after().arguments(), op.results()] {
        receivers.iter().zip(&passed).for_each(|(value, &id)| w.define(value, id));
    }
    let next = w.region_values(op.after())?;
    w.end_loop(labels, &next);
    Ok(())
}
