//! The ops that only move lanes.

use opweave::number::BigInt;
use opweave::prelude::*;
use opweave::semantics::{Datum, Operands, Results};

use super::{each_lane, result_dims, spoiled};
use crate::canonical::{Position, lane_at};
use crate::shapes::{dims_of, element_type};
use crate::*;

/// Each insert into a constant makes a new one, so a chain of them needs a bound.
const MOST_LANES_TO_FOLD: usize = 1024;

semantics! {
    BroadcastRef => |op, operands| moved(*op, operands, |from, position| {
        let inner = position[position.len() - from.len()..].iter().zip(from);
        lane_at(from, inner.map(|(&at, &dim)| if dim == Dim::Fixed(1) { 0 } else { at }))
    });
    ShapeCastRef => |op, operands| moved(*op, operands, |_, position| {
        lane_at(result_dims(*op), position.iter().copied())
    });
    TransposeRef => |op, operands| moved(*op, operands, |from, position| lane_at(from, op.origin(position)));
    ExtractStridedSliceRef => |op, operands| moved(*op, operands, |from, position| {
        lane_at(from, op.all_offsets().zip(position).map(|(offset, at)| offset + at))
    });
    ExtractRef => |op, operands| match resolve(op.position(), &operands[1..], dims_of(op.ir(), op.source())) {
        Ok(start) => moved(*op, operands, |from, position| {
            lane_at(from, start.iter().copied()) + lane_at(result_dims(*op), position.iter().copied())
        }),
        Err(Datum::Unknown) => uniform(&operands[..1]).into(),
        Err(poison) => poison,
    };
    InsertRef => |op, operands| match resolve(op.position(), &operands[2..], result_dims(*op)) {
        Ok(start) => overwritten(*op, operands, &start),
        Err(Datum::Unknown) => uniform(&operands[..2]).into(),
        Err(poison) => poison,
    };
    InsertStridedSliceRef => |op, operands| overwritten(*op, operands, &Position::from_iter(op.offsets().iter()));
    ScalableExtractRef => |_, operands| uniform(&operands);
    ScalableInsertRef => |_, operands| uniform(&operands);
    FromElementsRef => |_, operands| (0..operands.len()).map(|lane| operands.element(lane, 0)).collect::<Datum>();
    ToElementsRef => |op, operands| (0..op.elements().len()).map(|lane| operands.element(0, lane)).collect::<Results>();
    ShuffleRef => |op, operands| shuffled(op, operands);
    InterleaveRef => |op, operands| uniform(&operands).unwrap_or_else(|| {
        each_lane(operands, result_dims(*op), |position| {
            let lane = lane_at(result_dims(*op), position.iter().copied()) as usize;
            operands.element(lane % 2, lane / 2)
        })
    });
    DeinterleaveRef => |op, operands| {
        let half = |first| moved(*op, operands, |_, position| 2 * lane_at(result_dims(*op), position.iter().copied()) + first);
        (half(0), half(1))
    };
    BitCastRef => |op, operands| reinterpreted(op, operands);
}

/// What all lanes of all these data are.
fn uniform(data: &[Datum]) -> Option<Datum> {
    let first = data.first().filter(|first| !matches!(first, Datum::List(_) | Datum::Attr(_)))?;
    data.iter().all(|other| other == first).then(|| first.clone())
}

/// A result whose lanes all come from the first operand. `origin` gets its dimensions and a position in the result.
fn moved(op: OpRef<'_>, operands: Operands<'_>, origin: impl Fn(&[Dim], &[i64]) -> i64) -> Datum {
    let from = dims_of(op.ir(), op.operands().at(0));
    uniform(&operands[..1]).unwrap_or_else(|| {
        each_lane(operands, result_dims(op), |position| operands.element(0, origin(from, position) as usize))
    })
}

/// The indices of a position, or else what the op gives: poison if one lies outside.
fn resolve(position: MixedList<'_>, dynamic: &[Datum], dims: &[Dim]) -> Result<Position, Datum> {
    if position.statics().contains(&POISON_INDEX) {
        return Err(Datum::Poison);
    }
    let mut values = dynamic.iter();
    let index = |(index, dim): (Mixed, &Dim)| {
        let index = match index {
            Mixed::Static(index) => Some(index),
            _ => values.next().and_then(|value| value.as_int()?.to_i64()),
        };
        match index.ok_or_else(|| spoiled(dynamic))? {
            inside if (0..dim.size()).contains(&inside) => Ok(inside),
            beyond if beyond > 0 && dim.is_scalable() => Err(Datum::Unknown),
            _ => Err(Datum::Poison),
        }
    };
    position.iter().zip(dims).map(index).collect()
}

