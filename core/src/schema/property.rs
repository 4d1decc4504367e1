//! Properties that are not attributes: `#[prop]`.
//!
//! Such a field is stored as an `#[attr]` of its type is, so all that reads and edits ops serves both. It differs in
//! the attribute that stands for it in generic form and in `prop-dict`, where it is never absent.

use super::{Arity, AttrCodec, Enumeration, FieldKind, FieldSchema, Flags, Layout, enum_to_attr};
use crate::Context;
use crate::attrs::{ArrayAttr, Attr, IntegerAttr};
use crate::ir::OpRef;
use crate::types::Type;

/// How the value of a `#[prop]` is written as an attribute.
#[derive(Clone, Copy)]
pub enum PropertyForm {
    /// As it is stored.
    Stored,
    /// An enum as its number at this type, whichever attribute the enum has.
    Number(Type, fn(&Context, u64) -> Attr),
}

/// The type of a field that says `#[prop(integer = N)]`.
#[diagnostic::on_unimplemented(
    message = "`integer` is for a property that is an enum, which `{Self}` is not",
    note = "remove `integer`, or make the field a `#[derive(Enum)]` or `Flags` of one"
)]
pub trait EnumProperty {
    /// The stored attribute for a number.
    const FROM_NUMBER: fn(&Context, u64) -> Attr;
}

#[diagnostic::do_not_recommend]
impl<E: Enumeration> EnumProperty for E {
    const FROM_NUMBER: fn(&Context, u64) -> Attr = enum_to_attr::<E>;
}

#[diagnostic::do_not_recommend]
impl<E: Enumeration> EnumProperty for Flags<E> {
    const FROM_NUMBER: fn(&Context, u64) -> Attr = E::FROM_NUMBER;
}

#[diagnostic::do_not_recommend]
impl<T: EnumProperty> EnumProperty for Option<T> {
    const FROM_NUMBER: fn(&Context, u64) -> Attr = T::FROM_NUMBER;
}

impl OpRef<'_> {
    /// The attribute that generic form shows for the property in `slot`.
    pub(crate) fn written_property(self, slot: usize) -> Option<Attr> {
        let (field, stored) = (self.schema().layout().field_of_property(slot), self.property(slot));
        field.property.map_or(stored, |form| form.encode(self.ctx(), field, stored))
    }
}

impl Layout {
    #[inline]
    pub(crate) fn field_of_property(&self, slot: usize) -> &'static FieldSchema {
        self.field(self.properties[slot].field).schema
    }

    /// What `slot` stores for the attribute that generic form shows. The error goes after the name of the op.
    #[inline]
    pub(crate) fn stored_property(
        &self,
        ctx: &Context,
        slot: usize,
        written: Attr,
    ) -> Result<Option<Attr>, String> {
        let field = self.field_of_property(slot);
        let Some(form) = field.property else { return Ok(Some(written)) };
        form.decode(ctx, field, written).map_err(|wanted| {
            format!("property `{}` must be {wanted}, not `{}`", self.properties[slot].name, ctx.show(written))
        })
    }
}

impl PropertyForm {
    /// The attribute that stands for what a field stores. Only a required value that is missing has none.
    fn encode(self, ctx: &Context, field: &FieldSchema, stored: Option<Attr>) -> Option<Attr> {
        let value = stored.map(|stored| match (self, number_of(ctx, stored)) {
            (Self::Number(ty, _), Some(number)) => Attr::int(ctx, ty, number as i64),
            _ => stored,
        });
        match field.kind {
            FieldKind::Unit => value.or(Some(Attr::FALSE)),
            FieldKind::Attr(_, Arity::Optional) => Some(Attr::array(ctx, value)),
            _ => value,
        }
    }

    /// What a field stores for `written`, or else what that should have been.
    fn decode(self, ctx: &Context, field: &FieldSchema, written: Attr) -> Result<Option<Attr>, String> {
        let FieldKind::Attr(codec, arity) = field.kind else {
            return match written {
                Attr::UNIT | Attr::TRUE => Ok(Some(Attr::UNIT)),
                Attr::FALSE => Ok(None),
                _ => Err("`unit`, `true` or `false`".into()),
            };
        };
        if arity == Arity::One {
            return self.decode_value(ctx, codec, written).map(Some).ok_or_else(codec.describe);
        }
        let wanted = || format!("`[]`, or {} in brackets", (codec.describe)());
        match written.get::<ArrayAttr>(ctx).map(|array| &array.0[..]) {
            Some([]) => Ok(None),
            Some(&[value]) => self.decode_value(ctx, codec, value).map(Some).ok_or_else(wanted),
            _ => Err(wanted()),
        }
    }

    /// A number is only a number here, so it may be written at any type that has its value.
    fn decode_value(self, ctx: &Context, codec: &AttrCodec, written: Attr) -> Option<Attr> {
        let is_accepted = |attr: &Attr| (codec.accepts)(ctx, *attr);
        if is_accepted(&written) {
            return Some(written);
        }
        let number = &written.get::<IntegerAttr>(ctx)?.value;
        if let Self::Number(_, from_number) = self {
            return Some(from_number(ctx, number.to_u64()?)).filter(is_accepted);
        }
        let value = number.to_i64()?;
        let retyped = [Type::I64, Type::I32, Type::I16, Type::I8].map(|ty| Attr::int(ctx, ty, value));
        retyped.into_iter().filter(|attr| attr.to_i64(ctx) == Some(value)).find(is_accepted)
    }
}

fn number_of(ctx: &Context, stored: Attr) -> Option<u64> {
    match stored.get::<super::CaseAttr>(ctx) {
        Some(case) => Some(case.number),
        None => stored.get::<IntegerAttr>(ctx)?.value.to_u64(),
    }
}
