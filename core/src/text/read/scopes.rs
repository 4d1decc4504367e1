//! The names of values and blocks, while a file is read.
//!
//! A value's name is visible from its definition to the end of its region, in nested regions too. A use of a
//! name that is not visible gets a placeholder, which the next definition of that name replaces.

use bstr::ByteSlice;

use super::name_table::{Binding, Key, NameTable};
use super::placeholders::{Placeholder, Placeholders};
use crate::diagnostic::{Diagnostic, count};
use crate::ir::{Block, Ir, Value, Values};
use crate::room::push_temporary;
use crate::text::{Checkpoint, OpParser, OperandName, ParseResult, Parser};
use crate::types::Type;

#[derive(Clone, Copy)]
pub(crate) struct Label {
    pub(crate) block: Block,
    pub(crate) first_use: Checkpoint,
    pub(crate) is_defined: bool,
}

#[derive(Default)]
pub(crate) struct Scopes {
    pub(crate) values: NameTable,
    pub(crate) placeholders: Placeholders,
    /// Indices into `labels`, in the same order.
    pub(crate) blocks: NameTable,
    pub(crate) labels: Vec<Label>,
    /// Where the labels of the innermost region begin. No others are visible.
    first_label: usize,
    /// Where the text of the innermost region begins.
    pub(crate) region_start: u32,
}

impl Scopes {
    /// Whether no name of a value or block is defined or has a placeholder.
    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.values.len() == 0 && self.placeholders.is_empty() && self.labels.is_empty()
    }

    /// For a chunk that is read apart from the names around it.
    pub(crate) fn with_history() -> Self {
        Self { values: NameTable::with_history(), ..Self::default() }
    }

    /// The position in `labels` of a block of the innermost region.
    #[inline]
    pub(crate) fn find_label(&self, name: Key<'_>) -> Option<usize> {
        Some(self.blocks.get(name)?.first as usize).filter(|&index| index >= self.first_label)
    }

    #[inline]
    pub(crate) fn add_label(&mut self, name: Key<'_>, label: Label) -> usize {
        self.blocks.push(name, Binding { first: self.labels.len() as u32, count: 1 });
        push_temporary(&mut self.labels, label);
        self.labels.len() - 1
    }

    #[inline(always)]
    pub(crate) fn resolve(
        &mut self,
        p: &Parser<'_>,
        ir: &mut Ir<'_>,
        name: &OperandName<'_>,
        ty: Type,
    ) -> ParseResult<Value> {
        let key = Key::in_text(p.text, name);
        let value = match self.values.get(key) {
            Some(group) => (name.number < group.count).then(|| ir.value_at(group.first + name.number)),
            None => self.placeholders.get(key, name.number),
        };
        match value.filter(|&value| ir.type_of(value) == ty) {
            Some(value) => Ok(value),
            None => self.resolve_early_or_wrong(p, ir, *name, ty),
        }
    }

    #[cold]
    fn resolve_early_or_wrong(
        &mut self,
        p: &Parser<'_>,
        ir: &mut Ir<'_>,
        name: OperandName<'_>,
        ty: Type,
    ) -> ParseResult<Value> {
        let key = Key::new(name.text);
        let value = match self.values.get(key) {
            Some(group) if name.number < group.count => ir.value_at(group.first + name.number),
            Some(Binding { count: size, .. }) => {
                let text = format!("`{}` names only {}", name.text.as_bstr(), count(size as usize, "value"));
                return Err(p.error_at(name.at, text));
            }
            None => self.placeholders.get(key, name.number).unwrap_or_else(|| {
                let nowhere = ir.create_block();
                let value = ir.add_argument(nowhere, ty, p.location(name.at));
                self.placeholders.add(Placeholder {
                    name: key.to_owned(),
                    number: name.number,
                    value,
                    first_use: name.at,
                });
                value
            }),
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
pub(crate) struct OuterScope {
    definitions: usize,
    first_label: usize,
    region_start: u32,
}

impl<'a> OpParser<'a, '_> {
    pub(crate) fn enter_scope(&mut self) -> OuterScope {
        OuterScope {
            definitions: self.scopes.values.len(),
            region_start: std::mem::replace(&mut self.scopes.region_start, self.parser.mark().offset),
            first_label: std::mem::replace(&mut self.scopes.first_label, self.scopes.labels.len()),
        }
    }

    pub(crate) fn leave_scope(&mut self, outer: OuterScope) -> ParseResult {
        let Scopes { values, blocks, labels, first_label, region_start, .. } = &mut self.scopes;
        let first = std::mem::replace(first_label, outer.first_label);
        if let Some(missing) = (first..labels.len()).find(|&index| !labels[index].is_defined) {
            let name = blocks.iter().nth(missing).map(|(name, _)| name.bytes()).unwrap_or_default();
            let text = format!("this region has no block `{}`", name.as_bstr());
            return Err(self.parser.error_at(labels[missing].first_use, text));
        }
        *region_start = outer.region_start;
        values.truncate(outer.definitions);
        blocks.truncate(first);
        labels.truncate(first);
        Ok(())
    }

    /// Gives `name` to `count` values, of which `first` is the first.
    #[inline(always)]
    pub(crate) fn define(&mut self, name: OperandName<'a>, first: Value, count: u32) -> ParseResult {
        let first = first.index() as u32;
        let key = Key::in_text(self.text, &name);
        if let Some(earlier) = self.scopes.values.get(key) {
            return Err(self.defined_twice(name, earlier.first));
        }
        self.scopes.values.push(key, Binding { first, count });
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
        let Some(Placeholder { value: placeholder, first_use, .. }) =
            self.scopes.placeholders.remove(Key::in_text(self.text, &name), name.number)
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
    pub(crate) fn undefined_values(&self) -> Vec<Diagnostic> {
        let mut undefined: Vec<_> = self.scopes.placeholders.iter().collect();
        undefined.sort_by_key(|placeholder| placeholder.first_use.offset);
        let error = |&Placeholder { ref name, number, first_use: at, .. }| {
            let name = OperandName { text: &name.key().bytes(), number, at };
            self.error_at(at, format_args!("`{name}` is not defined here"))
        };
        undefined.into_iter().map(error).collect()
    }

    pub(crate) fn has_placeholder(&self, name: OperandName<'a>) -> bool {
        !self.scopes.placeholders.is_empty() && self.scopes.placeholders.get(Key::new(name.text), 0).is_some()
    }

    /// Reads `^name`, and gives its block. `defines` says that this is the block's own label.
    pub(crate) fn block_name(&mut self, defines: bool) -> ParseResult<Block> {
        if !self.peek("^") {
            return Err(self.expected("a block such as `^name`"));
        }
        let (start, name) = (self.mark(), self.prefixed_name()?);
        let key = Key::in_text(self.text, &OperandName { text: name, number: 0, at: start });
        let index = self.scopes.find_label(key).unwrap_or_else(|| {
            self.scopes
                .add_label(key, Label { block: self.ir.create_block(), first_use: start, is_defined: false })
        });
        let label = &mut self.scopes.labels[index];
        if defines && std::mem::replace(&mut label.is_defined, true) {
            return Err(
                self.error_at(start, format_args!("this region already has a block `{}`", name.as_bstr()))
            );
        }
        Ok(label.block)
    }

    /// Gives the names before an op's `=` to its results.
    #[inline]
    pub(crate) fn name_results(&mut self, names: &[OperandName<'a>], op: crate::ir::Op) -> ParseResult {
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
