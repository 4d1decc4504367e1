//! Folders and canonical forms of float arithmetic. Without flags, a rule holds for NaNs and both zeros too.

use super::*;
use crate::arith::*;

/// Folds two constants, or else an op whose right operand is `neutral`.
fn binary(
    op: OpRef<'_>,
    compute: impl Fn(ApFloat, ApFloat) -> Option<ApFloat>,
    neutral: f64,
) -> Option<Folded> {
    let is_neutral =
        |&value: &ApFloat| if neutral.is_nan() { value.is_nan() } else { value.is_exactly(neutral) };
    op.fold_elements(|[a, b]| compute(a, b)).or_else(|| left_if(op, is_neutral))
}

fn extreme(op: OpRef<'_>, choose: fn(ApFloat, ApFloat) -> ApFloat, neutral: f64) -> Option<Folded> {
    binary(op, |a, b| Some(choose(a, b)), neutral).or_else(|| either_if_same(op))
}

/// A format without NaN has no result for a division by zero.
fn can_divide_by(divisor: ApFloat) -> bool {
    !divisor.is_zero() || divisor.format().has_nan()
}

folders! {
    AddFRef => |op| binary(*op, |a, b| Some(a + b), -0.0);
    SubFRef => |op| binary(*op, |a, b| Some(a - b), 0.0);
    MulFRef => |op| binary(*op, |a, b| Some(a * b), 1.0).or_else(|| {
        require(op.fastmath().contains(FastMath::Nnan) && op.fastmath().contains(FastMath::Nsz))?;
        right_if(*op, |&factor: &ApFloat| factor.is_zero())
    });
    DivFRef => |op| binary(*op, |a, b| can_divide_by(b).then(|| a / b), 1.0);
    RemFRef => |op| op.fold_elements(|[a, b]: [ApFloat; 2]| can_divide_by(b).then(|| a % b));
    MaximumFRef => |op| extreme(*op, ApFloat::maximum, f64::NEG_INFINITY);
    MinimumFRef => |op| extreme(*op, ApFloat::minimum, f64::INFINITY);
    MaxNumFRef => |op| extreme(*op, ApFloat::max_num, f64::NAN);
    MinNumFRef => |op| extreme(*op, ApFloat::min_num, f64::NAN);
    NegFRef => |op| {
        let has_sign = |value: &ApFloat| value.format() != FloatFormat::F8E8M0FNU;
        input_of::<NegF>(op.ir(), op.operand()).map(Folded::from).or_else(|| op.fold_elements(|[a]| has_sign(&a).then(|| -a)))
    };
}

canonical_forms!(cancel_signs::<MulF>, cancel_signs::<DivF>);

/// `-x * -y` becomes `x * y`.
fn cancel_signs<O: OpDef>(op: Id<O>, b: &mut Builder<'_, '_>) -> Rewrite {
    let [lhs, rhs] = sides(b.op(op));
    let (x, y) = (input_of::<NegF>(b, lhs)?, input_of::<NegF>(b, rhs)?);
    b.set_operand(op, 0, x);
    b.set_operand(op, 1, y);
    Some(Changed)
}
