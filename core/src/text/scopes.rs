//! The names of values and blocks, while a file is read.
//!
//! A value's name is visible from its definition to the end of its region, in nested regions too. A use of a
//! name that is not visible gets a placeholder, which the next definition of that name replaces.

use std::hash::BuildHasher;

use bstr::ByteSlice;
use foldhash::HashMap;
use hashbrown::HashTable;

use super::{Mark, OpParser, OperandName, ParseResult};
use crate::ir::{Block, Value, Values};
use crate::types::Type;

/// One name, for one value or for a group of results.
struct Definition {
    tail: u64,
    /// Where the rest of the name ends in the text.
    head_end: u32,
    hash: u32,
    /// The results of a group are consecutive.
    first: u32,
    count: u32,
}

struct Label {
    block: Block,
    first_use: Mark,
    is_defined: bool,
}

#[derive(Default)]
pub(super) struct Scopes<'a> {
    /// All visible names, innermost last.
    definitions: Vec<Definition>,
    /// Indices into `definitions`.
    table: HashTable<u32>,
    hasher: foldhash::fast::RandomState,
    placeholders: HashMap<(&'a [u8], u32), (Value, Mark)>,
    /// The blocks of the innermost region.
    labels: HashMap<&'a [u8], Label>,
}

impl Scopes<'_> {
    /// Whether no name of a value or block is defined or awaited.
    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.definitions.is_empty() && self.placeholders.is_empty() && self.labels.is_empty()
    }
}

/// What [`OpParser::leave_scope`] needs to restore the scope around a region.
pub(super) struct OuterScope<'a> {
    definitions: usize,
    labels: HashMap<&'a [u8], Label>,
}

/// The table picks a slot by the low bits, and tells neighbours apart by the top ones.
#[inline]
fn widen(hash: u32) -> u64 {
    u64::from(hash.wrapping_mul(0x9E37_79B9)) << 32 | u64::from(hash)
}

/// The last eight bytes of a name, which for most names is all.
#[inline]
fn tail(text: &[u8], name: OperandName<'_>) -> u64 {
    match text[..name.at.offset as usize + name.text.len()].last_chunk() {
        Some(&bytes) => u64::from_be_bytes(bytes) & (u64::MAX >> (64 - 8 * name.text.len().clamp(1, 8))),
        None => name.text.iter().fold(0, |tail, &byte| tail << 8 | u64::from(byte)),
    }
}

