//! Named types whose bodies may refer to themselves.
//!
//! Such a type is interned without its body, which is then set once. So its handle exists before its body does.

use std::any::Any;
use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use super::{Entity, TypeDef};
use crate::Context;
use crate::diagnostic::Diagnostic;
use crate::types::Type;

/// The part of a named type that may refer to the type itself. The type's other fields identify it, so all bodies
/// compare equal. A context gives each such type at most one body, for good.
///
/// ```
/// use opweave::entity::Body;
/// use opweave::prelude::*;
///
/// #[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
/// #[ty(name = "list.record", format = "`<` $name (`,` ` ` `(` $fields^ `)`)? `>`")]
/// struct Record {
///     name: String,
///     #[param(body)]
///     fields: Body<Vec<Type>>,
/// }
///
/// let ctx = Context::new(&[]);
/// let node = ctx.ty(Record { name: "node".into(), fields: Body::default() });
/// ctx.define(Record { name: "node".into(), fields: Body::new(vec![Type::I32, node]) })?;
/// assert_eq!(ctx.show(node).to_string(), r#"!list.record<"node", (i32, !list.record<"node">)>"#);
/// # Ok::<(), Diagnostic>(())
/// ```
#[derive(Clone, Debug)]
pub struct Body<T>(Option<OnceLock<T>>);

impl<T> Body<T> {
    /// A body for [`Context::define`].
    pub fn new(contents: T) -> Self {
        Self(Some(contents.into()))
    }

    /// For a type that has no name, and so never gets a body. Its other fields must tell it from all that do.
    pub const fn never() -> Self {
        Self(None)
    }

    /// The contents, unless the type has only been declared so far.
    pub fn get(&self) -> Option<&T> {
        self.0.as_ref()?.get()
    }

    /// The contents of a body that is not interned.
    pub fn get_mut(&mut self) -> Option<&mut T> {
        self.0.as_mut()?.get_mut()
    }
}

/// No contents: a type with this body only declares its name, or refers to the type that has that name.
impl<T> Default for Body<T> {
    fn default() -> Self {
        Self(Some(OnceLock::new()))
    }
}

impl<T> PartialEq for Body<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> Eq for Body<T> {}

impl<T> Hash for Body<T> {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

/// A [`Body`] without its Rust type.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be the body of a type",
    note = "write `Body<{Self}>`"
)]
pub trait AnyBody {
    /// Whether it has contents, or may get some.
    fn is_possible(&self) -> bool;

    /// Whether it has contents.
    fn is_set(&self) -> bool;

    /// Takes the contents out.
    fn take(&mut self) -> Option<Box<dyn Any>>;

    /// Gives it `contents` if it has none, and says whether those are its contents now.
    fn set(&self, contents: Box<dyn Any>) -> bool;
}

impl<T: PartialEq + 'static> AnyBody for Body<T> {
    fn is_possible(&self) -> bool {
        self.0.is_some()
    }

    fn is_set(&self) -> bool {
        self.get().is_some()
    }

    fn take(&mut self) -> Option<Box<dyn Any>> {
        Some(Box::new(self.0.as_mut()?.take()?))
    }

    fn set(&self, contents: Box<dyn Any>) -> bool {
        let (Some(slot), Ok(contents)) = (&self.0, contents.downcast::<T>()) else { return false };
        slot.set(*contents).err().is_none_or(|refused| self.get() == Some(&refused))
    }
}

impl dyn Entity {
    /// The body of a type that has one, or may get one.
    pub(crate) fn named_body(&self) -> Option<&dyn AnyBody> {
        self.body().filter(|body| body.is_possible())
    }
}

impl Context {
    /// The handle of a type, which gets the [`Body`] that `value` has. It is an error if it has another already.
    pub fn define(&self, value: impl TypeDef) -> Result<Type, Diagnostic> {
        self.intern_with_body(value, true).map_err(|why| Diagnostic::at(None, why))
    }

    /// Unless `may_set`, a body is only compared with the one that the type has.
    #[inline]
    pub(crate) fn intern_with_body(&self, mut value: impl TypeDef, may_set: bool) -> Result<Type, String> {
        let contents = value.body_mut().and_then(AnyBody::take);
        let ty = Type::interned(self.interner.intern(value));
        contents.map_or(Ok(()), |contents| self.set_body(ty, contents, may_set)).map(|()| ty)
    }

    pub(super) fn set_body(&self, ty: Type, contents: Box<dyn Any>, may_set: bool) -> Result<(), String> {
        let entry = self.interner.entry_of(ty.into());
        let unfit = || format!("`{}` cannot take this body", self.show(ty));
        let (entry, body) =
            entry.and_then(|entry| Some((entry, entry.value.named_body()?))).ok_or_else(unfit)?;
        let was_set = body.is_set();
        match (may_set || was_set) && body.set(contents) {
            true if was_set => {}
            true => self.interner.record_depth(entry),
            false if body.is_set() => {
                return Err(format!("a type of this name has another body already: `{}`", self.show(ty)));
            }
            false => return Err(unfit()),
        }
        Ok(())
    }
}
