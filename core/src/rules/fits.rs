//! What the compiler checks of a rule that the macro cannot see: whether its arguments fit the fields of their ops.

#![allow(missing_docs)]

use super::expansion::{FieldAt, Selector};
use crate::schema::{
    Arity, Enumeration, FieldKey, FieldKind, FieldSchema, Keyed, OpDef, Position, Traits, role,
};

/// What the form of an argument says about its field.
#[derive(Clone, Copy)]
pub enum Form {
    /// One value.
    Value,
    /// `Some(value)`
    OptionalValue,
    /// `None`, or `Some` of what may be an attribute.
    Optional,
    /// `[a, b]`
    List,
}

/// The field that holds the operand group with this number, and otherwise how many groups there are.
const fn operand_field(mut fields: &[FieldSchema], group: u8) -> Result<FieldKind, u8> {
    let mut seen = 0;
    while let [field, rest @ ..] = fields {
        match field.kind {
            FieldKind::Group(inner) => match operand_field(inner, group - seen) {
                Ok(kind) => return Ok(kind),
                Err(count) => seen += count,
            },
            kind if kind.operand_arity().is_none() => {}
            kind if seen == group => return Ok(kind),
            _ => seen += 1,
        }
        fields = rest;
    }
    Err(seen)
}

/// Whether a field can have an argument of this form. Another check reports a position that does not exist.
pub const fn has_form<O: OpDef>(selector: Selector, form: Form) -> bool {
    let kind = match selector {
        Selector::Operand(group) => match operand_field(O::DECLARATION.fields, group) {
            Ok(kind) => kind,
            Err(_) => return true,
        },
        Selector::Field(field) => field.kind,
        Selector::Entry(..) => return true,
    };
    matches!(
        (form, kind),
        (Form::Value, FieldKind::Operand(Arity::One) | FieldKind::Result(Arity::One))
            | (Form::OptionalValue | Form::Optional, FieldKind::Operand(Arity::Optional))
            | (Form::Optional, FieldKind::Attr(_, Arity::Optional))
            | (Form::List, FieldKind::Operand(Arity::Many))
    )
}

/// Whether an op has at least so many operand fields.
pub const fn takes<O: OpDef>(count: u8) -> bool {
    count <= Position::after(O::DECLARATION.fields).operand
}

const fn is_named(at: Position, mut named: &[FieldAt]) -> bool {
    while let [field, rest @ ..] = named {
        if field.at.field <= at.field && at.field < field.at.field + field.size.field {
            return true;
        }
        named = rest;
    }
    false
}

/// Whether no named field is one of the first `count` operands.
pub const fn are_distinct(count: u8, mut named: &[FieldAt]) -> bool {
    while let [field, rest @ ..] = named {
        if field.size.operand > 0 && field.at.operand < count {
            return false;
        }
        named = rest;
    }
    true
}

/// Whether the first `count` operands and the `named` fields are all that a pattern, or else a new op, must have.
pub const fn covers<O: OpDef>(count: u8, named: &[FieldAt], is_new: bool) -> bool {
    covers_from(Position::after(&[]), O::DECLARATION.fields, count, named, is_new)
}

const fn covers_from(
    mut at: Position,
    mut fields: &[FieldSchema],
    count: u8,
    named: &[FieldAt],
    is_new: bool,
) -> bool {
    while let [field, rest @ ..] = fields {
        let is_covered = match field.kind {
            _ if is_named(at, named) => true,
            FieldKind::Group(inner) => covers_from(at, inner, count, named, is_new),
            FieldKind::Operand(Arity::Optional | Arity::Many) | FieldKind::Keyed(_) if is_new => true,
            FieldKind::Attr(_, Arity::One) => !is_new || field.default.is_some(),
            FieldKind::Region(_) | FieldKind::Successor(_) => !is_new,
            kind => kind.operand_arity().is_none() || at.operand < count,
        };
        if !is_covered {
            return false;
        }
        (at, fields) = (at.plus(Position::after(std::slice::from_ref(field))), rest);
    }
    true
}

/// Whether the two operands of an op match either way round.
pub const fn commutes<O: OpDef>() -> bool {
    fields_commute(O::DECLARATION.traits, O::DECLARATION.fields)
}

pub(super) const fn fields_commute(traits: Traits, fields: &[FieldSchema]) -> bool {
    traits.contains(Traits::COMMUTATIVE)
        && matches!(
            (operand_field(fields, 0), operand_field(fields, 1), operand_field(fields, 2)),
            (Ok(FieldKind::Operand(Arity::One)), Ok(FieldKind::Operand(Arity::One)), Err(_))
        )
}

/// The type of an attribute that a pattern can compare with a literal or with the name of a case.
#[diagnostic::on_unimplemented(
    message = "a pattern cannot test an attribute of the type `{Self}`",
    note = "give it a name, as in `flags = f`, and test that in a guard"
)]
pub trait CaseNumber {
    fn case_number(self) -> i64;
}

#[diagnostic::do_not_recommend]
impl<E: Enumeration> CaseNumber for E {
    fn case_number(self) -> i64 {
        self.number() as i64
    }
}

macro_rules! case_numbers {
    ($($ty:ty),*) => {$(
        #[diagnostic::do_not_recommend]
        impl CaseNumber for $ty {
            fn case_number(self) -> i64 {
                self.into()
            }
        }
    )*};
}

case_numbers!(bool, i32, i64);

pub fn case<O, R, T: CaseNumber>(_: FieldKey<O, R, T>, value: T) -> i64 {
    value.case_number()
}

pub fn optional_case<O, R, T: CaseNumber>(_: FieldKey<O, R, Option<T>>, value: T) -> i64 {
    value.case_number()
}

pub fn entry_key<O, K: Enumeration, V>(_: FieldKey<O, role::Operand, Keyed<K, V>>, key: K) -> i64 {
    key.case_number()
}
