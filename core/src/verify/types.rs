//! Checks the constraints on fields and the relations between their types, and infers types from those.

use super::checks::Checks;
use super::{VerifyResult, shape, traits};
use crate::diagnostic::{Diagnostic, count};
use crate::ensure;
use crate::ir::{OpRef, Values};
use crate::schema::{Arity, Field, FieldInfo, FieldKind, SideArrays, Traits, TypeList, TypeRule};
use crate::types::Type;

pub(super) fn check(op: OpRef<'_>) -> VerifyResult {
    let checks @ Checks { layout, .. } = Checks::of(op);
    for info in checks.constrained.iter().map(|&field| layout.field(field)) {
        let only = info.position.and_then(|position| op.type_at(position)).zip(info.schema.constraint);
        if !only.is_some_and(|(ty, constraint)| ty != Type::PENDING && constraint.accepts(op.ctx(), ty)) {
            check_constraint(op, info)?;
        }
    }
    for info in checks.ruled.iter().map(|&field| layout.field(field)) {
        if !plainly_follows_rule(op, info) {
            check_rule(op, info)?;
        }
    }
    if op.has(Traits::ELEMENTWISE) { traits::check_elementwise(op) } else { Ok(()) }
}

/// The type that a field copies from a value with a fixed place.
#[inline(always)]
fn type_of_source(op: OpRef<'_>, info: &FieldInfo) -> Option<Type> {
    op.type_at(info.same_type_as?)
}

#[inline(always)]
fn plainly_follows_rule(op: OpRef<'_>, info: &FieldInfo) -> bool {
    info.position.and_then(|position| op.type_at(position)).is_some_and(|ty| match info.schema.rule {
        TypeRule::Free => ty != Type::PENDING,
        _ => Some(ty) == type_of_source(op, info),
    })
}

/// Whether [`check_constraint`] can fail for a field.
pub(super) fn is_constrained(info: &FieldInfo) -> bool {
    let field = info.schema;
    field.constraint.is_some()
        || field.attr_constraint.is_some()
        || matches!(field.kind, FieldKind::Keyed(_))
        || field.min > 0
        || field.max != u32::MAX
}

/// Whether [`check_rule`] can fail for a field.
pub(super) fn is_ruled(info: &FieldInfo) -> bool {
    !matches!(info.schema.rule, TypeRule::Free) || matches!(info.schema.kind, FieldKind::Result(_))
}

fn noun(info: &FieldInfo) -> &'static str {
    match info.schema.kind {
        FieldKind::Result(_) => "result",
        FieldKind::Attr(..) => "attribute",
        _ => "operand",
    }
}

#[inline]
fn check_constraint(op: OpRef<'_>, info: &FieldInfo) -> VerifyResult {
    let (ctx, field, name) = (op.ctx(), info.schema, info.schema.name);
    let values = match field.kind {
        FieldKind::Operand(Arity::One) | FieldKind::Result(_) if field.constraint.is_none() => return Ok(()),
        FieldKind::Operand(arity) => {
            let values = op.operand_group(info.at.operand);
            if arity != Arity::One {
                let (min, max) = (field.min as usize, field.max as usize);
                ensure!(op, values.len() >= min, "needs at least {} for `{name}`", count(min, "value"));
                ensure!(op, values.len() <= max, "takes at most {} for `{name}`", count(max, "value"));
            }
            values
        }
        FieldKind::Result(_) => op.result_group(info.at.result),
        FieldKind::Keyed(shape) if !SideArrays::is_absent(op, info.at, shape) => {
            let verdict = SideArrays::of(op, info.at, shape).check_entries(ctx, field);
            verdict.map_err(|why| op.error(format_args!("field `{name}` {why}")))?;
            op.field_values(info.at)
        }
        FieldKind::Attr(..) => {
            if let Some((constraint, attr)) =
                field.attr_constraint.and_then(|constraint| Some((constraint, op.field_attr(info.at)?)))
            {
                let name = field.text_name.unwrap_or(name);
                ensure!(
                    op,
                    constraint.accepts(ctx, attr),
                    "attribute `{name}` must be {}, not `{}`",
                    constraint.describe(),
                    op.show(attr)
                );
            }
            return Ok(());
        }
        _ => return Ok(()),
    };
    let Some(constraint) = field.constraint else { return Ok(()) };
    // A result that could not be inferred is reported by its rule.
    match values.types().find(|&ty| ty != Type::PENDING && !constraint.accepts(ctx, ty)) {
        Some(ty) => Err(op.error(format_args!(
            "{} `{name}` must be {}, not `{}`",
            noun(info),
            constraint.describe(),
            op.show(ty)
        ))),
        None => Ok(()),
    }
}

