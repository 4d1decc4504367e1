//! What a body does not need.

use opweave::prelude::*;
use opweave_standard::arith::Constant;
use opweave_standard::shapes::kept;

use super::look_through_casts;
use crate::linalg::maps::is_projection;
use crate::linalg::structured::check_loops;
use crate::linalg::*;
use crate::tensor::cast_to;

canonical_forms!(
    look_through_casts::<Generic>,
    tidy_indices::<Generic>,
    tidy_indices::<Map>,
    tidy_indices::<Reduce>,
    erase_identity,
    drop_needless_operands,
);

/// The op around them pins `linalg.index`, so it is up to that op to merge them, and to erase those that are unused or
/// whose loop runs once.
fn tidy_indices<O: OpDef>(op: Id<O>, b: &mut Builder<'_, '_>) -> Rewrite {
    let view = b.op(op).cast::<StructuredRef<'_>>()?;
    let indices: Vec<_> = view.region(0).ops().filter_map(OpRef::cast::<LoopIndexRef<'_>>).collect();
    require(!indices.is_empty())?;
    let sizes = view.loop_sizes();
    let indices: Vec<_> =
        indices.iter().map(|index| (index.id(), index.result(), index.dim() as usize)).collect();
    let (mut first, mut outcome) = (vec![None; sizes.len()], None);
    for (index, value, dim) in indices {
        if sizes[dim] == Dim::Fixed(1) {
            b.replace_with(index, Constant::int(b.ctx(), Type::INDEX, 0));
        } else if b.value(value).is_unused() {
            b.erase(index);
        } else if let Some(earlier) = first[dim] {
            b.replace_op(index, &[earlier]);
        } else {
            first[dim] = Some(value);
            continue;
        }
        outcome = Some(Changed);
    }
    outcome
}

/// A body that only yields its inputs, each to the same place, copies tensors that can be used as they are.
fn erase_identity(op: Id<Generic>, b: &mut Builder<'_, '_>) -> Rewrite {
    let view = b.get(op);
    let end = view.body().ops().next()?.cast::<YieldRef<'_>>()?;
    let map = view
        .indexing_maps()
        .get(0)
        .filter(|map| is_projection(map) && map.results.len() == map.dims as usize)?;
    require(view.indexing_maps().iter().all(|other| other == map))?;
    let source = |yielded| {
        view.operands().get(view.body().arguments().iter().position(|argument| argument == yielded)?)
    };
    let sources: Vec<_> = end.values().iter().map(source).collect::<Option<_>>()?;
    let types: Vec<_> = view.results().types().collect();
    if types.is_empty() {
        require(view.outputs().iter().eq(sources))?;
        b.erase(op);
        return Some(Changed);
    }
    let encoding = |ty: Type| ty.get::<TensorType>(b.ctx()).map(|tensor| tensor.encoding);
    let fits = |(&source, &ty): (&Value, &Type)| {
        encoding(b.type_of(source)) == encoding(ty) && b.type_of(source).has_compatible_shape(b.ctx(), ty)
    };
    require(sources.iter().zip(&types).all(fits))?;
    let values: Vec<_> = sources.into_iter().zip(types).map(|(source, ty)| cast_to(b, source, ty)).collect();
    b.replace_op(op, &values);
    Some(Changed)
}

/// For each operand, the argument that can serve in the place of its own: that of an equal input before it, or its own
/// if nothing needs it. Those that give a loop its size stay.
fn needless_operands(op: GenericRef<'_>) -> Vec<Option<Value>> {
    let (ir, arguments, inputs) = (op.ir(), op.body().arguments(), op.inputs().len());
    let operands: Vec<_> = op.indexing_maps().iter().zip(op.operands()).collect();
    let mut stand_ins = vec![None; operands.len()];
    for position in (0..operands.len()).rev() {
        let is_output = position >= inputs;
        let is_unused = ir.value(arguments.at(position)).is_unused()
            && (!is_output
                || op.results().get(position - inputs).is_some_and(|result| ir.value(result).is_unused()));
        let twin = || {
            operands[..position].iter().position(|other| *other == operands[position]).filter(|_| !is_output)
        };
        stand_ins[position] = twin().or(is_unused.then_some(position)).map(|other| arguments.at(other));
        if stand_ins[position].is_some() {
            let left = operands.iter().zip(&stand_ins).filter(|(_, stand_in)| stand_in.is_none());
            let is_bounded = check_loops(
                op.ctx(),
                op.iterator_types().len(),
                left.map(|(&(map, value), _)| (map, ir.type_of(value))),
            );
            if is_bounded.is_err() || !stand_ins[inputs..].contains(&None) {
                stand_ins[position] = None;
            }
        }
    }
    stand_ins
}

/// Comparing each operand with all others takes quadratic time.
const MOST_OPERANDS: usize = 256;

fn drop_needless_operands(op: Id<Generic>, b: &mut Builder<'_, '_>) -> Rewrite {
    let view = b.get(op);
    require(view.library_call().is_none() && view.operands().len() <= MOST_OPERANDS)?;
    let stand_ins = needless_operands(view);
    require(stand_ins.iter().any(Option::is_some))?;
    let dropped: Vec<_> = stand_ins.iter().map(Option::is_some).collect();
    let (of_inputs, of_outputs) = dropped.split_at(view.inputs().len());
    let (block, end) = (view.body().entry()?.id(), view.body().ops().last()?.cast::<YieldRef<'_>>()?);
    let (end, yielded) = (end.id(), kept(end.values(), of_outputs).collect());
    let (arguments, old_results): (_, Vec<_>) =
        (view.body().arguments().to_vec(), kept(view.results(), of_outputs).collect());
    let (inputs, outputs) =
        (kept(view.inputs(), of_inputs).collect(), kept(view.outputs(), of_outputs).collect());
    let maps = ArrayOf(kept(view.indexing_maps().iter().cloned(), &dropped).collect());

    b.set(end, Yield::VALUES, yielded);
    arguments
        .into_iter()
        .zip(stand_ins)
        .rev()
        .for_each(|(old, new)| b.replace_all_uses(old, new.unwrap_or(old)));
    b.retain_arguments(block, |position| !dropped[position]);
    b.set(op, Generic::INPUTS, inputs);
    b.set(op, Generic::OUTPUTS, outputs);
    b.set(op, Generic::INDEXING_MAPS, maps);
    if of_outputs.contains(&true) {
        let mut state = b.take_apart(op);
        state.result_types = old_results.iter().map(|&result| b.type_of(result)).collect();
        state.set_result_segments(&[old_results.len()]).ok()?;
        let new = b.insert_op(&state);
        for (position, old) in old_results.into_iter().enumerate() {
            let result = b.op(new).results().at(position);
            b.replace_all_uses(old, result);
        }
        b.erase(op);
    }
    Some(Changed)
}
