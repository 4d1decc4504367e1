//! The ops that combine lanes. They do so in row-major order, beginning with the accumulator.

use std::cmp::{max_by, min_by};

use opweave::prelude::*;
use opweave::semantics::{Datum, Leeway, Operands, PoisonIf};
use opweave_standard::arith::FastMath;

use super::{affordable_lanes, each_lane, result_dims, spoiled};
use crate::canonical::{Position, lane_at, position_of};
use crate::shapes::{dims_of, element_type};
use crate::*;

semantics! {
    FmaRef => |_, [lhs, rhs, acc]: [ApFloat; 3]| lhs.mul_add(rhs, acc);
    ReductionRef => |op, operands| reduced(op, operands), leeway FastMath::leeway(op.fastmath());
    MultiReductionRef => |op, operands| {
        let dims = dims_of(op.ir(), op.source());
        let kept: Vec<_> = (0..dims.len()).filter(|&dim| !op.dims().contains(&(dim as i64))).collect();
        accumulated(*op, operands, op.kind(), dims, &kept, |position| {
            operands.element(0, lane_at(dims, position.iter().copied()) as usize)
        })
    }, leeway in_any_order(*op);
    ContractRef => |op, operands| {
        let (kept, element) = (Vec::from_iter(op.loops_of(2)), element_type(op.ir(), op.result()));
        accumulated(*op, operands, op.kind(), &op.loop_dims(), &kept, |position| {
            let [lhs, rhs] = [0, 1].map(|side| {
                let lane = lane_at(dims_of(op.ir(), op.operands().at(side)), op.loops_of(side).map(|at| position[at]));
                widened(operands.element(side, lane as usize), element)
            });
            CombiningKind::Mul.apply(lhs, rhs)
        })
    }, leeway in_any_order(*op);
    OuterProductRef => |op, operands| each_lane(operands, result_dims(*op), |position| {
        let (lhs, rhs) = (operands.element(0, position[0] as usize), operands.element(1, position[position.len() - 1] as usize));
        let acc = op.acc().map(|_| operands.element(2, lane_at(result_dims(*op), position.iter().copied()) as usize));
        match (lhs, rhs, acc) {
            (Datum::Float(lhs), Datum::Float(rhs), Some(Datum::Float(acc))) if op.kind() == CombiningKind::Add => {
                lhs.mul_add(rhs, acc).into()
            }
            (lhs, rhs, Some(acc)) => op.kind().apply(acc, CombiningKind::Mul.apply(lhs, rhs)),
            (lhs, rhs, None) => CombiningKind::Mul.apply(lhs, rhs),
        }
    });
    ScanRef => |op, operands| scanned(op, operands);
}

impl CombiningKind {
    /// Combines two lanes.
    pub fn apply(self, lhs: Datum, rhs: Datum) -> Datum {
        match (lhs, rhs) {
            (Datum::Int(a), Datum::Int(b)) => Datum::Int(match self {
                Self::Add => a + b,
                Self::Mul => a * b,
                Self::Minui => min_by(a, b, ApInt::cmp_unsigned),
                Self::Minsi => min_by(a, b, ApInt::cmp_signed),
                Self::Maxui => max_by(a, b, ApInt::cmp_unsigned),
                Self::Maxsi => max_by(a, b, ApInt::cmp_signed),
                Self::And => a & b,
                Self::Or => a | b,
                Self::Xor => a ^ b,
                _ => return Datum::Unknown,
            }),
            (Datum::Float(a), Datum::Float(b)) => Datum::Float(match self {
                Self::Add => a + b,
                Self::Mul => a * b,
                Self::Minnumf => a.min_num(b),
                Self::Maxnumf => a.max_num(b),
                Self::Minimumf => a.minimum(b),
                Self::Maximumf => a.maximum(b),
                _ => return Datum::Unknown,
            }),
            (lhs, rhs) => spoiled(&[lhs, rhs]),
        }
    }
}

/// A lowering chooses the order of these ops' float sums, and whether products are rounded.
fn in_any_order(op: OpRef<'_>) -> Leeway {
    if element_type(op.ir(), op.results().at(0)).is_float() { Leeway::ROUNDING } else { Leeway::empty() }
}

fn reduced(op: ReductionRef<'_>, operands: Operands<'_>) -> Option<PoisonIf<Datum>> {
    let count = affordable_lanes(operands, dims_of(op.ir(), op.source()))? as usize;
    let lanes = operands.get(1).cloned().into_iter().chain((0..count).map(|lane| operands.element(0, lane)));
    let floats: Vec<_> = lanes.clone().filter_map(|lane| lane.as_float()).collect();
    Some(FastMath::apply(op.fastmath(), &floats, lanes.reduce(|total, lane| op.kind().apply(total, lane))))
}

/// Combines the `term` at each position of `loops` into the lane of the last operand that the `kept` loops name.
fn accumulated(
    op: OpRef<'_>,
    operands: Operands<'_>,
    kind: CombiningKind,
    loops: &[Dim],
    kept: &[usize],
    term: impl Fn(&[i64]) -> Datum,
) -> Option<Datum> {
    require(!operands.is_folding() || in_any_order(op).is_empty())?;
    let (steps, dims) = (affordable_lanes(operands, loops)?, result_dims(op));
    let initial = |lane| operands.element(operands.len() - 1, lane);
    let mut totals: Vec<_> = (0..affordable_lanes(operands, dims)? as usize).map(initial).collect();
    for position in (0..steps).map(|step| position_of(loops, step)) {
        let total = &mut totals[lane_at(dims, kept.iter().map(|&at| position[at])) as usize];
        *total = kind.apply(total.clone(), term(&position));
    }
    Some(totals.into_iter().collect())
}

/// A factor in the type of the accumulator.
fn widened(lane: Datum, ty: Type) -> Datum {
    match lane {
        Datum::Int(int) => {
            let width = ty.storage_width().filter(|&width| ty.is_int_or_index() && width >= int.width());
            width.map(|width| int.resize_signed(width)).into()
        }
        Datum::Float(float) => ty.float_format().and_then(|format| float.to_exactly(format)).into(),
        other => other,
    }
}

fn scanned(op: ScanRef<'_>, operands: Operands<'_>) -> Option<(Datum, Datum)> {
    let (dims, along) = (dims_of(op.ir(), op.source()), op.dim() as usize);
    let (lanes, stride) =
        (affordable_lanes(operands, dims)? as usize, Dim::product(&dims[along + 1..])? as usize);
    let (mut running, mut last) = (Vec::<Datum>::with_capacity(lanes), Vec::new());
    for lane in 0..lanes {
        let mut position: Position = position_of(dims, lane as i64);
        let step = position.remove(along);
        running.push(match (step, op.inclusive()) {
            (0, true) => operands.element(0, lane),
            (0, false) => operands.element(1, lane_at(dims_of(op.ir(), op.initial()), position) as usize),
            (_, true) => op.kind().apply(running[lane - stride].clone(), operands.element(0, lane)),
            (_, false) => op.kind().apply(running[lane - stride].clone(), operands.element(0, lane - stride)),
        });
        last.extend((step + 1 == dims[along].size()).then(|| running[lane].clone()));
    }
    Some((running.into_iter().collect(), last.into_iter().collect()))
}
