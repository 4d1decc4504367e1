//! Types and attributes of dialects that are not loaded, kept as text.

use std::any::Any;
use std::sync::Arc;

use bstr::BString;

use crate::entity::{AttrDef, Child, Entity, Replacements};
use crate::types::{OpaqueType, Type};

/// The text of an unregistered type or attribute.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Opaque {
    /// The dialect: `fir` in `!fir.ref<i32>`.
    pub dialect: String,
    /// The rest, without its `parts`: `ref<i32>`.
    pub body: BString,
    /// What the text named through an alias or a `distinct` number, in order. Those mean something only in one
    /// file, so they are resolved when read.
    pub parts: Vec<OpaquePart>,
}

/// A type or an attribute inside the text of an unregistered one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct OpaquePart {
    /// Where it stands in the body.
    pub offset: usize,
    /// The type or attribute.
    pub value: Child,
    /// The name, without its sigil, of the alias under which it was read and is printed.
    pub alias: Option<Arc<str>>,
}

impl Opaque {
    /// The text of a type or an attribute, if it is unregistered.
    pub(crate) fn of(value: &dyn Any) -> Option<&Self> {
        let of_attr = value.downcast_ref::<OpaqueAttr>().map(|attr| &attr.opaque);
        of_attr.or_else(|| value.downcast_ref::<OpaqueType>().map(|ty| &ty.0))
    }

    /// The name that its body begins with: `ref` in `!fir.ref<i32>`.
    pub(crate) fn mnemonic(&self) -> &[u8] {
        let is_name = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_.$".contains(byte);
        &self.body[..self.body.iter().take_while(is_name).count()]
    }

    pub(crate) fn with_parts(&self, new: &mut Replacements<'_>) -> Self {
        let mut copy = self.clone();
        copy.parts.iter_mut().for_each(|part| part.value = new.child(part.value));
        copy
    }

    pub(crate) fn children(&self, visit: &mut dyn FnMut(Child)) {
        self.parts.iter().for_each(|part| visit(part.value));
    }
}

/// An attribute of a dialect that is not loaded.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct OpaqueAttr {
    /// Its text.
    pub opaque: Opaque,
    /// The type after it, or `none`.
    pub ty: Type,
}

impl AttrDef for OpaqueAttr {}

impl Entity for OpaqueAttr {
    fn children(&self, visit: &mut dyn FnMut(Child)) {
        self.opaque.children(visit);
        visit(self.ty.into());
    }

    fn rebuild(&self, new: &mut Replacements<'_>) -> Result<Child, String> {
        let ty = if self.ty == Type::NONE { self.ty } else { new.ty(self.ty) };
        let copy = Self { opaque: self.opaque.with_parts(new), ty };
        new.finish_attr(copy)
    }
}
