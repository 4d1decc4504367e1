//! Canonical forms that regroup integer arithmetic.

use opweave::rewrite::map_elements;

use super::*;
use crate::arith::*;

canonical_forms!(
    gather_addends::<AddI>,
    gather_addends::<SubI>,
    gather_factors,
    add_negation,
    subtract_minuend,
    narrow_bitwise::<AndI>,
    narrow_bitwise::<OrI>,
    narrow_bitwise::<XOrI>,
);

/// A sum or difference with one constant. Each part comes with whether it is subtracted.
struct Offset {
    variable: (Value, bool),
    constant: (Attr, bool),
}

impl Offset {
    fn of(op: OpRef<'_>) -> Option<Self> {
        let subtracts = op.is::<SubI>();
        require(subtracts || op.is::<AddI>())?;
        let [lhs, rhs] = sides(op);
        match op.constant_of(rhs) {
            Some(constant) => Some(Self { variable: (lhs, false), constant: (constant, subtracts) }),
            None => Some(Self { variable: (rhs, subtracts), constant: (op.constant_of(lhs)?, false) }),
        }
    }
}

/// `(x + 1) - 3` becomes `x + -2`, and so for every mix of sums and differences.
fn gather_addends<O: OpDef>(op: Id<O>, b: &mut Builder<'_, '_>) -> Rewrite {
    let Offset { variable: (middle, flips), constant: second } = Offset::of(b.op(op))?;
    let Offset { variable: (x, is_negated), constant: first } = Offset::of(b.value(middle).defining_op()?)?;
    let signed = |value: ApInt, is_subtracted| if is_subtracted { -&value } else { value };
    let sum = |[p, q]: [ApInt; 2]| Some(signed(p, first.1 != flips) + signed(q, second.1));
    let total = map_elements(b.ctx(), [first.0, second.0], b.type_of(x), sum)?;
    let total = constant(b, total);
    if is_negated == flips {
        b.replace_with(op, AddI::new(x, total));
    } else {
        b.replace_with(op, SubI::new(total, x));
    }
    Some(Changed)
}

/// `(x * 2) * 3` becomes `x * 6`.
fn gather_factors(op: Id<MulI>, b: &mut Builder<'_, '_>) -> Rewrite {
    let (second, [x, first]) = (b.constant_of(b.get(op).rhs())?, sides_of::<MulI>(b, b.get(op).lhs())?);
    let factors = [b.constant_of(first)?, second];
    let product = map_elements(b.ctx(), factors, b.type_of(x), |[p, q]: [ApInt; 2]| Some(p * q))?;
    let product = constant(b, product);
    b.replace_with(op, MulI::new(x, product));
    Some(Changed)
}

/// `x + y * -1` becomes `x - y`.
fn add_negation(op: Id<AddI>, b: &mut Builder<'_, '_>) -> Rewrite {
    let [lhs, rhs] = sides(b.op(op));
    let negated =
        |value| sides_of::<MulI>(b, value).filter(|&[_, by]| is(b, by, ApInt::is_all_ones)).map(|[y, _]| y);
    let (x, y) = negated(rhs).map(|y| (lhs, y)).or_else(|| Some((rhs, negated(lhs)?)))?;
    b.replace_with(op, SubI::new(x, y));
    Some(Changed)
}

/// `(x - y) - x` becomes `0 - y`.
fn subtract_minuend(op: Id<SubI>, b: &mut Builder<'_, '_>) -> Rewrite {
    let [x, y] = sides_of::<SubI>(b, b.get(op).lhs())?;
    require(x == b.get(op).rhs())?;
    let zero = splat(b.ctx(), b.type_of(x), 0)?;
    let zero = constant(b, zero);
    b.replace_with(op, SubI::new(zero, y));
    Some(Changed)
}

/// A bitwise op on two values that were widened alike is done before widening.
fn narrow_bitwise<O: OpDef>(op: Id<O>, b: &mut Builder<'_, '_>) -> Rewrite {
    let ([x, y], extension) = super::cast::extended_alike(b.op(op))?;
    let (wide, mut narrow) = (result_type(b.op(op)), opweave::ir::OpState::of(b.op(op)));
    (narrow.operands, narrow.result_types) = (vec![x, y], vec![b.type_of(x)]);
    let narrow = b.insert_op(&narrow);
    let narrow = b.op(narrow).results().at(0);
    let widened = extension.emit(b, narrow, wide);
    b.replace_op(op, &[widened]);
    Some(Changed)
}
