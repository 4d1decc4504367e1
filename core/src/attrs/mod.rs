//! Attributes: the handle, and the builtin kinds.

mod affine;
mod collection;
mod dense;
mod elements;
mod location;
mod opaque;
mod retype;
mod scalar;

use std::any::Any;
use std::fmt;
use std::num::NonZeroU32;

pub use affine::{AffineExpr, AffineMap, AffineOp, AffineSet, StridedLayout};
pub use bstr::{BStr, BString};
pub use collection::{ArrayAttr, DenseArray, DictionaryAttr, DistinctAttr};
pub use dense::DenseElements;
pub(crate) use dense::{bits_of, push_float, push_int};
pub use elements::{DenseResource, DenseStrings, SparseElements};
pub use location::{Location, LocationAttr};
pub use opaque::{Opaque, OpaqueAttr, OpaquePart};
pub use scalar::{FloatAttr, IntegerAttr, Name, StringAttr, SymbolRef, TypeAttr, UnitAttr};

use crate::Context;
use crate::entity::{AttrDef, Entity};
use crate::number::{ApFloat, ApInt};
use crate::types::Type;

/// An attribute: a constant that an operation carries. Handles are equal exactly when the attributes are.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Attr(NonZeroU32);

/// Marks a string without a type, so that finding the name of a symbol takes no look-up.
const IS_NAME: u32 = 1 << 31;

impl Attr {
    /// `unit`
    pub const UNIT: Self = Self::interned(0);
    /// `false`
    pub const FALSE: Self = Self::interned(1);
    /// `true`
    pub const TRUE: Self = Self::interned(2);
    /// `[]`
    pub const EMPTY_ARRAY: Self = Self::interned(3);
    /// `{}`
    pub const EMPTY_DICTIONARY: Self = Self::interned(4);

    /// Gives the constants above their meaning in a new context.
    pub(crate) fn intern_constants(ctx: &Context) {
        let made = [
            ctx.attr(UnitAttr),
            Self::int(ctx, Type::I1, 0),
            Self::int(ctx, Type::I1, 1),
            ctx.attr(ArrayAttr(Vec::new())),
            ctx.attr(DictionaryAttr::default()),
        ];
        debug_assert_eq!(
            made,
            [Self::UNIT, Self::FALSE, Self::TRUE, Self::EMPTY_ARRAY, Self::EMPTY_DICTIONARY]
        );
    }

