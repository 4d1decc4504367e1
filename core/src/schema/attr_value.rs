//! The Rust types that stand for attributes in the struct of an op.

use std::any::TypeId;
use std::marker::PhantomData;

use super::SyntaxRef;
use crate::Context;
use crate::attrs::{
    AffineMap, AffineSet, ArrayAttr, Attr, BStr, DenseArray, DenseElements, DictionaryAttr, FloatAttr,
    IntegerAttr, Name, StringAttr, SymbolRef, TypeAttr, UnitAttr,
};
use crate::number::ApInt;
use crate::types::{FunctionType, MemRefType, Signedness, Type};

/// A Rust value that is stored as an attribute.
///
/// | Rust | Attribute | Accessor gives |
/// |---|---|---|
/// | [`Attr`] | any | `Attr` |
/// | `bool`, `i8` to `i64`, `f32`, `f64` | `true`, `1 : i32`, and so on | the same |
/// | `u8` to `u64` | `1 : ui32`, and so on | the same |
/// | [`Signed<i8>`] to `Signed<i64>`, [`IndexAttr`] | `1 : si32`, `1 : index` | the number |
/// | `String` | `"text"` | `&BStr` |
/// | [`SymbolName`] | `"f"`, written `@f` in a format | [`Name`] |
/// | [`FlatSymbolRef`], [`SymbolRef`] | `@f`, `@m::@f` | [`Name`], `&SymbolRef` |
/// | [`Type`], [`FunctionType`], [`MemRefType`] | a type | `Type`, a reference |
/// | `Vec<i8>` to `Vec<i64>`, `Vec<bool>` | `array<i64: 1, 2>` | `&[i64]` (`true` is -1) |
/// | [`ArrayOf<T>`] | `[a, b]` | [`ArrayView`] |
/// | [`AffineMap`], [`DictionaryAttr`] and other builtin attributes | themselves | a reference |
/// | a `#[derive(Attr)]` | itself | a reference |
/// | a `#[derive(Enum)]`, or [`Flags`](super::Flags) of one | as it declares | the same |
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be stored as an attribute",
    note = "derive `Attr` or `Enum` for it, or implement `AttrValue`"
)]
pub trait AttrValue: Sized + 'static {
    /// What an accessor gives: cheap to make and to copy.
    type View<'c>: Copy;

    /// How a format writes it: in full, unless this is `SyntaxRef::of::<Self>()` and it implements `AttrSyntax`.
    const SYNTAX: SyntaxRef = SyntaxRef::STANDARD;

    /// What the attribute must be, for messages: "a string".
    fn describe() -> String;

    /// The attribute for a value.
    fn to_attr(self, ctx: &Context) -> Attr;

    /// The value of an attribute, if it is of the right kind.
    fn view(ctx: &Context, attr: Attr) -> Option<Self::View<'_>>;

    /// The value that a view shows.
    fn from_view(view: Self::View<'_>) -> Self;

    /// Whether an attribute is valid all through. A container checks its items here, so that `view` is quick.
    fn accepts(ctx: &Context, attr: Attr) -> bool {
        Self::view(ctx, attr).is_some()
    }

    /// The values with which rules are checked, the simplest first. Numbers and lists of them need not say.
    fn samples(_ctx: &Context) -> Vec<Attr> {
        Vec::new()
    }
}

/// An [`AttrValue`] without its Rust type.
pub struct AttrCodec {
    /// What the attribute must be.
    pub describe: fn() -> String,
    pub(crate) accepts: fn(&Context, Attr) -> bool,
    #[cfg(feature = "driver")]
    pub(crate) samples: fn(&Context) -> Vec<Attr>,
    pub(crate) rust_type: TypeId,
    pub(crate) syntax: SyntaxRef,
}

impl AttrCodec {
    pub(crate) const fn of<T: AttrValue>() -> Self {
        Self {
            describe: T::describe,
            accepts: T::accepts,
            #[cfg(feature = "driver")]
            samples: T::samples,
            rust_type: TypeId::of::<T>(),
            syntax: T::SYNTAX,
        }
    }
}

/// An attribute of a type such as `si32`, where `i32` alone stands for the signless type.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Signed<T>(pub T);

/// An attribute of the type `index`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct IndexAttr(pub i64);

/// The name that a symbol defines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SymbolName(pub Name);

/// A reference to a symbol of the nearest table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FlatSymbolRef(pub Name);

impl SymbolName {
    /// Interns `text`.
    pub fn new(ctx: &Context, text: &str) -> Self {
        Self(Name::new(ctx, text))
    }
}

