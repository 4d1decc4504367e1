//! What the ops that touch no memory compute. The lanes of a scalable vector are known only if all are equal.

mod moves;
mod reductions;

use opweave::prelude::*;
use opweave::semantics::{Datum, Operands};

use crate::canonical::{fixed_lanes, position_of};
use crate::ops::bounded_dims;
use crate::shapes::dims_of;
use crate::*;

semantics! {
    StepRef => |op, operands| {
        each_lane(operands, result_dims(*op), |position| ApInt::new(64, position[0]).into())
    };
    ConstantMaskRef => |op, operands| {
        let dims = bounded_dims(op.ir(), op.result());
        let is_full = op.sizes().iter().zip(dims).all(|(&size, dim)| size == dim.size());
        if is_full { true.into() } else { mask(operands, dims, op.sizes()) }
    };
    CreateMaskRef => |op, operands| {
        let bounds: Option<Vec<_>> = operands.iter().map(|bound| bound.as_int()?.to_i64()).collect();
        bounds.map_or_else(|| spoiled(&operands), |bounds| mask(operands, bounded_dims(op.ir(), op.result()), &bounds))
    };
}

fn mask(operands: Operands<'_>, dims: &[Dim], bounds: &[i64]) -> Datum {
    if bounds.iter().any(|&bound| bound <= 0) {
        return false.into();
    }
    if bounds.iter().zip(dims).all(|(&bound, dim)| dim.fixed().is_some_and(|size| bound >= size)) {
        return true.into();
    }
    // A mask that is known is better kept as its bounds.
    if operands.is_folding() {
        return Datum::Unknown;
    }
    each_lane(operands, dims, |position| position.iter().zip(bounds).all(|(at, bound)| at < bound).into())
}

fn result_dims<'ir>(op: OpRef<'ir>) -> &'ir [Dim] {
    dims_of(op.ir(), op.results().at(0))
}

/// What is computed from data that are not all numbers.
fn spoiled(data: &[Datum]) -> Datum {
    if data.contains(&Datum::Poison) { Datum::Poison } else { Datum::Unknown }
}

/// The number of lanes, if it is fixed and the caller affords a step for each.
fn affordable_lanes(operands: Operands<'_>, dims: &[Dim]) -> Option<i64> {
    fixed_lanes(dims).filter(|&lanes| operands.affords(lanes as u64))
}

/// The vector whose lane at each position `lane` gives.
fn each_lane(operands: Operands<'_>, dims: &[Dim], mut lane: impl FnMut(&[i64]) -> Datum) -> Datum {
    let all = |lanes| (0..lanes).map(|index| lane(&position_of(dims, index))).collect::<Datum>();
    affordable_lanes(operands, dims).map(all).into()
}
