//! Types and attributes of dialects that are not loaded, kept as text.

use bstr::BString;

use crate::entity::{AttrDef, Child, Entity, Replacements};
use crate::types::Type;

/// The text of an unregistered type or attribute.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Opaque {
    /// The dialect: `fir` in `!fir.ref<i32>`.
    pub dialect: String,
    /// The rest, without its `parts`: `ref<i32>`.
    pub body: BString,
    /// What the text named through an alias or a `distinct` number, with its offset in `body`. Those mean
    /// something only in one file, so they are resolved when read.
    pub parts: Vec<(usize, Child)>,
}

impl Opaque {
    pub(crate) fn with_parts(&self, new: &mut Replacements<'_>) -> Self {
        let mut copy = self.clone();
        copy.parts.iter_mut().for_each(|(_, part)| *part = new.child(*part));
        copy
    }

    pub(crate) fn children(&self, visit: &mut dyn FnMut(Child)) {
        self.parts.iter().for_each(|&(_, part)| visit(part));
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
