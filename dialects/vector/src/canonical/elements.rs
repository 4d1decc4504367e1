//! Extracts look for the op that made their lanes, and inserts that fill a vector become one op.

use opweave::prelude::*;
use opweave::schema::{FieldKey, role};
use opweave::types::DYNAMIC;

use super::casts::unchanged;
use super::lanes::{Position, are_one_splat, fixed_lanes, lane_at, position_of};
use super::trace::step_back;
use super::{LONGEST_CHAIN, end_of_chain, forward, repeated_scalar, replace};
use crate::shapes::dims_of;
use crate::*;

canonical_forms!(
    constant_extract_position,
    constant_insert_position,
    extract_of_splat,
    extract_from_origin,
    overwritten_insert,
    inserts_that_fill,
    elements_of_one_scalar,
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

#[op_interface]
impl<'ir> Fold<'ir> for ExtractRef<'ir> {
    fn fold(self) -> Option<Folded> {
        if self.position().statics().contains(&POISON_INDEX) {
            return Some(Folded::Poison);
        }
        match *self.position().as_static()? {
            [lane] if self.defined_by::<StepRef<'_>>(self.source()).is_some() => {
                ApInt::new(64, lane).to_splat(self.ctx(), self.type_of(self.result())).map(Folded::from)
            }
            _ => unchanged(*self),
        }
    }
}

fn extract_of_splat(id: Id<Extract>, b: &mut Builder<'_, '_>) -> Rewrite {
    let (scalar, ty) = (repeated_scalar(b, b.get(id).source())?, b.type_of(b.get(id).result()));
    if b.type_of(scalar) == ty { forward(b, id, scalar) } else { replace(b, id, Broadcast::new(scalar, ty)) }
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

#[op_interface]
impl<'ir> Fold<'ir> for InsertRef<'ir> {
    fn fold(self) -> Option<Folded> {
        let (ir, value, dest, position) = (self.ir(), self.value(), self.dest(), self.position());
        if position.statics().contains(&POISON_INDEX) {
            return Some(Folded::Poison);
        }
        let extract = self.defined_by::<ExtractRef<'_>>(value);
        let puts_back =
            extract.is_some_and(|extract| extract.source() == dest && extract.position() == position);
        if puts_back || are_one_splat(ir, value, dest) {
            return Some(dest.into());
        }
        unchanged(*self)
    }
}

fn overwritten_insert(id: Id<Insert>, b: &mut Builder<'_, '_>) -> Rewrite {
    let op = b.get(id);
    let dest =
        b.defined_by::<InsertRef<'_>>(op.dest()).filter(|first| first.position() == op.position())?.dest();
    b.set(id, Insert::DEST, dest);
    Some(Changed)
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

fn elements_of_one_scalar(id: Id<FromElements>, b: &mut Builder<'_, '_>) -> Rewrite {
    let (lanes, ty) = (b.get(id).elements(), b.type_of(b.get(id).result()));
    let scalar = lanes.first().filter(|&first| lanes.iter().all(|lane| lane == first))?;
    replace(b, id, Broadcast::new(scalar, ty))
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

#[op_interface]
impl<'ir> Fold<'ir> for ToElementsRef<'ir> {
    fn fold(self) -> Option<Folded> {
        let (ir, source, lanes) = (self.ir(), self.source(), 0..self.elements().len() as u64);
        if let Some(made) = self.defined_by::<FromElementsRef<'_>>(source) {
            return Some(made.elements().iter().collect());
        }
        let scalar = repeated_scalar(ir, source)?;
        Some(lanes.map(|_| scalar).collect())
    }
}
