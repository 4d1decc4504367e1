//! Folders and canonical forms of comparisons and of `select`.

use std::cmp::Ordering;

use super::cast::{Extension, extended_alike};
use super::*;
use crate::arith::*;

fn verdict(op: OpRef<'_>, holds: bool) -> Option<Folded> {
    splat(op.ctx(), result_type(op), holds.into()).map(Folded::from)
}

/// A test of a bit, or of one that was widened, that is true exactly when the bit is.
fn tested_bit(op: CmpIRef<'_>) -> Option<Folded> {
    let bound: ApInt = op.splat_of(op.rhs())?;
    let (bit, extension) = Extension::of(op.ir(), op.lhs()).unwrap_or((op.lhs(), Extension::Unsigned));
    require(op.type_of(bit) == result_type(*op))?;
    let holds_for = |value| op.predicate().holds(&ApInt::new(bound.width(), value), &bound);
    (!holds_for(0) && holds_for(if extension == Extension::Signed { -1 } else { 1 })).then(|| bit.into())
}

fn fold_select(op: SelectRef<'_>) -> Option<Folded> {
    let (ir, condition, if_true, if_false) = (op.ir(), op.condition(), op.if_true(), op.if_false());
    if if_true == if_false || op.is_poison(if_false) || op.is_poison(condition) {
        return Some(if_true.into());
    }
    if op.is_poison(if_true) {
        return Some(if_false.into());
    }
    if let Some(bit) = op.splat_of::<ApInt>(condition) {
        return Some(if bit.is_zero() { if_false } else { if_true }.into());
    }
    if op.type_of(condition) == op.type_of(if_true)
        && is(ir, if_true, ApInt::is_one)
        && is(ir, if_false, ApInt::is_zero)
    {
        return Some(condition.into());
    }
    let Some(test) = op.defined_by::<CmpIRef<'_>>(condition) else { return select_lanes(op) };
    require([[if_true, if_false], [if_false, if_true]].contains(&sides(*test)))?;
    match test.predicate() {
        IntPredicate::Eq => Some(if_false.into()),
        IntPredicate::Ne => Some(if_true.into()),
        _ => None,
    }
}

fn select_lanes(op: SelectRef<'_>) -> Option<Folded> {
    let dense = |value| op.constant_of(value)?.get::<DenseElements>(op.ctx());
    let (bits, choices) =
        (dense(op.condition())?.stored_ints()?, [dense(op.if_true())?, dense(op.if_false())?]);
    let lanes = bits.enumerate().flat_map(|(lane, bit)| {
        let choice = choices[usize::from(bit.is_zero())];
        let size = choice.element_size();
        &choice.bytes()[if choice.is_splat() { 0 } else { lane * size }..][..size]
    });
    Some(
        op.ctx()
            .attr(DenseElements::from_bytes(op.ctx(), result_type(*op), lanes.copied().collect())?)
            .into(),
    )
}

folders! {
    CmpIRef => |op| op
        .fold_elements(|[a, b]: [ApInt; 2]| Some(ApInt::from(op.predicate().holds(&a, &b))))
        .or_else(|| either_if_same(*op).and_then(|_| verdict(*op, op.predicate().accepts(Ordering::Equal))))
        .or_else(|| tested_bit(op));
    CmpFRef => |op| op.fold_elements(|[a, b]: [ApFloat; 2]| Some(ApInt::from(op.predicate().accepts(a.compare(b))))).or_else(|| {
        let has_nan = sides(*op).into_iter().any(|side| is(op.ir(), side, |&value: &ApFloat| value.is_nan()));
        require(has_nan || matches!(op.predicate(), FloatPredicate::True | FloatPredicate::False))?;
        verdict(*op, op.predicate().accepts(None))
    });
    SelectRef => |op| fold_select(op);
}

canonical_forms!(
    constant_to_the_right,
    compare_before_widening,
    invert_comparison,
    select_by_complement,
    select_once,
    select_zero_or_one,
);

fn constant_to_the_right(op: Id<CmpI>, b: &mut Builder<'_, '_>) -> Rewrite {
    let [lhs, rhs] = sides(b.op(op));
    require(b.constant_of(lhs).is_some() && b.constant_of(rhs).is_none())?;
    b.update(op, CmpI::PREDICATE, |predicate| *predicate = predicate.swapped());
    b.set_operand(op, 0, rhs);
    b.set_operand(op, 1, lhs);
    Some(Changed)
}

/// Widening keeps equality.
fn compare_before_widening(op: Id<CmpI>, b: &mut Builder<'_, '_>) -> Rewrite {
    let ([x, y], _) = extended_alike(b.op(op))?;
    require(matches!(b.get(op).predicate(), IntPredicate::Eq | IntPredicate::Ne))?;
    b.set_operand(op, 0, x);
    b.set_operand(op, 1, y);
    Some(Changed)
}

/// `!(x < y)` becomes `x >= y`.
fn invert_comparison(op: Id<XOrI>, b: &mut Builder<'_, '_>) -> Rewrite {
    let test = b.defined_by::<CmpIRef<'_>>(complement_of(b, b.get(op).result())?)?;
    let inverse = CmpI::new(test.predicate().inverse(), test.lhs(), test.rhs());
    b.replace_with(op, inverse);
    Some(Changed)
}

/// `select(!c, x, y)` becomes `select(c, y, x)`.
fn select_by_complement(op: Id<Select>, b: &mut Builder<'_, '_>) -> Rewrite {
    let select = b.get(op);
    let swapped = Select::new(complement_of(b, select.condition())?, select.if_false(), select.if_true());
    b.replace_with(op, swapped);
    Some(Changed)
}

/// `select(c, select(c, x, y), z)` becomes `select(c, x, z)`, and likewise on the other side.
fn select_once(op: Id<Select>, b: &mut Builder<'_, '_>) -> Rewrite {
    let outer = b.get(op);
    let (side, value) = (1..3).find_map(|side| {
        let inner = b.defined_by::<SelectRef<'_>>(outer.operands().at(side))?;
        (inner.condition() == outer.condition()).then(|| (side, inner.operands().at(side)))
    })?;
    b.set_operand(op, side, value);
    Some(Changed)
}

/// A choice between one and zero is the condition or its complement, widened.
fn select_zero_or_one(op: Id<Select>, b: &mut Builder<'_, '_>) -> Rewrite {
    let (select, ty) = (b.get(op), result_type(b.op(op)));
    let (mut bit, [if_true, if_false]): (_, [ApInt; 2]) =
        (select.condition(), [b.splat_of(select.if_true())?, b.splat_of(select.if_false())?]);
    require(ty.is_signless_integer())?;
    if if_true.is_zero() && if_false.is_one() {
        let set = constant(b, Attr::TRUE);
        bit = b.emit(XOrI::new(bit, set));
    } else {
        require(if_true.is_one() && if_false.is_zero())?;
    }
    let value = if ty == Type::I1 { bit } else { b.emit(ExtUI::new(bit, ty)) };
    b.replace_op(op, &[value]);
    Some(Changed)
}
