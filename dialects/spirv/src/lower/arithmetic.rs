//! Selects, dot products, and arithmetic on matrices and between vectors and scalars.

use opweave::prelude::*;
use opweave_standard::arith;

use super::{intrinsic, lane, lanes_of, read_call, replace, splat};
use crate::shader::{self, Builtin, BuiltinCall, Construct, Extract, Lanes, MatrixType, Shape};
use crate::spv::Intrinsic;

/// WGSL has the three arguments the other way round.
pub(super) fn builtin_select<const SPLATS: bool>(op: Id<BuiltinCall>, b: &mut Builder<'_, '_>) -> Rewrite {
    let ((), arguments) = read_call(b, op, |builtin| require(builtin == Builtin::Select))?;
    let [if_false, if_true, condition] = arguments[..] else { return None };
    select(b, op.into(), [condition, if_true, if_false], SPLATS)
}

pub(super) fn arith_select<const SPLATS: bool>(op: Id<arith::Select>, b: &mut Builder<'_, '_>) -> Rewrite {
    let view = b.get(op);
    select(b, op.into(), [view.condition(), view.if_true(), view.if_false()], SPLATS)
}

fn select(
    b: &mut Builder<'_, '_>,
    op: Op,
    [condition, if_true, if_false]: [Value; 3],
    splats: bool,
) -> Rewrite {
    let count = Lanes::of(b.ctx(), b.type_of(if_true))?.count;
    let condition = if splats { splat(b, condition, count) } else { condition };
    let chosen = intrinsic(b, Intrinsic::Select, &[condition, if_true, if_false]);
    replace(b, op, chosen)
}

/// `OpDot` is only for floats.
pub(super) fn dot(op: Id<BuiltinCall>, b: &mut Builder<'_, '_>) -> Rewrite {
    let ((), arguments) = read_call(b, op, |builtin| require(builtin == Builtin::Dot))?;
    let lanes = lanes_of(b, arguments[0]);
    if lanes.scalar.is_float() {
        let product = intrinsic(b, Intrinsic::Dot, &arguments);
        return replace(b, op, product);
    }
    let mut sum = None;
    for index in 0..lanes.count {
        let (lhs, rhs) = (lane(b, arguments[0], index), lane(b, arguments[1], index));
        let product = b.emit(arith::MulI::new(lhs, rhs));
        sum = Some(sum.map_or(product, |sum| b.emit(arith::AddI::new(sum, product))));
    }
    replace(b, op, sum)
}

/// Makes the op for two floats or integers, or vectors of those.
type Operator = fn(&mut Builder<'_, '_>, Value, Value, bool) -> Value;

macro_rules! operator {
    ($float:ident, $integer:ident) => {
        |b, lhs, rhs, is_float| match is_float {
            true => b.emit(arith::$float::new(lhs, rhs)),
            false => b.emit(arith::$integer::new(lhs, rhs)),
        }
    };
}

pub(super) fn add(op: Id<shader::Add>, b: &mut Builder<'_, '_>) -> Rewrite {
    elementwise(b, op.into(), operator!(AddF, AddI))
}

pub(super) fn subtract(op: Id<shader::Sub>, b: &mut Builder<'_, '_>) -> Rewrite {
    elementwise(b, op.into(), operator!(SubF, SubI))
}

pub(super) fn multiply(op: Id<shader::Mul>, b: &mut Builder<'_, '_>) -> Rewrite {
    use Shape::*;
    let (lhs, rhs) = (b.get(op).lhs(), b.get(op).rhs());
    let ((left, element), (right, _)) =
        (Shape::of(b.ctx(), b.type_of(lhs))?, Shape::of(b.ctx(), b.type_of(rhs))?);
    let (kind, arguments) = match (left, right) {
        (Matrix { .. }, Matrix { .. }) => (Intrinsic::MatrixTimesMatrix, [lhs, rhs]),
        (Matrix { .. }, Vector(_)) => (Intrinsic::MatrixTimesVector, [lhs, rhs]),
        (Vector(_), Matrix { .. }) => (Intrinsic::VectorTimesMatrix, [lhs, rhs]),
        (Matrix { .. }, Scalar) => (Intrinsic::MatrixTimesScalar, [lhs, rhs]),
        (Scalar, Matrix { .. }) => (Intrinsic::MatrixTimesScalar, [rhs, lhs]),
        (Vector(_), Scalar) if element.is_float() => (Intrinsic::VectorTimesScalar, [lhs, rhs]),
        (Scalar, Vector(_)) if element.is_float() => (Intrinsic::VectorTimesScalar, [rhs, lhs]),
        _ => return elementwise(b, op.into(), operator!(MulF, MulI)),
    };
    let product = intrinsic(b, kind, &arguments);
    replace(b, op, product)
}

fn elementwise(b: &mut Builder<'_, '_>, op: Op, operator: Operator) -> Rewrite {
    let view = b.op(op);
    let (lhs, rhs, ty) = (view.operands().at(0), view.operands().at(1), view.results().types().next()?);
    let result = match Lanes::of(b.ctx(), ty) {
        Some(Lanes { count, scalar }) => {
            let (lhs, rhs) = (splat(b, lhs, count), splat(b, rhs, count));
            operator(b, lhs, rhs, scalar.is_float())
        }
        None => by_columns(b, ty, [lhs, rhs], |b, [lhs, rhs]| operator(b, lhs, rhs, true))?,
    };
    replace(b, op, result)
}

pub(super) fn convert(op: Id<shader::Convert>, b: &mut Builder<'_, '_>) -> Rewrite {
    let (ctx, input, ty) = (b.ctx(), b.get(op).input(), b.type_of(b.get(op).result()));
    let (from, to) = (b.type_of(input).get::<MatrixType>(ctx)?, ty.get::<MatrixType>(ctx)?);
    let converted =
        by_columns(b, ty, [input], |b, [column]| match from.element.bit_width() < to.element.bit_width() {
            true => b.emit(arith::ExtF::new(column, to.column(ctx))),
            false => b.emit(arith::TruncF::new(column, to.column(ctx))),
        })?;
    replace(b, op, converted)
}

/// The matrix of type `ty` in which each column is made from the same column of `inputs`.
fn by_columns<const N: usize>(
    b: &mut Builder<'_, '_>,
    ty: Type,
    inputs: [Value; N],
    make: impl Fn(&mut Builder<'_, '_>, [Value; N]) -> Value,
) -> Option<Value> {
    let columns = (0..ty.get::<MatrixType>(b.ctx())?.columns as i32).map(|index| {
        let columns = inputs.map(|input| b.emit(Extract::new(input, index)));
        make(b, columns)
    });
    let columns = columns.collect();
    Some(b.emit(Construct::new(columns, ty)))
}
