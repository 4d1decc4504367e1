//! Writes a type or an attribute from the cache, by its alias, or in full.
//!
//! A file's aliases are known only once all of it has been seen. So while a file is printed, a type or
//! attribute whose text depends on them leaves a fixup, which is applied when the file is written out.

use super::alias_graph::{Usage, Visit};
use super::aliases::Alias;
use crate::attrs::{Location, Name, Opaque, own_depth};
use crate::entity::{Child, Entity, Sigil};
use crate::limits::{SHALLOW, with_stack};
use crate::text::aliasable::Aliasable;
use crate::text::format::entity::{has_dialect_alias, print_contents};
use crate::text::{Print, Printer};
use crate::types::Type;

/// Without aliases, a longer part that had one is written only once, or the text could grow exponentially.
const LONGEST_REPEATED_PART: usize = 4096;

#[derive(Default)]
pub(crate) struct Deferred {
    pub(crate) fixups: Vec<Fixup>,
    /// What may get an alias, in the order that decides the aliases' numbers.
    pub(crate) visits: Vec<Visit>,
}

#[derive(Clone, Copy)]
pub(crate) struct Fixup {
    pub(crate) offset: usize,
    pub(crate) subject: Aliasable,
    pub(crate) form: Form,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Form {
    /// By its alias, or else in full.
    Plain,
    /// By its alias, or else without its dialect and name.
    Stripped,
    /// By its alias, or else without `!dialect.`.
    Unprefixed,
    /// In full, though its parts may use aliases.
    Expanded,
    /// In full, but without the type that it ends in.
    Untyped(Type),
    /// `loc(alias)`
    TrailingLocation,
}

impl<'a> Printer<'a> {
    #[inline]
    pub(crate) fn entity(&mut self, child: Child, form: Form) -> &mut Self {
        let Some(index) = child.index() else { return self.child(child) };
        match (self.cache.entry(index).text.get(), form) {
            (Some(text), Form::Plain) if self.open_types.is_empty() => self.snippet(text),
            _ => self.uncached(child, index, form),
        }
    }

    pub(crate) fn subject(&mut self, subject: Aliasable, form: Form) -> &mut Self {
        // Only here may an alias be used before its definition.
        if form == Form::TrailingLocation
            && let Some(alias) = self.aliases.and_then(|aliases| aliases.get(subject))
        {
            return self.text("loc(").text(alias.name).text(")");
        }
        match subject {
            Aliasable::Entity(child) => self.entity(child, form),
            Aliasable::Location(location) if form == Form::Expanded => {
                self.visit(subject, Usage::Ordinary);
                location.kind(self.ctx).print(self);
                self
            }
            _ if self.defers(subject, form) => self,
            Aliasable::Location(location) => self.text("loc(").inner_location(location).text(")"),
        }
    }

    /// Leaves a fixup, if the aliases of the file are not yet known.
    fn defers(&mut self, subject: Aliasable, form: Form) -> bool {
        let Some(deferred) = &mut self.deferred else { return false };
        deferred.fixups.push(Fixup { offset: self.out.len(), subject, form });
        let usage = if form == Form::TrailingLocation { Usage::Trailing } else { Usage::Ordinary };
        deferred.visits.push(Visit { subject, usage });
        true
    }

    #[inline(never)]
    fn uncached(&mut self, child: Child, index: u32, form: Form) -> &mut Self {
        let entry = self.ctx.interner.entry(index);
        if let Some(declaration) =
            self.open_types.contains(&child).then(|| entry.value.declaration()).flatten()
        {
            self.contents(child, &*declaration, form);
            return self;
        }
        let has_opaque_parts = || Opaque::of(&*entry.value).is_some_and(|opaque| !opaque.parts.is_empty());
        let depends_on_file = self.cache.depends_on_file(self.ctx, child);
        if depends_on_file {
            if self.defers(Aliasable::Entity(child), form) {
                return self;
            }
            // Any other kept alias is for unregistered text alone, since the syntax of an op may not expect one.
            let alias =
                self.alias(Aliasable::Entity(child)).filter(|alias| !alias.is_kept || has_opaque_parts());
            if let (Some(alias), Form::Plain | Form::Stripped | Form::Unprefixed) = (alias, form) {
                return self.text(alias.name);
            }
            if form != Form::Expanded && self.long_parts.contains(&child) {
                return self.text("<<alias>>");
            }
        }
        let start = self.out.len();
        let summary = entry.summary();
        let is_opened =
            summary.is_recursive && entry.value.named_body().is_some() && self.open_types.insert(child);
        // Parts that are printed as aliases need no stack, however deep they are. Others see to their own.
        let uses_aliases = || self.aliases.is_some() && (form == Form::Expanded || has_opaque_parts());
        let depth = if summary.depth > self.stack_left && uses_aliases() {
            own_depth(&*entry.value)
        } else {
            summary.depth
        };
        self.descend(depth, |p| p.contents(child, &*entry.value, form));
        if is_opened {
            self.open_types.remove(&child);
        }
        if let Form::Untyped(ty) = form {
            let end = self.out.len();
            let suffix = self.text(" : ").ty(ty).out.len() - end;
            self.out.truncate(end.saturating_sub(suffix).max(start));
        }
        let is_long = self.out.len().saturating_sub(start) > LONGEST_REPEATED_PART;
        if is_long && form != Form::Expanded && has_dialect_alias(self.ctx, child) {
            self.long_parts.insert(child);
        }
        if form == Form::Plain && self.open_types.is_empty() {
            self.cache.entry(index).record(&self.out[start..]);
        }
        self
    }