impl FlatSymbolRef {
    /// Interns `text`.
    pub fn new(ctx: &Context, text: &str) -> Self {
        Self(Name::new(ctx, text))
    }
}

macro_rules! attr_values {
    ($($ty:ty as $description:expr => $view:ty {
        to_attr($value:pat, $ctx:pat) $make:block
        view($view_ctx:pat, $attr:pat) $read:block
        from_view($seen:pat) $own:block
    })*) => {$(
        impl AttrValue for $ty {
            type View<'c> = $view;

            fn describe() -> String {
                $description.into()
            }

            #[inline]
            fn to_attr(self, $ctx: &Context) -> Attr {
                let $value = self;
                $make
            }

            #[inline]
            fn view($view_ctx: &Context, $attr: Attr) -> Option<Self::View<'_>> $read

            fn from_view($seen: Self::View<'_>) -> Self $own
        }
    )*};
}

macro_rules! integers {
    ($($int:ident as $signedness:ident $name:literal, $number:ident;)*) => {$(
        attr_values! {
            $int as $name => $int {
                to_attr(value, ctx) { Attr::int(ctx, Type::integer($int::BITS, Signedness::$signedness), value as i64) }
                view(ctx, attr) {
                    let ty = const { Type::integer($int::BITS, Signedness::$signedness) };
                    integer_of(ctx, attr, ty)?.$number()?.try_into().ok()
                }
                from_view(value) { value }
            }
        }
    )*};
}

macro_rules! signed_integers {
    ($($int:ident)*) => {$(
        attr_values! {
            Signed<$int> as concat!("an `s", stringify!($int), "`") => $int {
                to_attr(value, ctx) { Attr::int(ctx, Type::integer($int::BITS, Signedness::Signed), value.0.into()) }
                view(ctx, attr) {
                    integer_of(ctx, attr, Type::integer($int::BITS, Signedness::Signed))?.to_i64()?.try_into().ok()
                }
                from_view(value) { Self(value) }
            }
        }
    )*};
}

#[inline]
fn integer_of(ctx: &Context, attr: Attr, ty: Type) -> Option<&ApInt> {
    attr.get::<IntegerAttr>(ctx).filter(|int| int.ty == ty).map(|int| &int.value)
}

macro_rules! floats {
    ($($float:ident as $float_type:ident;)*) => {$(
        attr_values! {
            $float as concat!("an `", stringify!($float), "`") => $float {
                to_attr(value, ctx) { Attr::float(ctx, Type::$float_type, value.into()) }
                view(ctx, attr) {
                    Some(attr.get::<FloatAttr>(ctx).filter(|float| float.ty() == Type::$float_type)?.0.to_f64() as $float)
                }
                from_view(value) { value }
            }
        }
    )*};
}

macro_rules! dense_arrays {
    ($($item:ty as $element:ident, $description:literal, $own:expr;)*) => {$(
        attr_values! {
            Vec<$item> as $description => &'c [i64] {
                to_attr(items, ctx) { ctx.attr(DenseArray::new(Type::$element, items.into_iter().map(i64::from))) }
                view(ctx, attr) { attr.get::<DenseArray>(ctx)?.ints(Type::$element) }
                from_view(items) { items.iter().map($own).collect() }
            }
        }
    )*};
}

macro_rules! by_reference {
    ($($ty:ident as $description:literal)*; $($type_ty:ident as $type_description:literal)*) => {
        attr_values! {
            $($ty as $description => &'c $ty {
                to_attr(value, ctx) { ctx.attr(value) }
                view(ctx, attr) { attr.get(ctx) }
                from_view(value) { value.clone() }
            })*
            $($type_ty as $type_description => &'c $type_ty {
                to_attr(value, ctx) { ctx.attr(TypeAttr(ctx.ty(value))) }
                view(ctx, attr) { attr.get::<TypeAttr>(ctx)?.0.get(ctx) }
                from_view(value) { value.clone() }
            })*
        }
    };
}

integers! {
    i8 as Signless "an `i8`", to_i64;
    i16 as Signless "an `i16`", to_i64;
    i32 as Signless "an `i32`", to_i64;
    i64 as Signless "an `i64`", to_i64;
    u8 as Unsigned "a `ui8`", to_u64;
    u16 as Unsigned "a `ui16`", to_u64;
    u32 as Unsigned "a `ui32`", to_u64;
    u64 as Unsigned "a `ui64`", to_u64;
}

signed_integers!(i8 i16 i32 i64);

floats! {
    f32 as F32;
    f64 as F64;
}

