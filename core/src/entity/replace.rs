//! Replaces parts of any type or attribute, at any depth. Nothing here recurses.

use foldhash::{HashMap, HashSet};

use super::{Child, Replacements};
use crate::Context;
use crate::attrs::Attr;
use crate::diagnostic::Diagnostic;
use crate::types::Type;

/// Replaces types and attributes wherever they are inside others, and remembers what it has done.
///
/// Its rule is asked about each type and attribute once, outer ones first. What it gives is taken as it is; where it
/// gives nothing, it is asked about the [parts](Child::parts). A number whose type is replaced keeps its value. It is
/// an error if that cannot be, or if a copy with the new parts would be invalid.
///
/// ```
/// use opweave::entity::Replacer;
/// use opweave::prelude::*;
///
/// let ctx = Context::new(&[]);
/// let mut narrow = Replacer::new(&ctx, |part| (part == Type::I64.into()).then_some(Type::I32.into()));
/// let attr = narrow.attr(Attr::parse(&ctx, "{size = 4, type = memref<4xi64>}")?)?;
/// assert_eq!(ctx.show(attr).to_string(), "{size = 4 : i32, type = memref<4xi32>}");
/// # Ok::<(), Diagnostic>(())
/// ```
pub struct Replacer<'a> {
    ctx: &'a Context,
    rule: Box<dyn FnMut(Child) -> Option<Child> + 'a>,
    rename: Option<Box<dyn FnMut(Type) -> Type + 'a>>,
    /// The outcome for all that has been seen, changed or not.
    done: HashMap<Child, Child>,
}

/// Those that the rule has left alone, with their parts, outer ones first.
type Searched = Vec<(Child, Vec<Child>)>;

impl<'a> Replacer<'a> {
    /// A replacer whose `rule` gives a type for a type, an attribute for an attribute, or nothing.
    pub fn new(ctx: &'a Context, rule: impl FnMut(Child) -> Option<Child> + 'a) -> Self {
        Self { ctx, rule: Box::new(rule), rename: None, done: HashMap::default() }
    }

    /// Lets it change what a [`Body`](super::Body) holds. A body is set for good, so the new one needs a new type:
    /// `rename` declares that, given the old one.
    pub fn renaming(self, rename: impl FnMut(Type) -> Type + 'a) -> Self {
        Self { rename: Some(Box::new(rename)), ..self }
    }

    /// The type with its parts replaced, or its own replacement.
    pub fn ty(&mut self, ty: Type) -> Result<Type, Diagnostic> {
        Ok(self.child(ty.into())?.as_type().unwrap_or(ty))
    }

    /// The attribute with its parts replaced, or its own replacement.
    pub fn attr(&mut self, attr: Attr) -> Result<Attr, Diagnostic> {
        Ok(self.child(attr.into())?.as_attr().unwrap_or(attr))
    }

    /// The type or attribute with its parts replaced, or its own replacement.
    pub fn child(&mut self, root: Child) -> Result<Child, Diagnostic> {
        if !self.done.contains_key(&root) {
            let searched = self.search(root)?;
            let outcome = self.rebuild(&searched);
            // A renamed type may still lack its body.
            outcome.inspect_err(|_| searched.iter().for_each(|(old, _)| _ = self.done.remove(old)))?;
        }
        Ok(self.done[&root])
    }

    /// Asks the rule about all that it has not seen.
    fn search(&mut self, root: Child) -> Result<Searched, Diagnostic> {
        let (mut searched, mut seen) = (Searched::new(), HashSet::default());
        let mut pending = vec![root];
        while let Some(old) = pending.pop() {
            if self.done.contains_key(&old) || !seen.insert(old) {
                continue;
            }
            match (self.rule)(old) {
                Some(new) if new.as_type().is_some() != old.as_type().is_some() => {
                    return Err(self.error(old, "a type and an attribute cannot take each other's place"));
                }
                Some(new) => _ = self.done.insert(old, new),
                None => {
                    let parts = old.parts(self.ctx);
                    pending.extend(parts.iter().rev());
                    searched.push((old, parts));
                }
            }
        }
        Ok(searched)
    }

    /// Those that hold something that is replaced, at any depth.
    fn changed(&self, searched: &Searched) -> HashSet<Child> {
        let mut holders = HashMap::<Child, Vec<Child>>::default();
        for (holder, parts) in searched {
            parts.iter().for_each(|&part| holders.entry(part).or_default().push(*holder));
        }
        let is_replaced = |part: &Child| self.done.get(part).is_some_and(|new| new != part);
        let mut pending: Vec<_> = holders.keys().copied().filter(is_replaced).collect();
        let mut changed = HashSet::default();
        while let Some(part) = pending.pop() {
            pending
                .extend(holders.get(&part).into_iter().flatten().filter(|&&holder| changed.insert(holder)));
        }
        changed
    }

    fn rebuild(&mut self, searched: &Searched) -> Result<(), Diagnostic> {
        let changed = self.changed(searched);
        let (mut plain, mut named) = (Vec::new(), Vec::new());
        for node @ &(old, _) in searched {
            match old {
                _ if !changed.contains(&old) => _ = self.done.insert(old, old),
                Child::Type(ty) if self.has_body(ty) => {
                    let Some(rename) = &mut self.rename else {
                        return Err(
                            self.error(old, "its body would change, which takes `Replacer::renaming`")
                        );
                    };
                    self.done.insert(old, rename(ty).into());
                    named.push(node);
                }
                _ => plain.push(node),
            }
        }
        // Outside a body, a part is interned before what holds it. Bodies come last, when all that they hold is known.
        plain.sort_by_key(|(old, _)| old.index());
        for (old, parts) in plain.into_iter().chain(named) {
            let new = Replacements::rebuild(self.ctx, &self.done, *old, parts);
            self.done.insert(*old, new.map_err(|why| self.error(*old, &why))?);
        }
        Ok(())
    }

    fn has_body(&self, ty: Type) -> bool {
        let body = self.ctx.interner.entry_of(ty.into()).and_then(|entry| entry.value.named_body());
        body.is_some_and(|body| body.is_set())
    }

    fn error(&self, old: Child, why: &str) -> Diagnostic {
        Diagnostic::at(None, format_args!("cannot rewrite `{}`: {why}", self.ctx.show(old)))
    }
}
