//! Checks that relate the types of some fields, for `#[op(checks(same_shape(lhs, rhs, result)))]`.
//!
//! A field may be an operand, a result or an attribute with a type. Unlike `same_as`, these infer nothing. Those on
//! shapes and elements pass over a dialect's types, which may have a shape that only their dialect knows.

use super::VerifyResult;
use super::types::types_of;
use crate::ensure;
use crate::ir::OpRef;
use crate::schema::{Field, FieldKind};
use crate::types::{Dim, TensorType, Type};

/// All have one type.
pub fn same_type(op: OpRef<'_>, fields: &[Field]) -> VerifyResult {
    agree(op, fields, "type", |_| true, |a, b| a == b)
}

/// All have one type, but that a tensor may know less of its shape than another.
pub fn compatible_type(op: OpRef<'_>, fields: &[Field]) -> VerifyResult {
    let ctx = op.ctx();
    let contents = |ty: Type| ty.get::<TensorType>(ctx).map(|tensor| (tensor.element, tensor.encoding));
    agree(
        op,
        fields,
        "type",
        |_| true,
        |a, b| a == b || contents(a).is_some() && contents(a) == contents(b),
    )?;
    same_shape(op, fields)
}

/// All are scalars, or all have shapes that could be the same when the program runs.
pub fn same_shape(op: OpRef<'_>, fields: &[Field]) -> VerifyResult {
    let ctx = op.ctx();
    agree(op, fields, "shape", |ty| !ty.is_from_dialect(ctx), |a, b| a.is_shaped(ctx) == b.is_shaped(ctx))?;
    agree(op, fields, "shape", |ty| ty.dims(ctx).is_some(), |a, b| a.has_compatible_shape(ctx, b))
}

/// All have one element type. That of a scalar is itself.
pub fn same_element_type(op: OpRef<'_>, fields: &[Field]) -> VerifyResult {
    let ctx = op.ctx();
    agree(op, fields, "element type", |ty| !ty.is_from_dialect(ctx), |a, b| a.element(ctx) == b.element(ctx))
}

/// All whose rank is known have one rank.
pub fn same_rank(op: OpRef<'_>, fields: &[Field]) -> VerifyResult {
    let rank = |ty: Type| ty.dims(op.ctx()).map(<[_]>::len);
    agree(op, fields, "rank", |ty| rank(ty).is_some(), |a, b| rank(a) == rank(b))
}

/// All whose shape is static have one number of elements.
pub fn same_element_count(op: OpRef<'_>, fields: &[Field]) -> VerifyResult {
    let count = |ty: Type| ty.dims(op.ctx()).and_then(Dim::product);
    agree(op, fields, "number of elements", |ty| count(ty).is_some(), |a, b| count(a) == count(b))
}

/// The shapes of the operands broadcast to one, as in NumPy, and those of the results end in that.
pub fn broadcastable(op: OpRef<'_>, fields: &[Field]) -> VerifyResult {
    let is_result = |field| matches!(op.schema().layout().field(field).schema.kind, FieldKind::Result(_));
    let ranked = |results| {
        let types = typed(op, fields).filter(move |&(field, _)| is_result(field) == results);
        types.filter_map(|(field, ty)| Some((name(op, field), ty.dims(op.ctx())?)))
    };
    // From the last dimension to the first.
    let mut common: Vec<Dim> = Vec::new();
    for (name, dims) in ranked(false) {
        common.resize(common.len().max(dims.len()), Dim::Fixed(1));
        for (known, &dim) in common.iter_mut().zip(dims.iter().rev()) {
            match (*known, dim) {
                (_, Dim::Fixed(1)) => {}
                (Dim::Fixed(1) | Dim::Dynamic, _) => *known = dim,
                _ => ensure!(
                    op,
                    known.is_compatible(dim),
                    "cannot broadcast `{name}` with the operands before it"
                ),
            }
        }
    }
    for (name, dims) in ranked(true) {
        let fits = dims.len() >= common.len()
            && common.iter().zip(dims.iter().rev()).all(|(a, &b)| a.is_compatible(b));
        ensure!(op, fits, "needs `{name}` to have the shape that its operands broadcast to");
    }
    Ok(())
}

fn name(op: OpRef<'_>, field: Field) -> &'static str {
    op.schema().layout().field(field).schema.name
}

/// A result that could not be inferred is reported by its rule.
fn typed(op: OpRef<'_>, fields: &[Field]) -> impl Iterator<Item = (Field, Type)> {
    let types =
        fields.iter().flat_map(move |&field| types_of(op, field).into_iter().map(move |ty| (field, ty)));
    types.filter(|&(_, ty)| ty != Type::PENDING)
}

/// Compares each type that `counts` with the first that does.
fn agree(
    op: OpRef<'_>,
    fields: &[Field],
    aspect: &str,
    counts: impl Fn(Type) -> bool,
    agrees: impl Fn(Type, Type) -> bool,
) -> VerifyResult {
    let mut types = typed(op, fields).filter(|&(_, ty)| counts(ty));
    let Some((first, first_type)) = types.next() else { return Ok(()) };
    let Some((other, other_type)) = types.find(|&(_, ty)| !agrees(first_type, ty)) else { return Ok(()) };
    let subjects = match (name(op, first), name(op, other)) {
        (list, _) if first == other => format!("all of `{list}`"),
        (a, b) => format!("`{a}` and `{b}`"),
    };
    let (a, b) = (op.show(first_type), op.show(other_type));
    Err(op.error(format_args!("needs {subjects} to have one {aspect}, unlike `{a}` and `{b}`")))
}
