//! Attributes that hold one number, string, symbol or type.

use bstr::{BStr, BString, ByteSlice};
use smallvec::SmallVec;

use super::{Attr, retype};
use crate::Context;
use crate::entity::{AttrDef, Child, Entity, Replacements};
use crate::number::{ApFloat, ApInt};
use crate::types::Type;

/// `unit`: says something by being there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct UnitAttr;

impl AttrDef for UnitAttr {}

impl Entity for UnitAttr {}

/// `7 : i32`, `true`
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct IntegerAttr {
    /// An integer type or `index`.
    pub ty: Type,
    /// As wide as the type.
    pub value: ApInt,
}

impl AttrDef for IntegerAttr {}

impl Entity for IntegerAttr {
    fn children(&self, visit: &mut dyn FnMut(Child)) {
        visit(self.ty.into());
    }

    fn rebuild(&self, new: &mut Replacements<'_>) -> Result<Child, String> {
        let ty = new.ty(self.ty);
        retype::number(new.ctx(), new.ctx().attr(self.clone()), ty).map(Child::Attr)
    }
}

/// `1.5 : f32`
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FloatAttr(pub ApFloat);

impl FloatAttr {
    /// The float type.
    pub fn ty(self) -> Type {
        Type::float(self.0.format())
    }
}

impl AttrDef for FloatAttr {}

impl Entity for FloatAttr {
    fn children(&self, visit: &mut dyn FnMut(Child)) {
        visit(self.ty().into());
    }

    fn rebuild(&self, new: &mut Replacements<'_>) -> Result<Child, String> {
        let ty = new.ty(self.ty());
        retype::number(new.ctx(), new.ctx().attr(*self), ty).map(Child::Attr)
    }
}

/// `"text"`, which need not be UTF-8.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct StringAttr {
    /// The bytes.
    pub text: BString,
    /// Usually `none`, which is not printed.
    pub ty: Type,
}

impl AttrDef for StringAttr {}

impl Entity for StringAttr {
    fn children(&self, visit: &mut dyn FnMut(Child)) {
        visit(self.ty.into());
    }

    fn rebuild(&self, new: &mut Replacements<'_>) -> Result<Child, String> {
        let copy = Self { text: self.text.clone(), ty: new.ty(self.ty) };
        new.finish_attr(copy)
    }
}

/// An interned string: the key of a dictionary, or the name of a symbol or a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Name(pub(super) Attr);

impl Name {
    /// Interns `text`.
    pub fn new(ctx: &Context, text: impl AsRef<[u8]>) -> Self {
        Self(ctx.attr(StringAttr { text: text.as_ref().into(), ty: Type::NONE }))
    }

    /// The name that a string attribute holds.
    #[inline]
    pub fn from_attr(ctx: &Context, attr: Attr) -> Option<Self> {
        if attr.is_name() { Some(Self(attr)) } else { Self::of_typed_string(ctx, attr) }
    }

    #[inline(never)]
    fn of_typed_string(ctx: &Context, attr: Attr) -> Option<Self> {
        attr.get::<StringAttr>(ctx).map(|string| Self::new(ctx, &string.text))
    }

    /// The name as a string attribute.
    pub fn attr(self) -> Attr {
        self.0
    }

    /// The bytes.
    #[inline]
    pub fn text(self, ctx: &Context) -> &BStr {
        self.0.get::<StringAttr>(ctx).expect("this name belongs to another context").text.as_bstr()
    }
}

/// `@f` or `@outer::@f`
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SymbolRef {
    /// The first name, which is looked up in the nearest symbol table.
    pub root: Name,
    /// Each is looked up in the symbol that the one before it names.
    pub nested: SmallVec<[Name; 2]>,
}

impl From<Name> for SymbolRef {
    fn from(root: Name) -> Self {
        Self { root, nested: SmallVec::new() }
    }
}

impl AttrDef for SymbolRef {}

impl Entity for SymbolRef {}

/// A type in the place of an attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TypeAttr(pub Type);

impl AttrDef for TypeAttr {}

impl Entity for TypeAttr {
    fn children(&self, visit: &mut dyn FnMut(Child)) {
        visit(self.0.into());
    }

    fn rebuild(&self, new: &mut Replacements<'_>) -> Result<Child, String> {
        let copy = Self(new.ty(self.0));
        new.finish_attr(copy)
    }
}
