//! Follows a part of a vector back through the ops that only move lanes.

use opweave::prelude::*;

use super::lanes::{Position, fixed_lanes, lane_at, position_of};
use crate::shapes::dims_of;
use crate::*;

/// A value, and the position of a part in it.
type Origin = Option<(Value, Position)>;

/// Where the part of `vector` at a position was before the op that defines `vector`. Before a broadcast the part may
/// be smaller, and is then the whole value.
pub(super) fn step_back(ir: &Ir<'_>, vector: Value, position: &[i64]) -> Origin {
    let (op, dims) = (ir.value(vector).defining_op()?, &ir.type_of(vector).get::<VectorType>(ir.ctx())?.dims);
    let is_lane = position.len() == dims.len();
    require(is_lane || !position.is_empty())?;
    part_before(op, dims, position).or_else(|| is_lane.then(|| lane_before(op, vector, position.into()))?)
}

fn exact(position: MixedList<'_>) -> Option<&[i64]> {
    position.as_static().filter(|indices| !indices.contains(&POISON_INDEX))
}

/// The ops that keep trailing dimensions together.
fn part_before(op: OpRef<'_>, dims: &[Dim], position: &[i64]) -> Origin {
    let (ir, part) = (op.ir(), &dims[position.len()..]);
    if let Some(insert) = op.cast::<InsertRef<'_>>() {
        let written = exact(insert.position())?;
        match position.strip_prefix(written) {
            Some(rest) => Some((insert.value(), rest.into())),
            None => (!written.starts_with(position)).then(|| (insert.dest(), position.into())),
        }
    } else if let Some(extract) = op.cast::<ExtractRef<'_>>() {
        let outer = exact(extract.position())?;
        require(dims_of(ir, extract.source())[outer.len()..] == *dims)?;
        Some((extract.source(), outer.iter().chain(position).copied().collect()))
    } else if let Some(broadcast) = op.cast::<BroadcastRef<'_>>() {
        let from = dims_of(ir, broadcast.source());
        require(part.len() >= from.len() || from.ends_with(part))?;
        let inner = position.iter().skip(dims.len() - from.len()).zip(from);
        Some((
            broadcast.source(),
            inner.map(|(&at, &dim)| if dim == Dim::Fixed(1) { 0 } else { at }).collect(),
        ))
    } else if let Some(shuffle) = op.cast::<ShuffleRef<'_>>() {
        let (source, row) = shuffle.origin(position[0] as usize)?;
        let rank = dims_of(ir, source).len();
        Some((source, [row].iter().chain(&position[1..]).copied().take(rank).collect()))
    } else {
        let slice = op.cast::<ExtractStridedSliceRef<'_>>()?;
        require(dims_of(ir, slice.source()).ends_with(part))?;
        Some((
            slice.source(),
            position.iter().zip(slice.all_offsets()).map(|(at, offset)| at + offset).collect(),
        ))
    }
}

/// The ops through which only a single lane can be followed.
fn lane_before(op: OpRef<'_>, vector: Value, mut position: Position) -> Origin {
    let (ir, dims) = (op.ir(), dims_of(op.ir(), vector));
    if let Some(transpose) = op.cast::<TransposeRef<'_>>() {
        Some((transpose.source(), transpose.origin(&position)))
    } else if let Some(insert) = op.cast::<InsertStridedSliceRef<'_>>() {
        let mut within: Position =
            position.iter().zip(insert.offsets().iter()).map(|(at, start)| at - start).collect();
        if within.iter().zip(insert.sizes()).any(|(at, size)| !(0..size).contains(at)) {
            return Some((insert.dest(), position));
        }
        within.drain(..dims.len() - dims_of(ir, insert.value()).len());
        Some((insert.value(), within))
    } else if op.is::<Interleave>() {
        let last = position.pop()?;
        let source = op.operands().at(last as usize % 2);
        position.extend((!dims_of(ir, source).is_empty()).then_some(last / 2));
        Some((source, position))
    } else if let Some(halves) = op.cast::<DeinterleaveRef<'_>>() {
        let last = position.last_mut()?;
        *last = *last * 2 + i64::from(vector == halves.odd());
        Some((halves.source(), position))
    } else {
        let lane = fixed_lanes(dims).map(|_| lane_at(dims, position))?;
        match op.cast::<ShapeCastRef<'_>>() {
            Some(cast) => Some((cast.source(), position_of(dims_of(ir, cast.source()), lane))),
            None => Some((op.cast::<FromElementsRef<'_>>()?.elements().at(lane as usize), Position::new())),
        }
    }
}

impl TransposeRef<'_> {
    /// Where in the source the lane at a position of the result is.
    pub(crate) fn origin(self, position: &[i64]) -> Position {
        let mut origin = Position::from_slice(position);
        self.permutation().iter().zip(position).for_each(|(&dim, &at)| origin[dim as usize] = at);
        origin
    }
}

impl ShuffleRef<'_> {
    /// The operand, and the row in it, that a row of the result is. `None` for poison.
    pub(super) fn origin(self, row: usize) -> Option<(Value, i64)> {
        let (row, [left, _]) = (self.mask()[row], self.lengths());
        let origin = if row < left { (self.lhs(), row) } else { (self.rhs(), row - left) };
        (row != POISON_INDEX && !self.is_poison(origin.0)).then_some(origin)
    }
}

impl<'ir> ExtractStridedSliceRef<'ir> {
    /// An offset for every dimension.
    pub(crate) fn all_offsets(self) -> impl Iterator<Item = i64> + Clone + 'ir {
        self.offsets().iter().chain(std::iter::repeat(0)).take(dims_of(self.ir(), self.source()).len())
    }
}

impl<'ir> InsertStridedSliceRef<'ir> {
    /// The extent of the box in every dimension of the destination.
    pub(super) fn sizes(self) -> impl Iterator<Item = i64> + 'ir {
        let part = dims_of(self.ir(), self.value());
        std::iter::repeat_n(1, self.offsets().len() - part.len()).chain(part.iter().map(|dim| dim.size()))
    }
}