    /// Prints something that nests `depth` levels, on a new stack if this one may be too small.
    #[inline]
    fn descend(&mut self, depth: u32, print: impl FnOnce(&mut Self) + Send) {
        let outer = self.stack_left;
        if depth.max(1) <= outer {
            self.stack_left -= 1;
            print(self);
        } else {
            // Bodies may nest deeper than `depth` says, and should not need a new stack at each level.
            self.stack_left = depth + 8 * SHALLOW;
            with_stack(self.stack_left, || print(self));
        }
        self.stack_left = outer;
    }

    fn contents(&mut self, child: Child, value: &dyn Entity, form: Form) {
        let start = self.out.len();
        let own_type = value.self_type().filter(|&ty| ty != Type::NONE);
        match value.name().and_then(|name| name.split_once('.')) {
            None => {
                print_contents(value, self);
                if let Some(opaque) = Opaque::of(value).filter(|_| form == Form::Stripped) {
                    self.strip_name(start, opaque);
                }
            }
            Some((_, mnemonic)) if form == Form::Unprefixed => print_contents(value, self.text(mnemonic)),
            Some((dialect, mnemonic)) => {
                let sigil = if matches!(child, Child::Type(_)) { Sigil::Type } else { Sigil::Attr };
                if form == Form::Stripped && own_type.is_none() && !value.needs_name() {
                    print_contents(value, self);
                    if self.out.get(start) == Some(&b' ') {
                        self.out.remove(start);
                    }
                    // That would be read as the whole, and not as its first part.
                    if self.out.get(start) == Some(&(sigil as u8)) {
                        self.out.truncate(start);
                    }
                }
                if self.out.len() == start {
                    self.qualified(sigil, dialect, |p| print_contents(value, p.text(mnemonic)));
                    own_type.map(|ty| self.text(" : ").ty(ty));
                }
            }
        }
    }

    /// Removes the name from the unregistered text that begins at `start`, if only its brackets follow.
    fn strip_name(&mut self, start: usize, opaque: &Opaque) {
        let name = 2 + opaque.dialect.len() + opaque.mnemonic().len();
        let text = &self.out[start..];
        if text.get(name) == Some(&b'<') && is_name_and_one_group(&text[1..]) {
            self.out.drain(start..start + name);
        }
    }

    /// Writes `#dialect.body` if that reads back, and otherwise `#dialect<body>`.
    pub(crate) fn qualified(&mut self, sigil: Sigil, dialect: &str, body: impl FnOnce(&mut Self)) {
        self.bytes(&[sigil as u8]).text(dialect).text(".");
        let start = self.out.len();
        body(self);
        if !is_name_and_one_group(&self.out[start..]) {
            self.out[start - 1] = b'<';
            self.text(">");
        }
    }

    /// Writes a location that is a part of another.
    pub(crate) fn inner_location(&mut self, location: Location) -> &mut Self {
        match self.alias(Aliasable::of(location)) {
            Some(alias) => self.text(alias.name),
            None => {
                location.kind(self.ctx).print_contents(self);
                self
            }
        }
    }

    /// Numbers `distinct` attributes in the order in which they are printed.
    pub(crate) fn distinct_number(&mut self, identity: u64) -> usize {
        let next = self.distinct.len();
        *self.distinct.entry(identity).or_insert(next)
    }

    pub(crate) fn resource_key(&mut self, key: Name) -> &mut Self {
        self.resources.push(key);
        self.keyword_or_string(key.text(self.ctx))
    }

    /// The alias of something, unless it is defined only after what is being printed.
    #[inline]
    fn alias(&self, subject: Aliasable) -> Option<Alias<'a>> {
        self.aliases?.get(subject).filter(|alias| alias.rank < self.rank)
    }

    /// Writes a type or an attribute that stands inside the text of an unregistered one.
    pub(crate) fn opaque_part(&mut self, part: Child) -> &mut Self {
        if let Some(alias) = self.alias(Aliasable::Entity(part)) {
            return self.text(alias.name);
        }
        if self.long_parts.contains(&part) {
            return self.text("<<alias>>");
        }
        let start = self.out.len();
        self.child(part);
        if self.aliases.is_none() && self.out.len() - start > LONGEST_REPEATED_PART {
            self.long_parts.insert(part);
        }
        self
    }
}

/// Whether `body` is a name, alone or with one pair of angle brackets that ends it.
fn is_name_and_one_group(body: &[u8]) -> bool {
    let name = body.iter().take_while(|byte| byte.is_ascii_alphanumeric() || b"._".contains(byte)).count();
    if !body.first().is_some_and(u8::is_ascii_alphabetic) || body.get(name).is_some_and(|&next| next != b'<')
    {
        return false;
    }
    let (mut depth, mut in_string, mut previous) = (0, false, 0);
    for (offset, &byte) in body.iter().enumerate().skip(name) {
        match byte {
            b'"' if previous != b'\\' => in_string = !in_string,
            b'<' if !in_string => depth += 1,
            b'>' if !in_string && previous != b'-' => depth -= 1,
            _ => {}
        }
        if depth == 0 {
            return offset + 1 == body.len();
        }
        previous = if previous == b'\\' { 0 } else { byte };
    }
    depth == 0
}