/// The second operand with the first in its trailing dimensions, from a position on.
fn overwritten(op: OpRef<'_>, operands: Operands<'_>, start: &[i64]) -> Datum {
    let (part, whole) = (dims_of(op.ir(), op.operands().at(0)), result_dims(op));
    let is_long = operands[1].listed_len(op.ctx()) > Some(MOST_LANES_TO_FOLD);
    if operands.is_folding() && (is_long || operands[..2].contains(&Datum::Unknown)) {
        return Datum::Unknown;
    }
    let leading = whole.len() - part.len();
    let lane = |position: &[i64]| {
        let offsets = start.iter().chain(std::iter::repeat(&0));
        let within: Position = position.iter().zip(offsets).map(|(at, offset)| at - offset).collect();
        let sizes = std::iter::repeat_n(1, leading).chain(part.iter().map(|dim| dim.size()));
        if within.iter().zip(sizes).all(|(at, size)| (0..size).contains(at)) {
            operands.element(0, lane_at(part, within[leading..].iter().copied()) as usize)
        } else {
            operands.element(1, lane_at(whole, position.iter().copied()) as usize)
        }
    };
    uniform(&operands[..2]).unwrap_or_else(|| each_lane(operands, whole, lane))
}

fn shuffled(op: ShuffleRef<'_>, operands: Operands<'_>) -> Datum {
    let (dims, [left, _]) = (result_dims(*op), op.lengths());
    let origin =
        |row: i64| (row != POISON_INDEX).then(|| if row < left { (0, row) } else { (1, row - left) });
    let row_of = |&row: &i64| origin(row).map_or(Datum::Poison, |(operand, _)| operands[operand].clone());
    let mut rows: Vec<_> = op.mask().iter().map(row_of).collect();
    if operands.is_folding() && rows.iter().any(|row| *row != Datum::Poison) {
        // Any value will do for poison.
        rows.retain(|row| *row != Datum::Poison);
    }
    let lane = |position: &[i64]| match origin(op.mask()[position[0] as usize]) {
        Some((operand, row)) => {
            let lane = lane_at(dims, [row].into_iter().chain(position[1..].iter().copied()));
            operands.element(operand, lane as usize)
        }
        None => Datum::Poison,
    };
    // Single lanes take no more room than the mask.
    let single_lanes = || (0..op.mask().len() as i64).map(|row| lane(&[row])).collect();
    uniform(&rows)
        .unwrap_or_else(|| if dims.len() == 1 { single_lanes() } else { each_lane(operands, dims, lane) })
}

/// The first lane holds the lowest bits. A constant is folded only where it has the same value in either order.
fn reinterpreted(op: BitCastRef<'_>, operands: Operands<'_>) -> Option<Datum> {
    if operands[0] == Datum::Poison {
        return Some(Datum::Poison);
    }
    let [source, target] = [op.source(), op.result()].map(|value| element_type(op.ir(), value));
    let [from, to] = [source.bit_width()?, target.bit_width()?].map(u64::from);
    require(from > 0 && to > 0)?;
    let lane = |index: u64| {
        let (first, last) = (index * to / from, ((index + 1) * to - 1) / from);
        let mut bits = BigInt::ZERO;
        for part in (first..=last).rev() {
            let part = match operands.element(0, part as usize) {
                Datum::Int(part) => part,
                Datum::Float(part) => part.to_bit_pattern(),
                other => return spoiled(&[other]),
            };
            bits = bits << from | BigInt::from(part.to_unsigned());
        }
        let bits = ApInt::from_big(to as u32, bits >> (index * to - first * from));
        target
            .float_format()
            .map_or_else(|| bits.clone().into(), |format| ApFloat::from_bit_pattern(format, &bits).into())
    };
    if uniform(&operands).is_some() && to.is_multiple_of(from) {
        return Some(lane(0));
    }
    require(from == to || !operands.is_folding())?;
    let dims = result_dims(*op);
    Some(each_lane(operands, dims, |position| lane(lane_at(dims, position.iter().copied()) as u64)))
}
