//! Finds the parts of any type or attribute.

use foldhash::HashSet;

use super::Child;
use crate::Context;
use crate::attrs::LocationAttr;
use crate::types::Type;

impl Child {
    /// The types and attributes that this one holds directly. Its symbols and locations count as attributes.
    pub fn parts(self, ctx: &Context) -> Vec<Child> {
        let Some(entry) = ctx.interner.entry_of(self) else { return Vec::new() };
        let mut parts = Vec::new();
        if let Some(location) = self.as_attr().and_then(|attr| attr.get::<LocationAttr>(ctx)) {
            parts.extend(location.parts().into_iter().map(|part| Child::Attr(part.to_attr(ctx))));
            parts.extend(location.metadata().map(Child::Attr));
            return parts;
        }
        // An attribute without a type holds `none` in its place.
        let is_untyped = self.as_attr().is_some_and(|attr| attr.ty(ctx) == Some(Type::NONE));
        entry.value.children(&mut |part| parts.push(part));
        parts.pop_if(|last| is_untyped && *last == Child::Type(Type::NONE));
        entry.value.symbols(&mut |path| parts.push(ctx.attr(path.clone()).into()));
        parts
    }

    /// This and all its [`parts`](Self::parts) at any depth, outer ones first. Each comes once, also where a type
    /// refers to itself.
    ///
    /// ```
    /// use opweave::entity::Child;
    /// use opweave::prelude::*;
    ///
    /// let ctx = Context::new(&[]);
    /// let attr = Attr::parse(&ctx, "[1 : i8, tuple<i8, f32>]")?;
    /// let floats = Child::from(attr).walk(&ctx).filter_map(Child::as_type).filter(|ty| ty.is_float());
    /// assert_eq!(Vec::from_iter(floats), [Type::F32]);
    /// # Ok::<(), Diagnostic>(())
    /// ```
    pub fn walk(self, ctx: &Context) -> impl Iterator<Item = Child> {
        let mut pending = vec![self];
        let mut seen = HashSet::default();
        std::iter::from_fn(move || {
            let next = std::iter::from_fn(|| pending.pop()).find(|&child| seen.insert(child))?;
            pending.extend(next.parts(ctx).into_iter().rev());
            Some(next)
        })
    }
}