impl<'a> OpParser<'a, '_> {
    pub(super) fn enter_scope(&mut self) -> OuterScope<'a> {
        OuterScope {
            definitions: self.scopes.definitions.len(),
            labels: std::mem::take(&mut self.scopes.labels),
        }
    }

    pub(super) fn leave_scope(&mut self, outer: OuterScope<'a>) -> ParseResult {
        let Scopes { definitions, table, labels, .. } = &mut self.scopes;
        if outer.definitions == 0 && definitions.len() * 8 >= table.capacity() {
            table.clear();
        } else {
            for (index, definition) in definitions.iter().enumerate().skip(outer.definitions) {
                table
                    .find_entry(widen(definition.hash), |&other| other as usize == index)
                    .ok()
                    .map(|entry| entry.remove());
            }
        }
        definitions.truncate(outer.definitions);
        let labels = std::mem::replace(labels, outer.labels);
        match labels
            .iter()
            .filter(|(_, label)| !label.is_defined)
            .min_by_key(|(_, label)| label.first_use.offset)
        {
            Some((name, label)) => {
                Err(self
                    .error_at(label.first_use, format_args!("this region has no block `{}`", name.as_bstr())))
            }
            None => Ok(()),
        }
    }

    #[inline]
    fn find(&self, name: OperandName<'_>) -> (u32, u64, Option<&Definition>) {
        let (scopes, tail) = (&self.scopes, tail(self.text, name));
        let head = &name.text[..name.text.len().saturating_sub(8)];
        // Values are numbered in sequence and used soon after, so names that differ only in their last byte get
        // neighbouring slots. In a long function that spares most misses of the cache.
        let stem = if head.is_empty() {
            scopes.hasher.hash_one(tail >> 8)
        } else {
            scopes.hasher.hash_one((head, tail >> 8))
        };
        let hash = (stem as u32).wrapping_add(u32::from(tail as u8));
        // Only the first byte of a name is `%`, so equal tails of a short name mean equal lengths.
        let is_match = |&index: &u32| {
            let definition = &scopes.definitions[index as usize];
            definition.tail == tail
                && (head.is_empty() || self.text[..definition.head_end as usize].ends_with(head))
        };
        (
            hash,
            tail,
            scopes.table.find(widen(hash), is_match).map(|&index| &scopes.definitions[index as usize]),
        )
    }

    /// Gives `name` to `count` values, of which `first` is the first.
    #[inline]
    pub(super) fn define(&mut self, name: OperandName<'a>, first: Value, count: u32) -> ParseResult {
        let (hash, tail, earlier) = self.find(name);
        let head_end = name.at.offset + name.text.len().saturating_sub(8) as u32;
        if let Some(earlier) = earlier {
            let error = self.error_at(name.at, format_args!("`{}` is already defined", name.text.as_bstr()));
            return Err(error.note_at(
                self.ctx(),
                self.ir.value(self.ir.value_at(earlier.first)).location(),
                "the first definition is here",
            ));
        }
        let Scopes { definitions, table, .. } = &mut self.scopes;
        let first = first.index() as u32;
        if table.len() == table.capacity() {
            // Refilling in order keeps neighbours together, which the table's own growth would not.
            *table = HashTable::with_capacity(2 * definitions.len().max(64));
            for (definition, index) in definitions.iter().zip(0..) {
                table.insert_unique(widen(definition.hash), index, |&index| {
                    widen(definitions[index as usize].hash)
                });
            }
        }
        definitions.push(Definition { tail, head_end, hash, first, count });
        table.insert_unique(widen(hash), definitions.len() as u32 - 1, |&index| {
            widen(definitions[index as usize].hash)
        });
        if self.scopes.placeholders.is_empty() {
            return Ok(());
        }
        (0..count).try_for_each(|number| {
            self.replace_placeholder(OperandName { number, ..name }, self.ir.value_at(first + number))
        })
    }

    fn replace_placeholder(&mut self, name: OperandName<'a>, value: Value) -> ParseResult {
        let Some((placeholder, first_use)) = self.scopes.placeholders.remove(&(name.text, name.number))
        else {
            return Ok(());
        };
        let (ctx, ty, used_as) = (self.ctx(), self.ir.type_of(value), self.ir.type_of(placeholder));
        if ty != used_as {
            let error = self.error_at(name.at, format_args!("`{name}` has the type `{}`", ctx.show(ty)));
            return Err(error.note_at(
                ctx,
                self.location(first_use),
                format_args!("it was used here as `{}`", ctx.show(used_as)),
            ));
        }
        self.ir.replace_all_uses(placeholder, value);
        Ok(())
    }

    /// The value with this name, which must have the type `ty`.
    #[inline]
    pub fn resolve(&mut self, name: OperandName<'a>, ty: Type) -> ParseResult<Value> {
        let value = match self.find(name).2 {
            Some(definition) if name.number < definition.count => {
                self.ir.value_at(definition.first + name.number)
            }
            Some(definition) => {
                let results = crate::diagnostic::count(definition.count as usize, "value");
                return Err(
                    self.error_at(name.at, format_args!("`{}` names only {results}", name.text.as_bstr()))
                );
            }
            None => self.placeholder(name, ty),
        };
        if self.ir.type_of(value) == ty { Ok(value) } else { Err(self.wrong_type(name, value, ty)) }
    }

    #[cold]
    fn placeholder(&mut self, name: OperandName<'a>, ty: Type) -> Value {
        let location = self.location(name.at);
        let entry = self.scopes.placeholders.entry((name.text, name.number)).or_insert_with(|| {
            let nowhere = self.ir.create_block();
            (self.ir.add_argument(nowhere, ty, location), name.at)
        });
        entry.0
    }

    #[cold]
    fn wrong_type(&self, name: OperandName<'a>, value: Value, ty: Type) -> crate::diagnostic::Diagnostic {
        let (ctx, value) = (self.ctx(), self.ir.value(value));
        let text = format!(
            "`{name}` is used here as `{}`, but has the type `{}`",
            ctx.show(ty),
            ctx.show(value.ty())
        );
        self.error_at(name.at, text).note_at(ctx, value.location(), "it got that type here")
    }

    /// An error for each name that was used and never defined.
    pub(super) fn undefined_values(&self) -> Vec<crate::diagnostic::Diagnostic> {
        let mut names: Vec<_> = self
            .scopes
            .placeholders
            .iter()
            .map(|(&(text, number), &(_, at))| OperandName { text, number, at })
            .collect();
        names.sort_by_key(|name| name.at.offset);
        names
            .iter()
            .map(|name| self.error_at(name.at, format_args!("`{name}` is not defined here")))
            .collect()
    }

    pub(super) fn is_awaited(&self, name: OperandName<'a>) -> bool {
        !self.scopes.placeholders.is_empty() && self.scopes.placeholders.contains_key(&(name.text, 0))
    }

    /// Reads `^name`, and gives its block. `defines` says that this is the block's own label.
    pub(super) fn block_name(&mut self, defines: bool) -> ParseResult<Block> {
        if !self.peek("^") {
            return Err(self.expected("a block such as `^name`"));
        }
        let (start, name) = (self.mark(), self.prefixed_name()?);
        let new = || Label { block: self.ir.create_block(), first_use: start, is_defined: false };
        let label = self.scopes.labels.entry(name).or_insert_with(new);
        if defines && std::mem::replace(&mut label.is_defined, true) {
            return Err(
                self.error_at(start, format_args!("this region already has a block `{}`", name.as_bstr()))
            );
        }
        Ok(label.block)
    }

    /// Gives the names before an op's `=` to its results.
    #[inline]
    pub(super) fn name_results(&mut self, names: &[OperandName<'a>], op: crate::ir::Op) -> ParseResult {
        let Some(first_name) = names.first() else { return Ok(()) };
        let results: Values<'_> = self.ir.op(op).results();
        let named: u64 = names.iter().map(|name| u64::from(name.number)).sum();
        if named != results.len() as u64 {
            let has = crate::diagnostic::count(results.len(), "result");
            return Err(
                self.error_at(first_name.at, format_args!("the operation has {has}, but {named} are named"))
            );
        }
        let mut next = results.at(0).index() as u32;
        for &name in names {
            self.define(name, self.ir.value_at(next), name.number)?;
            next += name.number;
        }
        Ok(())
    }
}
