//! What types and attributes have in common: they are immutable values, interned in a [`Context`].
//!
//! [`derive(Type)`](macro@crate::Type) and [`derive(Attr)`](macro@crate::Attr) implement these traits.
//! [`Child::walk`] finds the parts of any type or attribute, and a [`Replacer`] replaces them.

pub(crate) mod body;
mod replace;
mod replacements;
mod show;
pub(crate) mod sigil;
mod table;
mod walk;

use std::any::Any;
use std::fmt::Debug;
use std::hash::Hash;

use body::AnyBody;
pub use body::Body;
pub use replace::Replacer;
pub use replacements::Replacements;
pub use show::{Show, Shown};
pub(crate) use sigil::Sigil;
pub(crate) use table::EntityTable;

use crate::Context;
use crate::attrs::{Attr, Opaque, SymbolRef};
use crate::schema::SyntaxRef;
use crate::types::Type;

/// A type or an attribute, as a part of another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Child {
    /// A type.
    Type(Type),
    /// An attribute.
    Attr(Attr),
}

impl From<Type> for Child {
    fn from(ty: Type) -> Self {
        Self::Type(ty)
    }
}

impl From<Attr> for Child {
    fn from(attr: Attr) -> Self {
        Self::Attr(attr)
    }
}

/// The contents of a type or an attribute.
pub trait Entity: Any + Debug + Send + Sync {
    /// The name with its dialect, such as `toy.tile`. Builtin entities have none.
    fn name(&self) -> Option<&'static str> {
        None
    }

    /// How a dialect's type or attribute is written.
    #[doc(hidden)]
    fn syntax(&self) -> SyntaxRef {
        SyntaxRef::STANDARD
    }

    /// Visits the types and attributes that this one holds, in the order in which they are printed.
    fn children(&self, _visit: &mut dyn FnMut(Child)) {}

    /// Visits the references to symbols that it holds itself, and not through a child.
    fn symbols(&self, _visit: &mut dyn FnMut(&SymbolRef)) {}

    /// Interns a copy with other parts, or says why that would be invalid.
    #[doc(hidden)]
    fn rebuild(&self, _new: &mut Replacements<'_>) -> Result<Child, String> {
        Err("it has no parts".into())
    }

    /// Whether its text cannot be read without its name.
    #[doc(hidden)]
    fn needs_name(&self) -> bool {
        false
    }

    /// The type that follows the text of a dialect's attribute, if it has a field for that.
    #[doc(hidden)]
    fn self_type(&self) -> Option<Type> {
        None
    }

    /// Interns a copy with another such type, or says why that would be invalid.
    #[doc(hidden)]
    fn with_self_type(&self, _ctx: &Context, _ty: Type) -> Result<Attr, String> {
        Err("it has no type".into())
    }

    /// The body of a type that may refer to itself.
    #[doc(hidden)]
    fn body(&self) -> Option<&dyn AnyBody> {
        None
    }

    #[doc(hidden)]
    fn body_mut(&mut self) -> Option<&mut dyn AnyBody> {
        None
    }

    /// A copy of a type that may refer to itself, with an empty body.
    #[doc(hidden)]
    fn declaration(&self) -> Option<Box<dyn Entity>> {
        None
    }
}

/// A Rust type whose values are IR types.
#[diagnostic::on_unimplemented(message = "`{Self}` is not an IR type", note = "add `#[derive(Type)]` to it")]
pub trait TypeDef: Entity + Hash + Eq {}

/// A Rust type whose values are attributes.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an attribute",
    note = "add `#[derive(Attr)]` to it"
)]
pub trait AttrDef: Entity + Hash + Eq + Sized {
    /// The one form that all equivalent values share.
    fn normalized(self, _ctx: &Context) -> Self {
        self
    }
}

impl Child {
    /// The type, if it is one.
    pub fn as_type(self) -> Option<Type> {
        if let Self::Type(ty) = self { Some(ty) } else { None }
    }

    /// The attribute, if it is one.
    pub fn as_attr(self) -> Option<Attr> {
        if let Self::Attr(attr) = self { Some(attr) } else { None }
    }

    /// Whether it is a dialect's type or attribute with this name, registered or not.
    pub fn is_named(self, ctx: &Context, name: &str) -> bool {
        let Some(entry) = ctx.interner.entry_of(self) else { return false };
        match Opaque::of(&*entry.value) {
            Some(opaque) => name.split_once('.').is_some_and(|(dialect, mnemonic)| {
                dialect == opaque.dialect && mnemonic.as_bytes() == opaque.mnemonic()
            }),
            None => entry.value.name() == Some(name),
        }
    }

    /// Its place in the interner. A scalar type has none.
    #[inline]
    pub(crate) fn index(self) -> Option<u32> {
        match self {
            Self::Type(ty) => ty.index(),
            Self::Attr(attr) => Some(attr.index()),
        }
    }
}
