//! Folders and canonical forms.
//!
//! The driver has moved a constant operand of a commutative op to the right. A rule may make a result defined that
//! was poison, and never the reverse, so ops that a rule builds have no flags.

use opweave::prelude::*;

use super::Constant;

/// Implements `Fold` for each view, by an expression in the op.
macro_rules! folders {
    ($($view:ident => |$op:ident| $body:expr;)*) => {$(
        #[op_interface]
        impl<'ir> Fold<'ir> for $view<'ir> {
            fn fold(self) -> Option<Folded> {
                let $op = self;
                $body
            }
        }
    )*};
}
pub(crate) use folders;

mod cast;
mod compare;
mod extended;
mod float;
mod integer;
mod regroup;

/// The first two operands.
fn sides(op: OpRef<'_>) -> [Value; 2] {
    [0, 1].map(|index| op.operands().at(index))
}

fn result_type(op: OpRef<'_>) -> Type {
    op.type_of(op.results().at(0))
}

/// The width of an integer, index or float, or of the elements of a shaped type.
fn width(ctx: &Context, ty: Type) -> u32 {
    ty.element(ctx).storage_width().unwrap_or_default()
}

/// The constant of a type of integers with `value` in every element, unless its shape is dynamic.
fn splat(ctx: &Context, ty: Type, value: i64) -> Option<Attr> {
    ApInt::new(width(ctx, ty), value).to_splat(ctx, ty)
}

/// Whether `value` is a constant whose elements are all the same and pass `test`.
fn is<T: Number>(ir: &Ir<'_>, value: Value, test: impl FnOnce(&T) -> bool) -> bool {
    ir.splat_of(value).is_some_and(|number| test(&number))
}

/// The left operand, if the right one is a constant that passes `test`.
fn left_if<T: Number>(op: OpRef<'_>, test: impl FnOnce(&T) -> bool) -> Option<Folded> {
    let [lhs, rhs] = sides(op);
    is(op.ir(), rhs, test).then(|| lhs.into())
}

/// The right operand, if it is a constant that passes `test`.
fn right_if<T: Number>(op: OpRef<'_>, test: impl FnOnce(&T) -> bool) -> Option<Folded> {
    let [_, rhs] = sides(op);
    is(op.ir(), rhs, test).then(|| rhs.into())
}

/// The operand, if both are the same.
fn either_if_same(op: OpRef<'_>) -> Option<Folded> {
    let [lhs, rhs] = sides(op);
    (lhs == rhs).then(|| lhs.into())
}

/// The operands of the `O` that defines `value`.
fn sides_of<O: OpDef>(ir: &Ir<'_>, value: Value) -> Option<[Value; 2]> {
    ir.value(value).defining_op().filter(|op| op.is::<O>()).map(sides)
}

/// The first operand of the `O` that defines `value`.
fn input_of<O: OpDef>(ir: &Ir<'_>, value: Value) -> Option<Value> {
    ir.value(value).defining_op().filter(|op| op.is::<O>())?.operands().first()
}

/// The value whose bits `value` flips.
pub(crate) fn complement_of(ir: &Ir<'_>, value: Value) -> Option<Value> {
    let [lhs, rhs] = sides_of::<super::XOrI>(ir, value)?;
    is(ir, rhs, ApInt::is_all_ones).then_some(lhs)
}

fn constant(b: &mut Builder<'_, '_>, value: Attr) -> Value {
    b.emit(Constant::new(value))
}
