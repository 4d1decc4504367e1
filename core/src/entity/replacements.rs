//! What a type or an attribute is given to make a copy of itself with other parts.

use std::any::Any;

use foldhash::{HashMap, HashSet};

use super::{AttrDef, Child, TypeDef};
use crate::Context;
use crate::attrs::{Attr, Location, SymbolRef};
use crate::types::Type;

/// The new parts of a type or an attribute that a [`Replacer`](super::Replacer) is rebuilding.
pub struct Replacements<'a> {
    ctx: &'a Context,
    new: &'a HashMap<Child, Child>,
    /// The type that takes the body of the copy, if the original has one.
    renamed: Option<Type>,
    asked: HashSet<Child>,
    fault: Option<String>,
}

impl<'a> Replacements<'a> {
    /// The copy of `old` whose `parts` are what `new` says. If `old` has a body, `new` has its new name already.
    pub(super) fn rebuild(
        ctx: &'a Context,
        new: &'a HashMap<Child, Child>,
        old: Child,
        parts: &[Child],
    ) -> Result<Child, String> {
        let Some(entry) = ctx.interner.entry_of(old) else { return Ok(old) };
        let renamed = new.get(&old).and_then(|renamed| renamed.as_type());
        let mut this = Self { ctx, new, renamed, asked: HashSet::default(), fault: None };
        let copy = entry.value.rebuild(&mut this);
        if parts.iter().any(|part| new[part] != *part && !this.asked.contains(part)) {
            return Err("its `impl Parameter` lacks a `replace_parts` for all that it holds".into());
        }
        this.fault.map_or(copy, Err)
    }

    /// The context of the types and attributes.
    pub fn ctx(&self) -> &'a Context {
        self.ctx
    }

    /// What takes the place of a type or an attribute.
    pub fn child(&mut self, old: Child) -> Child {
        self.asked.insert(old);
        self.new.get(&old).copied().unwrap_or(old)
    }

    /// What takes the place of a type.
    pub fn ty(&mut self, old: Type) -> Type {
        self.child(old.into()).as_type().unwrap_or(old)
    }

    /// What takes the place of an attribute.
    pub fn attr(&mut self, old: Attr) -> Attr {
        self.child(old.into()).as_attr().unwrap_or(old)
    }

    /// What takes the place of a reference to a symbol.
    pub fn symbol(&mut self, old: &SymbolRef) -> SymbolRef {
        let new = self.attr(self.ctx.attr(old.clone())).get::<SymbolRef>(self.ctx);
        self.check(new.map(drop).ok_or_else(|| "only a symbol can take the place of its symbol".into()));
        new.unwrap_or(old).clone()
    }

    pub(crate) fn location(&mut self, old: Location) -> Result<Location, String> {
        let new = Location::from_attr(self.ctx, self.attr(old.to_attr(self.ctx)));
        new.ok_or_else(|| "only a location can take the place of a location in it".into())
    }

    /// Refuses the copy if `verdict` says that it is invalid.
    pub fn check(&mut self, verdict: Result<(), String>) {
        self.fault = self.fault.take().or(verdict.err());
    }

    /// Interns the copy of a type.
    #[doc(hidden)]
    pub fn finish_ty(&mut self, mut copy: impl TypeDef) -> Result<Child, String> {
        self.fault.take().map_or(Ok(()), Err)?;
        let contents: Option<Box<dyn Any>> = copy.body_mut().and_then(|body| body.take());
        match self.renamed.zip(contents) {
            Some((renamed, contents)) => self.ctx.set_body(renamed, contents, true).map(|()| renamed.into()),
            None => Ok(self.ctx.ty(copy).into()),
        }
    }

    /// Interns the copy of an attribute.
    #[doc(hidden)]
    pub fn finish_attr(&mut self, copy: impl AttrDef) -> Result<Child, String> {
        Ok(self.ctx.attr(copy).into())
    }
}
