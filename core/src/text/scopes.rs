//! The names of values and blocks, while a file is read.
//!
//! A value's name is visible from its definition to the end of its region, in nested regions too. A use of a
//! name that is not visible gets a placeholder, which the next definition of that name replaces.

use bstr::ByteSlice;
use foldhash::HashMap;

use super::name_table::NameTable;
use super::parser::suffix_length;
use super::{Mark, OpParser, OperandName, ParseResult, Parser};
use crate::diagnostic::{Diagnostic, count};
use crate::ir::{Block, Ir, Value, Values};
use crate::types::Type;

struct Label {
    block: Block,
    first_use: Mark,
    is_defined: bool,
}

#[derive(Default)]
pub(super) struct Scopes<'a> {
    values: NameTable,
    placeholders: HashMap<(&'a [u8], u32), (Value, Mark)>,
    /// Indices into `labels`, in the same order.
    blocks: NameTable,
    labels: Vec<Label>,
    /// Where the labels of the innermost region begin. No others are visible.
    first_label: usize,
}

impl<'a> Scopes<'a> {
    /// Whether no name of a value or block is defined or awaited.
    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.values.len() == 0 && self.placeholders.is_empty() && self.labels.is_empty()
    }

    #[inline(always)]
    pub(super) fn resolve(
        &mut self,
        p: &Parser<'a>,
        ir: &mut Ir<'_>,
        name: &OperandName<'a>,
        ty: Type,
    ) -> ParseResult<Value> {
        let group = self.values.get(p.text, name);
        let value =
            group.filter(|&(_, size)| name.number < size).map(|(first, _)| ir.value_at(first + name.number));
        match value.filter(|&value| ir.type_of(value) == ty) {
            Some(value) => Ok(value),
            None => self.resolve_early_or_wrong(p, ir, *name, ty),
        }
    }

    #[cold]
    fn resolve_early_or_wrong(
        &mut self,
        p: &Parser<'a>,
        ir: &mut Ir<'_>,
        name: OperandName<'a>,
        ty: Type,
    ) -> ParseResult<Value> {
        let placeholder = || {
            let nowhere = ir.create_block();
            (ir.add_argument(nowhere, ty, p.location(name.at)), name.at)
        };
        let value = match self.values.get(p.text, &name) {
            Some((first, size)) if name.number < size => ir.value_at(first + name.number),
            Some((_, size)) => {
                let text = format!("`{}` names only {}", name.text.as_bstr(), count(size as usize, "value"));
                return Err(p.error_at(name.at, text));
            }
            None => self.placeholders.entry((name.text, name.number)).or_insert_with(placeholder).0,
        };
        let (ctx, value) = (p.ctx(), ir.value(value));
        if value.ty() == ty {
            return Ok(value.id());
        }
        let text = format!(
            "`{name}` is used here as `{}`, but has the type `{}`",
            ctx.show(ty),
            ctx.show(value.ty())
        );
        Err(p.error_at(name.at, text).note_at(ctx, value.location(), "it got that type here"))
    }
}

/// What [`OpParser::leave_scope`] needs to restore the scope around a region.
pub(super) struct OuterScope {
    definitions: usize,
    first_label: usize,
}

impl<'a> OpParser<'a, '_> {
    pub(super) fn enter_scope(&mut self) -> OuterScope {
        OuterScope {
            definitions: self.scopes.values.len(),
            first_label: std::mem::replace(&mut self.scopes.first_label, self.scopes.labels.len()),
        }
    }

    pub(super) fn leave_scope(&mut self, outer: OuterScope) -> ParseResult {
        let (Scopes { values, blocks, labels, first_label, .. }, text) = (&mut self.scopes, self.parser.text);
        let first = std::mem::replace(first_label, outer.first_label);
        values.truncate(text, outer.definitions);
        blocks.truncate(text, first);
        let Some(Label { first_use: at, .. }) = labels.drain(first..).find(|label| !label.is_defined) else {
            return Ok(());
        };
        let rest = &text[at.offset as usize..];
        let name = rest[..=suffix_length(&rest[1..])].as_bstr();
        Err(self.parser.error_at(at, format_args!("this region has no block `{name}`")))
    }

    /// Gives `name` to `count` values, of which `first` is the first.
    #[inline(always)]
    pub(super) fn define(&mut self, name: OperandName<'a>, first: Value, count: u32) -> ParseResult {
        let first = first.index() as u32;
        if let Some((earlier, _)) = self.scopes.values.get(self.parser.text, &name) {
            return Err(self.defined_twice(name, earlier));
        }
        self.scopes.values.push(self.parser.text, &name, first, count);
        if self.scopes.placeholders.is_empty() {
            return Ok(());
        }
        (0..count).try_for_each(|number| {
            self.replace_placeholder(OperandName { number, ..name }, self.ir.value_at(first + number))
        })
    }

    #[cold]
    fn defined_twice(&self, name: OperandName<'a>, earlier: u32) -> Diagnostic {
        let error = self.error_at(name.at, format_args!("`{}` is already defined", name.text.as_bstr()));
        error.note_at(
            self.ctx(),
            self.ir.value(self.ir.value_at(earlier)).location(),
            "the first definition is here",
        )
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
    pub fn resolve(&mut self, name: OperandName<'a>, ty: Type) -> ParseResult<Value> {
        self.scopes.resolve(&self.parser, self.ir, &name, ty)
    }

    /// An error for each name that was used and never defined.
    pub(super) fn undefined_values(&self) -> Vec<Diagnostic> {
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
        let (Scopes { blocks, labels, first_label, .. }, key) =
            (&mut self.scopes, OperandName { text: name, number: 0, at: start });
        let known = blocks.get(self.parser.text, &key).map(|(index, _)| index as usize);
        let index = known.filter(|index| index >= first_label).unwrap_or_else(|| {
            blocks.push(self.parser.text, &key, labels.len() as u32, 1);
            labels.push(Label { block: self.ir.create_block(), first_use: start, is_defined: false });
            labels.len() - 1
        });
        let label = &mut labels[index];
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
            let has = count(results.len(), "result");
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