/// The types of a field's values, or the type of its attribute.
#[inline]
pub(super) fn types_of(op: OpRef<'_>, field: Field) -> TypeList {
    let mut types = TypeList::new();
    match op.field_attr(field) {
        Some(attr) => attr.type_for_rules(op.ctx()).into_iter().for_each(|ty| types.push(ty)),
        None => op.field_values(field).types().for_each(|ty| types.push(ty)),
    }
    types
}

/// What a field's rule demands: one type for all its values, or one for each. Nothing if its source is absent.
#[inline]
fn demanded(op: OpRef<'_>, info: &FieldInfo) -> Result<Option<(TypeList, bool)>, Diagnostic> {
    let source = info.source.map(|source| (op.schema().layout().field(source), types_of(op, source)));
    Ok(match (info.schema.rule, source) {
        (TypeRule::Infer(infer), _) => Some((TypeList::from_slice(&[infer(op)?]), false)),
        (TypeRule::SameAs(_), Some((source, types))) => {
            let is_list = source.is_list();
            (is_list || !types.is_empty()).then_some((types, is_list))
        }
        (TypeRule::From(name, map), Some((_, types))) => match types.first() {
            Some(&ty) => {
                let unfit = || {
                    op.error(format_args!(
                        "has no type for `{}` when `{name}` is `{}`",
                        info.schema.name,
                        op.show(ty)
                    ))
                };
                Some((map(op.ctx(), ty).ok_or_else(unfit)?, info.is_list()))
            }
            None => None,
        },
        _ => None,
    })
}

#[inline]
fn check_rule(op: OpRef<'_>, info: &FieldInfo) -> VerifyResult {
    let values: Values<'_> = match (info.schema.rule, info.schema.kind) {
        (TypeRule::Free, FieldKind::Result(_)) => {
            let has_type = op.result_group(info.at.result).types().all(|ty| ty != Type::PENDING);
            return if has_type { Ok(()) } else { Err(no_rule(op, info)) };
        }
        (TypeRule::Free, _) => return Ok(()),
        _ => op.field_values(info.at),
    };
    if values.is_empty() && !info.is_list() {
        return Ok(());
    }
    let Some((types, one_each)) = demanded(op, info)? else { return Ok(()) };
    let holds = if one_each {
        values.types().eq(types.iter().copied())
    } else {
        values.types().all(|ty| types[..] == [ty])
    };
    if holds { Ok(()) } else { Err(mismatch(op, info, values, &types, one_each)) }
}

#[cold]
fn mismatch(
    op: OpRef<'_>,
    info: &FieldInfo,
    values: Values<'_>,
    types: &[Type],
    one_each: bool,
) -> Diagnostic {
    let found: Vec<_> = values.types().filter(|&ty| one_each || types != [ty]).collect();
    let shown = |types: &[Type]| match types {
        [first, ..] if !one_each => op.show(first).to_string(),
        _ => op.show(types).to_string(),
    };
    let reason = match info.schema.rule {
        TypeRule::SameAs(source) => format!("as `{source}` is"),
        TypeRule::From(source, _) => format!("to go with `{source}`"),
        _ => "to go with its operands".into(),
    };
    op.error(format_args!(
        "{} `{}` must be `{}` {reason}, not `{}`",
        noun(info),
        info.schema.name,
        shown(types),
        shown(&found)
    ))
}

fn no_rule(op: OpRef<'_>, info: &FieldInfo) -> Diagnostic {
    op.error(format_args!("cannot infer the type of its result `{}`", info.schema.name))
}

/// The type of a result that was given none.
#[inline]
pub(crate) fn infer_result(op: OpRef<'_>, info: &FieldInfo) -> Result<Type, Diagnostic> {
    type_of_source(op, info).map_or_else(|| infer_by_rule(op, info), Ok)
}

#[inline(never)]
fn infer_by_rule(op: OpRef<'_>, info: &FieldInfo) -> Result<Type, Diagnostic> {
    let checks @ Checks { layout, .. } = Checks::of(op);
    if matches!(info.schema.rule, TypeRule::Infer(_)) {
        // The function may trust what a verifier may.
        shape::check(op, checks)?;
        let constrained = checks.constrained.iter().map(|&field| layout.field(field));
        let mut inputs = constrained.filter(|other| !matches!(other.schema.kind, FieldKind::Result(_)));
        inputs.try_for_each(|other| check_constraint(op, other))?;
    }
    let by_rule = demanded(op, info)?.and_then(|(types, _)| types.first().copied());
    by_rule.or_else(|| info.schema.constraint?.only(op.ctx())).ok_or_else(|| no_rule(op, info))
}
