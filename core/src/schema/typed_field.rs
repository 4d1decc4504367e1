//! Names for the fields of any op that have one Rust type, as the fields of a directive hold them.

use std::marker::PhantomData;

use super::{AttrValue, Field, FieldKey, FieldType, role};
use crate::ir::{Block, OpRef, Region, Value};
use crate::types::Type;

/// A field that has the role `R` and the Rust type `T`, of whichever op is at hand.
///
/// [`OpRef::get`] reads it. It is accepted wherever a [`Field`] is.
pub struct TypedField<R, T>(Field, PhantomData<fn(R) -> T>);

/// An `#[operand]` of the type `T`.
pub type OperandField<T = Value> = TypedField<role::Operand, T>;
/// A `#[result]` of the type `T`.
pub type ResultField<T = Type> = TypedField<role::Result, T>;
/// An `#[attr]` or a `#[prop]` of the type `T`.
pub type AttrField<T> = TypedField<role::Attribute, T>;
/// An `#[attr(unit)]` or a `#[prop(unit)]`.
pub type UnitField = TypedField<role::Unit, bool>;
/// A `#[region]` of the type `T`.
pub type RegionField<T = Region> = TypedField<role::Region, T>;
/// A `#[successor]` of the type `T`.
pub type SuccessorField<T = Block> = TypedField<role::Successor, T>;

/// The roles whose fields hold attributes.
#[diagnostic::on_unimplemented(
    message = "only an `#[attr]` or a `#[prop]` is set to a value while it is read"
)]
pub trait AttrRole {}

impl AttrRole for role::Attribute {}
impl AttrRole for role::Unit {}

/// What an accessor gives for an attribute of the type `T`.
///
/// That is `T` itself for a `#[derive(Enum)]`, and `&T` for a `#[derive(Attr)]`. [`AttrValue`] lists the others.
pub type ViewOf<'ir, T> = <T as AttrValue>::View<'ir>;

/// What an accessor gives for the `#[derive(Group)]` `G`: the struct that has its name with `Ref` appended.
pub type GroupView<'ir, G> = <G as FieldType<role::Group>>::View<'ir>;

impl<R, T> TypedField<R, T> {
    /// The caller has checked the role and the type.
    pub(crate) fn unchecked(field: Field) -> Self {
        Self(field, PhantomData)
    }
}

impl<R, T> Clone for TypedField<R, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<R, T> Copy for TypedField<R, T> {}

impl<R, T> std::fmt::Debug for TypedField<R, T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

impl<R, T> From<TypedField<R, T>> for Field {
    #[inline]
    fn from(field: TypedField<R, T>) -> Self {
        field.0
    }
}

impl<Owner, R, T> From<FieldKey<Owner, R, T>> for TypedField<R, T> {
    #[inline]
    fn from(key: FieldKey<Owner, R, T>) -> Self {
        Self::unchecked(key.into())
    }
}

impl<'ir> OpRef<'ir> {
    /// What the accessor of a field gives. The field must be one of this kind of op.
    #[inline]
    pub fn get<R, T: FieldType<R>>(self, field: impl Into<TypedField<R, T>>) -> T::View<'ir> {
        T::view(self, self.schema().layout().field(field.into().0).at)
    }
}