    pub(crate) const fn interned(index: u32) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index))
    }

    /// The handle of a string without a type.
    #[inline]
    pub(crate) fn of_name(index: u32) -> Self {
        Self(Self::interned(index).0 | IS_NAME)
    }

    #[inline]
    fn is_name(self) -> bool {
        self.0.get() & IS_NAME != 0
    }

    #[inline]
    pub(crate) fn index(self) -> u32 {
        (self.0.get() & !IS_NAME) - 1
    }

    /// How the IR stores an attribute that may be absent.
    #[inline]
    pub(crate) fn to_word(attr: Option<Self>) -> u32 {
        attr.map_or(0, |attr| attr.0.get())
    }

    #[inline]
    pub(crate) fn from_word(word: u32) -> Option<Self> {
        NonZeroU32::new(word).map(Self)
    }

    /// `true` or `false`.
    pub const fn bool(value: bool) -> Self {
        if value { Self::TRUE } else { Self::FALSE }
    }

    /// An integer, wrapped to the width of `ty`.
    ///
    /// # Panics
    /// If `ty` is neither an integer type nor `index`.
    pub fn int(ctx: &Context, ty: Type, value: i64) -> Self {
        let width = ty.storage_width().filter(|_| ty.is_int_or_index()).expect("an integer or index type");
        ctx.attr(IntegerAttr { ty, value: ApInt::new(width, value) })
    }

    /// The float of type `ty` that is nearest to `value`.
    ///
    /// # Panics
    /// If `ty` is no float type.
    pub fn float(ctx: &Context, ty: Type, value: f64) -> Self {
        ctx.attr(FloatAttr(ApFloat::from_f64(ty.float_format().expect("a float type"), value)))
    }

    /// A string.
    pub fn string(ctx: &Context, text: impl AsRef<[u8]>) -> Self {
        Name::new(ctx, text).attr()
    }

    /// An array of any attributes.
    pub fn array(ctx: &Context, items: impl IntoIterator<Item = Attr>) -> Self {
        ctx.attr(ArrayAttr(items.into_iter().collect()))
    }

    /// The contents, if this is a `T`.
    #[inline]
    pub fn get<T: AttrDef>(self, ctx: &Context) -> Option<&T> {
        ctx.interner.get(self.index())
    }

    /// Whether this is a `T`.
    #[inline]
    pub fn is<T: AttrDef>(self, ctx: &Context) -> bool {
        self.get::<T>(ctx).is_some()
    }

    /// The attribute as an [`attr_interface`](crate::attr_interface), as in `attr.cast::<dyn Cost>(ctx)`.
    pub fn cast<I: ?Sized + 'static>(self, ctx: &Context) -> Option<&I> {
        crate::interface::cast_entity(&*ctx.interner.entry(self.index()).value)
    }

    /// The name of a loaded dialect's attribute, such as `arith.fastmath`.
    pub fn name(self, ctx: &Context) -> Option<&'static str> {
        ctx.interner.entry(self.index()).value.name()
    }

    /// The signed value of an integer, if it fits.
    pub fn to_i64(self, ctx: &Context) -> Option<i64> {
        self.get::<IntegerAttr>(ctx)?.value.to_i64()
    }

    /// The type of the value that it stands for, if it stands for one.
    pub fn ty(self, ctx: &Context) -> Option<Type> {
        let entity = &*ctx.interner.entry(self.index()).value;
        let value: &dyn Any = entity;
        None.or_else(|| value.downcast_ref::<IntegerAttr>().map(|attr| attr.ty))
            .or_else(|| value.downcast_ref::<FloatAttr>().map(|attr| attr.ty()))
            .or_else(|| value.downcast_ref::<DenseElements>().map(DenseElements::ty))
            .or_else(|| value.downcast_ref::<DenseStrings>().map(|attr| attr.ty))
            .or_else(|| value.downcast_ref::<DenseResource>().map(|attr| attr.ty))
            .or_else(|| value.downcast_ref::<SparseElements>().map(|attr| attr.ty))
            .or_else(|| value.downcast_ref::<StringAttr>().map(|attr| attr.ty))
            .or_else(|| value.downcast_ref::<OpaqueAttr>().map(|attr| attr.ty))
            .or_else(|| entity.self_type())
    }

    /// The type that a relation between types sees in it: its own, or the one that it holds.
    pub(crate) fn type_for_rules(self, ctx: &Context) -> Option<Type> {
        self.ty(ctx).or_else(|| self.get::<TypeAttr>(ctx).map(|attr| attr.0))
    }

    /// Whether this gives the elements of a shaped type: dense, sparse or as a resource.
    pub fn is_elements(self, ctx: &Context) -> bool {
        self.is::<DenseElements>(ctx)
            || self.is::<DenseStrings>(ctx)
            || self.is::<DenseResource>(ctx)
            || self.is::<SparseElements>(ctx)
    }
}

impl fmt::Debug for Attr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "attr#{}", self.index())
    }
}

/// How deep printing it recurses, apart from its children.
pub(crate) fn own_depth(value: &dyn Entity) -> u32 {
    let value: &dyn Any = value;
    let of_map = value.downcast_ref::<AffineMap>().map(AffineMap::depth);
    let of_set = || value.downcast_ref::<AffineSet>()?.constraints.iter().map(|(expr, _)| expr.depth()).max();
    of_map.or_else(of_set).unwrap_or(1)
}
