//! Helpers that only generated code calls. The `const fn`s are the checks that need to know a field's type.

pub use super::declaration::OpDeclaration;
pub use super::enumeration::{case_from_attr, case_samples, describe_enum, enum_to_attr};
pub use super::field::Position;
pub use super::property::{EnumProperty, PropertyForm};
use super::{Arity, AttrValue, Field, FieldKind, FieldSchema, TypeList, TypeRule};
use crate::Context;
use crate::attrs::Attr;
use crate::constraints::{Constraint, Exact};
use crate::entity::TypeDef;
use crate::types::Type;

const fn same(a: &str, b: &str) -> bool {
    let (mut a, mut b) = (a.as_bytes(), b.as_bytes());
    if a.len() != b.len() {
        return false;
    }
    while let ([x, a_rest @ ..], [y, b_rest @ ..]) = (a, b) {
        if *x != *y {
            return false;
        }
        (a, b) = (a_rest, b_rest);
    }
    true
}

const fn find<'a>(mut fields: &'a [FieldSchema], name: &str) -> Option<(u8, &'a FieldSchema)> {
    let mut index = 0;
    while let [field, rest @ ..] = fields {
        match field.kind {
            FieldKind::Group(inner) => match find(inner, name) {
                Some((offset, field)) => return Some((index + offset, field)),
                None => index += Position::after(inner).field,
            },
            _ if same(field.name, name) => return Some((index, field)),
            _ => index += 1,
        }
        fields = rest;
    }
    None
}

/// The field with this name. A separate assertion reports a name that is missing.
pub const fn field_named(fields: &[FieldSchema], name: &str) -> Field {
    Field(if let Some((index, _)) = find(fields, name) { index } else { 0 })
}

