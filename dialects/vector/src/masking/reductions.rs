//! Reductions and products under a mask. A lane that is off must leave the accumulator as it is.

use opweave::prelude::*;
use opweave::schema::Flags;
use opweave_standard::arith::{self, Constant, FastMath, Select};

use super::lower::{move_out, spread};
use crate::shapes::{element_type, mask_type_of, vector_of};
use crate::{
    Broadcast, CombiningKind, Contract, ContractRef, Extract, Maskable, MultiReduction, MultiReductionRef,
    OuterProduct, OuterProductRef, Reduction, ReductionRef,
};

/// Puts the neutral value of `kind` in the lanes that are off.
fn neutralize(b: &mut Builder<'_, '_>, kind: CombiningKind, mask: Value, lanes: Value) -> Option<Value> {
    let neutral = Constant::new(kind.neutral(b.ctx(), b.type_of(lanes))?);
    let neutral = b.emit(neutral);
    Some(b.emit(Select::new(mask, lanes, neutral)))
}

#[op_interface]
impl<'ir> Maskable<'ir> for ReductionRef<'ir> {
    fn expected_mask_type(self) -> Type {
        mask_type_of(*self, self.source())
    }

    fn lower_mask(
        op: Id<Reduction>,
        b: &mut Builder<'_, '_>,
        mask: Value,
        _: Option<Value>,
    ) -> Option<Vec<Value>> {
        let reduction = b.get(op);
        let (kind, source, fastmath) = (reduction.kind(), reduction.source(), reduction.fastmath());
        let lanes = neutralize(b, kind, mask, source)?;
        b.set(op, Reduction::SOURCE, lanes);
        if !matches!(kind, CombiningKind::Add | CombiningKind::Mul) {
            // The neutral value is NaN or infinite, which the op may no longer rule out.
            let kept = fastmath.bits() & !(FastMath::Nnan | FastMath::Ninf).bits();
            b.set(op, Reduction::FASTMATH, Flags::from_bits(kept).unwrap_or_default());
        }
        Some(move_out(b, op))
    }
}

#[op_interface]
impl<'ir> Maskable<'ir> for MultiReductionRef<'ir> {
    fn expected_mask_type(self) -> Type {
        mask_type_of(*self, self.source())
    }

    fn lower_mask(
        op: Id<MultiReduction>,
        b: &mut Builder<'_, '_>,
        mask: Value,
        _: Option<Value>,
    ) -> Option<Vec<Value>> {
        let (kind, source) = (b.get(op).kind(), b.get(op).source());
        let lanes = neutralize(b, kind, mask, source)?;
        b.set(op, MultiReduction::SOURCE, lanes);
        Some(move_out(b, op))
    }
}

#[op_interface]
impl<'ir> Maskable<'ir> for OuterProductRef<'ir> {
    fn expected_mask_type(self) -> Type {
        mask_type_of(*self, self.result())
    }

    fn lower_mask(
        op: Id<OuterProduct>,
        b: &mut Builder<'_, '_>,
        mask: Value,
        _: Option<Value>,
    ) -> Option<Vec<Value>> {
        let (acc, result) = (b.get(op).acc(), b.get(op).result());
        b.move_here(op);
        Some(vec![acc.map_or(result, |acc| b.emit(Select::new(mask, result, acc)))])
    }
}

#[op_interface]
impl<'ir> Maskable<'ir> for ContractRef<'ir> {
    fn expected_mask_type(self) -> Type {
        vector_of(self.ctx(), self.loop_dims(), Type::I1)
    }

    /// The mask has a lane for each product, so the products are made in full and then reduced.
    fn lower_mask(
        op: Id<Contract>,
        b: &mut Builder<'_, '_>,
        mask: Value,
        _: Option<Value>,
    ) -> Option<Vec<Value>> {
        let contract = b.get(op);
        let (kind, acc, extents) = (contract.kind(), contract.acc(), contract.loop_dims());
        let (acc_type, element) = (b.type_of(acc), element_type(b, acc));
        require(kind.has_arithmetic(element) && element_type(b, contract.lhs()).is_number())?;
        kind.neutral(b.ctx(), element)?;

        // With the accumulator's loops first and in its order, the reduction has the accumulator's type.
        let mut order: Vec<_> = contract.loops_of(2).collect();
        let kept = order.len();
        order.extend((0..extents.len()).filter(|&at| contract.loops_of(2).all(|other| other != at)));
        let dims: Vec<_> = order.iter().map(|&at| extents[at]).collect();
        let mut places = vec![0; order.len()];
        order.iter().enumerate().for_each(|(place, &at)| places[at] = place);

        let factors = [0, 1].map(|side| {
            (contract.operands().at(side), contract.loops_of(side).map(|at| places[at]).collect::<Vec<_>>())
        });
        let [lhs, rhs] = factors.map(|(factor, places)| {
            let factor = convert(b, factor, element);
            spread(b, factor, &places, &dims)
        });
        let products = CombiningKind::Mul.combine(b, lhs, rhs, Flags::NONE);
        let mask = spread(b, mask, &places, &dims);
        let products = neutralize(b, kind, mask, products)?;
        let reduced = (kept as i64..dims.len() as i64).collect();
        if kept > 0 || acc_type == element {
            return Some(vec![b.emit(MultiReduction::new(kind, products, acc, reduced))]);
        }
        // An accumulator of rank 0.
        let lane = b.emit(Extract::new(acc, Vec::new(), element));
        let lane = b.emit(MultiReduction::new(kind, products, lane, reduced));
        Some(vec![b.emit(Broadcast::new(lane, acc_type))])
    }
}

/// Converts the lanes of a factor to another type of number. Integers count as signed.
fn convert(b: &mut Builder<'_, '_>, value: Value, to: Type) -> Value {
    let (from, ty) = (element_type(b, value), b.type_of(value).with_element(b.ctx(), to));
    let through = |b: &mut Builder<'_, '_>, step| {
        let value = convert(b, value, step);
        convert(b, value, to)
    };
    let (has_index, widens) = (from == Type::INDEX || to == Type::INDEX, from.bit_width() < to.bit_width());
    match (from.is_float(), to.is_float()) {
        _ if from == to => value,
        (false, false) if has_index => b.emit(arith::IndexCast::new(value, ty)),
        _ if has_index => through(b, Type::I64),
        (false, false) if widens => b.emit(arith::ExtSI::new(value, ty)),
        (false, false) => b.emit(arith::TruncI::new(value, ty)),
        (false, true) => b.emit(arith::SIToFP::new(value, ty)),
        (true, false) => b.emit(arith::FPToSI::new(value, ty)),
        (true, true) if widens => b.emit(arith::ExtF::new(value, ty)),
        // Formats that share a width have at most 16 bits.
        (true, true) if from.bit_width() == to.bit_width() => through(b, Type::F32),
        (true, true) => b.emit(arith::TruncF::new(value, ty)),
    }
}
