//! Folders and canonical forms of the ops with a second result for what overflows.

use opweave::rewrite::map_elements;

use super::*;
use crate::arith::*;

/// Computes one of the results.
type Part<'a> = &'a dyn Fn(&ApInt, &ApInt) -> ApInt;

/// Folds both results of an op on constants.
fn both(op: OpRef<'_>, low: Part<'_>, high: Part<'_>) -> Option<Folded> {
    let [lhs, rhs] = sides(op);
    let inputs = [op.constant_of(lhs)?, op.constant_of(rhs)?];
    let folded = |(ty, part): (Type, Part<'_>)| {
        map_elements(op.ctx(), inputs, ty, |[a, b]: [ApInt; 2]| Some(part(&a, &b)))
    };
    op.results().types().zip([low, high]).map(folded).collect()
}

/// The left operand and a second result of zero, if the right operand passes `test`.
fn left_and_zero_if(op: OpRef<'_>, test: fn(&ApInt) -> bool) -> Option<Folded> {
    let low = left_if(op, test)?;
    Some(Folded::Each(vec![low, splat(op.ctx(), op.type_of(op.results().at(1)), 0)?.into()]))
}

fn fold_product(op: OpRef<'_>, widen: fn(&ApInt, u32) -> ApInt) -> Option<Folded> {
    let high = |a: &ApInt, b: &ApInt| {
        let product = widen(a, 2 * a.width()) * widen(b, 2 * a.width());
        ApInt::from_big(a.width(), product.to_signed() >> a.width())
    };
    both(op, &|a, b| a * b, &high)
        .or_else(|| right_if(op, ApInt::is_zero).map(|zero| Folded::Each(vec![zero; 2])))
}

folders! {
    AddUIExtendedRef => |op| {
        both(*op, &|a, b| a + b, &|a, b| (a + b).cmp_unsigned(a).is_lt().into()).or_else(|| left_and_zero_if(*op, ApInt::is_zero))
    };
    MulSIExtendedRef => |op| fold_product(*op, ApInt::resize_signed);
    MulUIExtendedRef => |op| fold_product(*op, ApInt::resize_unsigned).or_else(|| left_and_zero_if(*op, ApInt::is_one));
}

canonical_forms!(plain_sum, plain_product::<MulSIExtended>, plain_product::<MulUIExtended>);

/// Replaces an op whose second result is unused by one that has only the first.
fn drop_high_part<N: OpDef>(op: Op, b: &mut Builder<'_, '_>, new: fn(Value, Value) -> N) -> Rewrite {
    require(b.value(b.op(op).results().at(1)).is_unused())?;
    let [lhs, rhs] = sides(b.op(op));
    let low = b.emit(new(lhs, rhs));
    b.replace_op(op, &[low, low]);
    Some(Changed)
}

fn plain_sum(op: Id<AddUIExtended>, b: &mut Builder<'_, '_>) -> Rewrite {
    drop_high_part(op.into(), b, AddI::new)
}

fn plain_product<O: OpDef>(op: Id<O>, b: &mut Builder<'_, '_>) -> Rewrite {
    drop_high_part(op.into(), b, MulI::new)
}