/// A field of an embedded group, as an argument of a directive. The macro of the op cannot name its type.
pub struct FieldOfGroup(pub(crate) Field, pub(crate) Option<&'static FieldSchema>);

/// The field with this name. A separate assertion reports a name that is missing.
pub const fn field_of_group(fields: &'static [FieldSchema], name: &str) -> FieldOfGroup {
    match find(fields, name) {
        Some((index, field)) => FieldOfGroup(Field(index), Some(field)),
        None => FieldOfGroup(Field(0), None),
    }
}

/// The field at an index, for an op without groups.
pub const fn field_at(index: u8) -> Field {
    Field(index)
}

/// What a check asks of a field.
#[derive(Clone, Copy)]
pub enum Is {
    /// Any field.
    Declared,
    /// It may hold nothing, or a default that is not printed.
    Optional,
    /// It may print nothing at all.
    MaybeEmpty,
    /// It may print a list with commas.
    List,
    /// Its text begins with an operand.
    Operand,
    /// It is a `Vec<Mixed>`.
    Mixed,
    /// It holds operands or results.
    Typed,
    /// It is keyed, and so prints its own types.
    Keyed,
    /// It is keyed, and an entry may be the keyword alone.
    Keyworded,
    /// Its absence has no text, as that of an optional attribute.
    OnlyInGroup,
    /// It has side arrays.
    Segmented,
    /// It holds regions.
    Region,
    /// It holds exactly one thing.
    Single,
    /// It is a `Vec<Vec<Value>>`.
    Nested,
}

/// Whether the field with this name is so. A missing one is whatever `if_missing` says.
pub const fn field_is(fields: &[FieldSchema], name: &str, what: Is, if_missing: bool) -> bool {
    let Some((_, field)) = find(fields, name) else { return if_missing };
    let arity = match field.kind {
        FieldKind::Operand(arity) | FieldKind::Result(arity) | FieldKind::Attr(_, arity) => arity,
        FieldKind::Region(arity) | FieldKind::Successor(arity) => arity,
        FieldKind::Unit => Arity::Optional,
        FieldKind::Keyed(_) | FieldKind::Group(_) => Arity::Many,
    };
    let (is_single, is_keyed) = (matches!(arity, Arity::One), matches!(field.kind, FieldKind::Keyed(_)));
    let is_mixed = matches!(arity, Arity::Mixed);
    let is_keyworded = matches!(field.kind, FieldKind::Keyed(shape) if shape.has_keywords);
    match what {
        Is::Declared => true,
        Is::Optional => !is_single || field.default.is_some() || matches!(field.kind, FieldKind::Region(_)),
        Is::MaybeEmpty => !is_single && !is_mixed,
        Is::List => matches!(arity, Arity::Many | Arity::Nested) && !is_keyworded,
        Is::Operand => matches!(field.kind, FieldKind::Operand(_)) && !is_mixed,
        Is::Mixed => is_mixed,
        Is::Typed => matches!(field.kind, FieldKind::Operand(_) | FieldKind::Result(_)),
        Is::Keyed => is_keyed,
        Is::Keyworded => is_keyworded,
        Is::OnlyInGroup if field.is_property() => matches!(field.kind, FieldKind::Unit),
        Is::OnlyInGroup => {
            is_keyed || !is_single && matches!(field.kind, FieldKind::Attr(..) | FieldKind::Unit)
        }
        Is::Segmented => is_keyed || is_mixed || matches!(arity, Arity::Nested),
        Is::Region => matches!(field.kind, FieldKind::Region(_)),
        Is::Single => is_single,
        Is::Nested => matches!(arity, Arity::Nested),
    }
}

const fn is_listed(mut names: &[&str], name: &str) -> bool {
    while let [first, rest @ ..] = names {
        if same(first, name) {
            return true;
        }
        names = rest;
    }
    false
}

/// Whether a format that shows these fields and types covers all that a group needs.
pub const fn group_is_covered(kind: FieldKind, shown: &[&str], typed: &[&str]) -> bool {
    let FieldKind::Group(mut fields) = kind else { return true };
    while let [field, rest @ ..] = fields {
        let has_type = is_listed(typed, field.name)
            || field.constraint.is_some()
            || !matches!(field.rule, TypeRule::Free);
        let is_covered = match field.kind {
            FieldKind::Group(_) => group_is_covered(field.kind, shown, typed),
            FieldKind::Operand(_) => is_listed(shown, field.name) && has_type,
            FieldKind::Result(_) => has_type,
            FieldKind::Region(_) | FieldKind::Successor(_) => is_listed(shown, field.name),
            kind => kind.operand_arity().is_none() || is_listed(shown, field.name),
        };
        if !is_covered {
            return false;
        }
        fields = rest;
    }
    true
}

/// Whether a constraint allows only one type, so that a format need not show it.
pub const fn is_exact<C: Exact>(_: &C) -> bool {
    C::IS_EXACT
}

/// The constraint that [`derive(Type)`](macro@crate::Type) declares under the name of a struct with fields.
pub struct IsA<T>(&'static str, std::marker::PhantomData<fn(T)>);

impl<T> IsA<T> {
    /// The constraint for the type with this name.
    pub const fn new(name: &'static str) -> Self {
        Self(name, std::marker::PhantomData)
    }
}

#[diagnostic::do_not_recommend]
impl<T> Exact for IsA<T> {}

#[diagnostic::do_not_recommend]
impl<T: TypeDef> Constraint for IsA<T> {
    #[inline]
    fn accepts(&self, ctx: &Context, ty: Type) -> bool {
        ty.is::<T>(ctx)
    }

    fn describe(&self) -> String {
        format!("a `!{}`", self.0)
    }

    fn name(&self) -> Option<&'static str> {
        Some(self.0)
    }
}

/// The type of a result field that has the constraint `C` and no rule.
pub trait ResultWithoutRule<C> {
    /// Whether neither the builder nor the constraint gives the result a type.
    const LACKS_TYPE: bool = false;
}

impl<C: Exact> ResultWithoutRule<C> for super::Inferred {
    const LACKS_TYPE: bool = !C::IS_EXACT;
}
impl<C> ResultWithoutRule<C> for Type {}
impl<C> ResultWithoutRule<C> for Option<Type> {}
impl<C> ResultWithoutRule<C> for Vec<Type> {}

/// Whether a result of the Rust type `T` with this constraint and no rule could never get a type.
pub const fn lacks_type<T: ResultWithoutRule<C>, C>(_: &C) -> bool {
    T::LACKS_TYPE
}

/// What the function of a `from(field, function)` rule may give.
#[diagnostic::on_unimplemented(
    message = "the function of a `from` rule must give `Option<Type>` or `Option<Vec<Type>>`"
)]
pub trait IntoTypes {
    /// The types as a list.
    fn into_types(self) -> Option<TypeList>;
}