dense_arrays! {
    i64 as I64, "an `array<i64>`", |&item| item;
    i32 as I32, "an `array<i32>`", |&item| item as i32;
    i16 as I16, "an `array<i16>`", |&item| item as i16;
    i8 as I8, "an `array<i8>`", |&item| item as i8;
    bool as I1, "an `array<i1>`", |&item| item != 0;
}

by_reference! {
    AffineMap as "an affine map"
    AffineSet as "an affine set"
    DenseElements as "a dense constant"
    DictionaryAttr as "a dictionary"
    IntegerAttr as "an integer"
    UnitAttr as "`unit`"
    SymbolRef as "a reference to a symbol";
    FunctionType as "a function type"
    MemRefType as "a memref type"
}

attr_values! {
    Attr as "an attribute" => Attr {
        to_attr(attr, _) { attr }
        view(_, attr) { Some(attr) }
        from_view(attr) { attr }
    }
    bool as "`true` or `false`" => bool {
        to_attr(value, _) { Attr::bool(value) }
        view(_, attr) { (attr == Attr::TRUE || attr == Attr::FALSE).then_some(attr == Attr::TRUE) }
        from_view(value) { value }
    }
    IndexAttr as "an `index`" => i64 {
        to_attr(value, ctx) { Attr::int(ctx, Type::INDEX, value.0) }
        view(ctx, attr) { integer_of(ctx, attr, Type::INDEX)?.to_i64() }
        from_view(value) { Self(value) }
    }
    Type as "a type" => Type {
        to_attr(ty, ctx) { ctx.attr(TypeAttr(ty)) }
        view(ctx, attr) { attr.get::<TypeAttr>(ctx).map(|attr| attr.0) }
        from_view(ty) { ty }
    }
    String as "a string" => &'c BStr {
        to_attr(text, ctx) { Attr::string(ctx, text) }
        view(ctx, attr) { attr.get::<StringAttr>(ctx).map(|string| string.text.as_ref()) }
        from_view(text) { text.to_string() }
    }
    SymbolName as "a string" => Name {
        to_attr(name, _) { name.0.attr() }
        view(ctx, attr) { Name::from_attr(ctx, attr) }
        from_view(name) { Self(name) }
    }
    FlatSymbolRef as "a reference such as `@name`" => Name {
        to_attr(name, ctx) { ctx.attr(SymbolRef::from(name.0)) }
        view(ctx, attr) { attr.get::<SymbolRef>(ctx).filter(|path| path.nested.is_empty()).map(|path| path.root) }
        from_view(name) { Self(name) }
    }
}

/// An array attribute whose items are all `T`: `[a, b]`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ArrayOf<T>(pub Vec<T>);

impl<T> Default for ArrayOf<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> FromIterator<T> for ArrayOf<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self(items.into_iter().collect())
    }
}

/// The view of an [`ArrayOf`].
pub struct ArrayView<'c, T> {
    ctx: &'c Context,
    items: &'c [Attr],
    item: PhantomData<fn() -> T>,
}

impl<T> Clone for ArrayView<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for ArrayView<'_, T> {}

impl<'c, T: AttrValue> ArrayView<'c, T> {
    /// The items as attributes.
    pub fn attrs(self) -> &'c [Attr] {
        self.items
    }

    /// The number of items.
    pub fn len(self) -> usize {
        self.items.len()
    }

    /// Whether there is no item.
    pub fn is_empty(self) -> bool {
        self.items.is_empty()
    }

    /// The item at `index`, if there is one.
    pub fn get(self, index: usize) -> Option<T::View<'c>> {
        T::view(self.ctx, *self.items.get(index)?)
    }

    /// The items, in order.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = T::View<'c>> + Clone {
        self.items.iter().filter_map(move |&item| T::view(self.ctx, item))
    }
}

impl<T: AttrValue> AttrValue for ArrayOf<T> {
    type View<'c> = ArrayView<'c, T>;

    fn describe() -> String {
        format!("a list in which each item is {}", T::describe())
    }

    fn to_attr(self, ctx: &Context) -> Attr {
        Attr::array(ctx, self.0.into_iter().map(|item| item.to_attr(ctx)))
    }

    fn view(ctx: &Context, attr: Attr) -> Option<ArrayView<'_, T>> {
        attr.get::<ArrayAttr>(ctx).map(|array| ArrayView { ctx, items: &array.0, item: PhantomData })
    }

    fn from_view(view: ArrayView<'_, T>) -> Self {
        view.iter().map(T::from_view).collect()
    }

    fn accepts(ctx: &Context, attr: Attr) -> bool {
        attr.get::<ArrayAttr>(ctx).is_some_and(|array| array.0.iter().all(|&item| T::accepts(ctx, item)))
    }
}
