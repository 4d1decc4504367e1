//! Extracts look for the op that made their lanes, and inserts that fill a vector become one op.

use opweave::prelude::*;
use opweave::schema::{FieldKey, role};
use opweave::types::DYNAMIC;

use super::lanes::{Position, fixed_lanes, lane_at, position_of};
use super::trace::step_back;
use super::{LONGEST_CHAIN, Scalar, end_of_chain, forward, replace};
use crate::shapes::dims_of;
use crate::*;

rules! {
    Extract(_, position = at) if at.statics().contains(&POISON_INDEX) => poison;
    Extract(x: t, _): t => x;
    Extract(Step(), position = at) if let Some(&[lane]) = at.as_static() => const lane;
    Extract(Broadcast(x: t), _): t if Scalar.accepts(ctx, t) => x;
    Extract(Broadcast(x: Scalar), _): AnyVector => Broadcast(x);

    Insert(_, _, position = at) if at.statics().contains(&POISON_INDEX) => poison;
    Insert(Extract(whole, position = at), whole, position = at) => whole;
    Insert(x: t, _, _): t => x;
    Insert(x, Insert(_, whole, position = at), position = at) => Insert(x, whole, position = at);
    Insert(x, whole @ Broadcast(x: Scalar), _) => whole;
    for Op in [Insert, InsertStridedSlice] {
        Op(Broadcast(x: Scalar), whole @ Broadcast(x), ..) => whole;
        Op(const c as Attr, whole @ const c, ..) => whole;
    }

    FromElements([x, others @ ..]) if others.iter().all(|lane| lane == x) => Broadcast(x);
    ToElements(FromElements([lanes @ ..])) => [..lanes];
    op @ ToElements(Broadcast(x: Scalar)) => [..op.elements().iter().map(|_| x)];
}

canonical_forms!(
    constant_extract_position,
    constant_insert_position,
    extract_from_origin,
    inserts_that_fill,
    elements_of_one_vector,
);

fn constant_extract_position(id: Id<Extract>, b: &mut Builder<'_, '_>) -> Rewrite {
    let (source, position) = (b.get(id).source(), Extract::POSITION);
    make_position_static(b, id, position, source)
}

fn constant_insert_position(id: Id<Insert>, b: &mut Builder<'_, '_>) -> Rewrite {
    let (dest, position) = (b.get(id).dest(), Insert::POSITION);
    make_position_static(b, id, position, dest)
}

fn make_position_static<O: OpDef>(
    b: &mut Builder<'_, '_>,
    id: Id<O>,
    field: FieldKey<O, role::Operand, Vec<Mixed>>,
    vector: Value,
) -> Rewrite {
    let old = b.op(id).field_mixed(field).filter(|position| !position.values().is_empty())?;
    let settle = |(index, dim): (Mixed, &Dim)| {
        let constant = index.as_value().and_then(|value| b.int_of(value));
        constant.filter(|index| (POISON_INDEX..dim.size()).contains(index)).map_or(index, Mixed::Static)
    };
    let new: Vec<_> = old.iter().zip(dims_of(b, vector)).map(settle).collect();
    require(old.iter().ne(new.iter().copied()))?;
    b.set(id, field, new);
    Some(Changed)
}

/// Follows the extracted part back through the ops that only moved it.
fn extract_from_origin(id: Id<Extract>, b: &mut Builder<'_, '_>) -> Rewrite {
    let op = b.get(id);
    let (position, ty) = (op.position().as_static()?, b.type_of(op.result()));
    require(!position.contains(&POISON_INDEX))?;
    let start = (op.source(), Position::from_slice(position));
    let (source, position) = end_of_chain(start, |(value, position)| step_back(b, *value, position))?;
    if position.is_empty() && b.type_of(source) == ty {
        return forward(b, id, source);
    }
    let (part, wanted) = (&dims_of(b, source)[position.len()..], dims_of(b, op.result()));
    if part == wanted {
        let extract = Extract::at(b, source, &position);
        return replace(b, id, extract);
    }
    // The part was broadcast on its way.
    require(position.is_empty() && Broadcast::fits(part, wanted) && ty.is::<VectorType>(b.ctx()))?;
    replace(b, id, Broadcast::new(source, ty))
}

/// The last of a chain of inserts that gives every lane a scalar.
fn inserts_that_fill(id: Id<Insert>, b: &mut Builder<'_, '_>) -> Rewrite {
    let last = b.get(id);
    let (ty, dims) = (b.type_of(last.result()), dims_of(b, last.result()));
    let goes_on =
        |user: OpRef<'_>| user.cast::<InsertRef<'_>>().is_some_and(|next| next.dest() == last.result());
    require(!b.value(last.result()).users().all(goes_on))?;
    let mut lanes = vec![None; fixed_lanes(dims).filter(|&lanes| lanes <= LONGEST_CHAIN as i64)? as usize];
    let earlier = |insert: &InsertRef<'_>| b.value(insert.dest()).has_one_use().then_some(insert.dest());
    let chain = std::iter::successors(Some(last), |insert| b.defined_by(earlier(insert)?));
    for insert in chain.take(LONGEST_CHAIN) {
        let position = insert.position().statics();
        if position.len() < dims.len() || position.contains(&DYNAMIC) || position.contains(&POISON_INDEX) {
            break;
        }
        lanes[lane_at(dims, position.iter().copied()) as usize].get_or_insert(insert.value());
    }
    replace(b, id, FromElements::new(lanes.into_iter().collect::<Option<_>>()?, ty))
}

/// All lanes of one vector, in their order.
fn elements_of_one_vector(id: Id<FromElements>, b: &mut Builder<'_, '_>) -> Rewrite {
    let (lanes, ty) = (b.get(id).elements(), b.type_of(b.get(id).result()));
    let first =
        b.value(lanes.first()?).defining_op().filter(|op| op.is::<ToElements>() || op.is::<Extract>())?;
    let source = first.operands().at(0);
    let dims = dims_of(b, source);
    require(fixed_lanes(dims)? == lanes.len() as i64)?;
    let is_extracted = |(value, lane): (Value, i64)| {
        b.defined_by::<ExtractRef<'_>>(value).is_some_and(|extract| {
            extract.source() == source && extract.position().statics() == &position_of(dims, lane)[..]
        })
    };
    require(first.is::<ToElements>() && first.results() == lanes || lanes.iter().zip(0..).all(is_extracted))?;
    replace(b, id, ShapeCast::new(source, ty))
}