#[diagnostic::do_not_recommend]
impl IntoTypes for Option<Type> {
    #[inline]
    fn into_types(self) -> Option<TypeList> {
        self.map(|ty| TypeList::from_slice(&[ty]))
    }
}

#[diagnostic::do_not_recommend]
impl IntoTypes for Option<Vec<Type>> {
    fn into_types(self) -> Option<TypeList> {
        self.map(TypeList::from_vec)
    }
}

/// The type of a field that may have a default.
#[diagnostic::on_unimplemented(message = "a field of type `{Self}` cannot have a default")]
pub trait Defaultable {
    /// The type of the default.
    type Value: AttrValue;

    /// What the field holds when nothing is given.
    fn initial(default: Self::Value) -> Self;

    /// The attribute for the default.
    fn attr(ctx: &Context, default: Self::Value) -> Attr {
        default.to_attr(ctx)
    }
}

#[diagnostic::do_not_recommend]
impl<T: AttrValue> Defaultable for T {
    type Value = T;

    fn initial(default: T) -> T {
        default
    }
}

#[diagnostic::do_not_recommend]
impl<T: AttrValue> Defaultable for Option<T> {
    type Value = T;

    fn initial(_: T) -> Self {
        None
    }
}

/// The type of a result field that has a rule, and so need not be given.
#[diagnostic::on_unimplemented(
    message = "a result with a rule cannot have the type `{Self}`",
    note = "write `Inferred`, since its type follows from the rule"
)]
pub trait Inferable: Default {
    /// The value that asks for inference.
    fn pending() -> Self {
        Self::default()
    }
}

#[diagnostic::do_not_recommend]
impl Inferable for super::Inferred {}
#[diagnostic::do_not_recommend]
impl Inferable for Option<Type> {}
#[diagnostic::do_not_recommend]
impl Inferable for Vec<Type> {}

/// The type of an attribute field that says `default` without a value.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no default",
    note = "write `default = value`, or implement `Default` for it"
)]
pub trait HasDefault {
    /// The attribute that need not be written, if there is one.
    const ATTR: Option<fn(&Context) -> Attr> = None;

    /// What the field holds when nothing is given.
    fn initial() -> Self;
}

#[diagnostic::do_not_recommend]
impl<T: AttrValue + Default> HasDefault for T {
    const ATTR: Option<fn(&Context) -> Attr> = Some(|ctx| T::default().to_attr(ctx));

    fn initial() -> Self {
        Self::default()
    }
}

#[diagnostic::do_not_recommend]
impl<T> HasDefault for Option<T> {
    fn initial() -> Self {
        None
    }
}

#[diagnostic::do_not_recommend]
impl<K, V> HasDefault for super::Keyed<K, V> {
    fn initial() -> Self {
        Self::default()
    }
}

/// The type of any other field that `new` leaves out.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no default",
    note = "remove `default`, or make the field an `Option` or a `Vec`; for a group, derive `Default`"
)]
pub trait Omissible {
    /// What the field holds when nothing is given.
    fn initial() -> Self;
}

#[diagnostic::do_not_recommend]
impl<T: Default> Omissible for T {
    #[inline]
    fn initial() -> Self {
        Self::default()
    }
}

/// The view of an op that says `verify`. Without that, its rules would never run.
#[diagnostic::on_unimplemented(
    message = "`{Self}` implements `Verify`, but its op does not say so",
    note = "add `verify` to the `#[op(...)]`"
)]
pub trait SaysVerify {}
