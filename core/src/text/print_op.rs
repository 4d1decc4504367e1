//! Prints one operation, in generic or custom form, and the parts that custom forms are made of.

use smallvec::SmallVec;

use super::aliases::Visit;
use super::names::{Names, ValueName};
use super::print_file::Piece;
use super::printer::Form;
use super::{PrintOptions, Printer, RegionStyle, Syntax, format, keyed};
use crate::attrs::{Attr, BStr, DenseArray};
use crate::entity::Child;
use crate::ir::{BlockRef, Mixed, MixedList, OpRef, Value};
use crate::schema::{Arity, Field, FieldKind};
use crate::types::Type;

/// What a printer knows about the operations around the one that it is printing.
#[derive(Default)]
pub(super) struct OpScope<'a> {
    pub(super) names: Option<&'a Names>,
    pub(super) options: PrintOptions,
    pub(super) indent: usize,
    pub(super) default_dialect: &'static str,
    /// Whether a long region may be printed by several threads.
    pub(super) may_fork: bool,
    /// The text before `out`.
    pub(super) pieces: Vec<Piece>,
}

type Entries<'ir> = SmallVec<[(&'ir BStr, Attr); 8]>;

impl Printer<'_> {
    /// Begins a new line, at the indentation of the current op.
    pub fn newline(&mut self) -> &mut Self {
        let indent = self.ops.indent;
        self.text("\n").repeat(b' ', indent)
    }

    /// Writes the name of a value.
    #[inline]
    pub fn value(&mut self, value: Value) -> &mut Self {
        match self.group_name(value) {
            Some((position, _)) => self.text("#").integer(position),
            None => self,
        }
    }

    /// Writes the name that a value has or shares, and gives its position and the size of its group.
    #[inline]
    fn group_name(&mut self, value: Value) -> Option<(u32, u32)> {
        let (name, member) = self.ops.names.map_or((ValueName::Unknown, None), |names| names.value(value));
        match name {
            ValueName::Number(number) => self.text("%").small_number(number),
            ValueName::Argument(number) => self.text("%arg").small_number(number),
            ValueName::Text(text) => self.text("%").text(text),
            ValueName::Unknown => self.text("<<unknown value>>"),
        };
        member
    }

    /// Writes the names of values, with commas between.
    #[inline]
    pub fn values(&mut self, values: impl IntoIterator<Item = Value>) -> &mut Self {
        self.list(values, Self::value)
    }

    /// Writes constants and the names of values, with commas between.
    pub fn mixed(&mut self, items: MixedList<'_>) -> &mut Self {
        self.list(items.iter(), |p, item| match item {
            Mixed::Static(number) => p.integer(number),
            Mixed::Dynamic(value) => p.value(value),
        })
    }

    /// Writes the name of a block.
    pub fn successor(&mut self, block: BlockRef<'_>) -> &mut Self {
        let number = self.ops.names.map_or(0, |names| names.block(block.id()));
        self.text("^bb").integer(number)
    }

    /// Writes a whole operation, without indentation or line break.
    pub fn operation(&mut self, op: OpRef<'_>) -> &mut Self {
        let mut results = op.results();
        while let Some(first) = results.first() {
            let size = self.group_name(first).map_or(1, |(_, size)| size);
            if size > 1 {
                self.text(":").integer(size);
            }
            results = results.slice(size as usize..);
            self.text(if results.is_empty() { " = " } else { ", " });
        }
        self.operation_text(op);
        if self.ops.options.locations {
            self.text(" ").entity(op.location().to_attr(op.ctx()).into(), Form::TrailingLocation);
        }
        self
    }

    /// Writes an operation without the names of its results and without its location.
    pub fn operation_text(&mut self, op: OpRef<'_>) -> &mut Self {
        if self.ops.options.locations {
            // As in MLIR, the location takes its alias here even if it is not printed.
            self.visit(op.location().to_attr(op.ctx()).into(), true);
        }
        let name = op.schema().name();
        let short = name.strip_prefix(self.ops.default_dialect).and_then(|rest| rest.strip_prefix('.'));
        let name = short.filter(|short| !short.contains('.')).unwrap_or(name);
        match op.schema().declaration.syntax {
            _ if self.ops.options.generic => self.generic_op(op),
            Syntax::Generic => self.generic_op(op),
            Syntax::Format(_) if !op.schema().layout().format_limits.iter().all(|limit| limit.allows(op)) => {
                self.generic_op(op)
            }
            Syntax::Format(elements) => format::print(self.text(name), op, elements),
            Syntax::Custom(_, print) => print(op, self.text(name)),
        }
        self
    }

    /// Notes that something may get an alias, without printing it.
    fn visit(&mut self, child: Child, may_trail: bool) {
        let depends_on_file = self.ctx().interner.summary(child).depends_on_file;
        if let Some(deferred) = self.deferred.as_mut().filter(|_| depends_on_file) {
            deferred.visits.push(Visit { child, may_trail });
        }
    }

    /// Prints without noting anything for aliases, and says whether there was something to note.
    pub(super) fn unvisited(&mut self, print: impl FnOnce(&mut Self)) -> bool {
        let visits = |p: &Self| p.deferred.as_ref().map_or(0, |deferred| deferred.visits.len());
        let before = visits(self);
        print(self);
        let after = visits(self);
        self.deferred.iter_mut().for_each(|deferred| deferred.visits.truncate(before));
        after > before
    }

    fn generic_op(&mut self, op: OpRef<'_>) {
        if op.is_registered() {
            self.text("\"").text(op.schema().name()).text("\"")
        } else {
            self.string(op.name())
        };
        self.text("(").values(op.operands()).text(")");
        if !op.successors().is_empty() {
            self.text("[").list(op.successors(), Self::successor).text("]");
        }
        let mut has_aliases = self.unvisited(|p| p.generic_properties(op));
        if !op.regions().is_empty() {
            self.text(" (").list(op.regions(), |p, region| p.region(region, RegionStyle::GENERIC)).text(")");
        }
        has_aliases |= self.unvisited(|p| {
            p.dictionary(op.discardable_attrs().iter().map(|&(name, attr)| (name.text(op.ctx()), attr)));
            p.text(" : ").function_type(op.operands().types(), op.results().types());
        });
        // For the order of aliases, MLIR takes the regions, then the types, then all attributes by name.
        if has_aliases {
            op.operands().types().chain(op.results().types()).for_each(|ty| self.visit(ty.into(), false));
            attr_entries(op, |_| true).into_iter().for_each(|(_, attr)| self.visit(attr.into(), false));
        }
    }

    fn generic_properties(&mut self, op: OpRef<'_>) {
        if let Some((_, properties)) = op.unregistered_parts() {
            properties.map(|properties| self.text(" <").attr(properties).text(">"));
            return;
        }
        let layout = op.schema().layout();
        let mut entries = property_entries(op, |_| true);
        for (groups, ends) in [(&layout.operands, op.operand_ends()), (&layout.results, op.result_ends())] {
            let Some(name) = groups.sizes_name else { continue };
            let sizes = ends
                .iter()
                .scan(0, |start, &end| Some(end.wrapping_sub(std::mem::replace(start, end)).into()));
            let place = entries.partition_point(|(other, _)| **other < name);
            entries.insert(place, (name.into(), op.ctx().attr(DenseArray::new(Type::I32, sizes))));
        }
        if !entries.is_empty() {
            self.text(" <{").list(entries, |p, (name, attr)| p.named_attr(name, attr)).text("}>");
        }
    }

    /// Writes a space and `{...}`, unless there is no entry.
    pub fn dictionary<'n>(&mut self, entries: impl IntoIterator<Item = (&'n BStr, Attr)>) -> &mut Self {
        let mut entries = entries.into_iter().peekable();
        if entries.peek().is_some() {
            self.text(" {").list(entries, |p, (name, attr)| p.named_attr(name, attr)).text("}");
        }
        self
    }

    /// Writes what `attr-dict` stands for: all attributes but defaults, those that the format shows, and those
    /// of the `elided` fields.
    #[inline]
    pub fn attr_dict(&mut self, op: OpRef<'_>, elided: &[Field]) -> &mut Self {
        self.prefixed_attr_dict("", op, elided)
    }

    /// Like [`attr_dict`](Self::attr_dict), with the keyword `attributes` first.
    pub fn attr_dict_with_keyword(&mut self, op: OpRef<'_>, elided: &[Field]) -> &mut Self {
        self.prefixed_attr_dict(" attributes", op, elided)
    }

    #[inline]
    fn prefixed_attr_dict(&mut self, prefix: &str, op: OpRef<'_>, elided: &[Field]) -> &mut Self {
        let layout = op.schema().layout();
        let is_shown = |slot: usize| {
            let field = layout.properties[slot].field;
            let info = layout.field(field);
            op.is_property_set(slot)
                && (!info.is_in_format || keyed::is_unsaid(op, info, slot))
                && !elided.contains(&field)
        };
        if op.discardable_attrs().is_empty() && !op.present_properties().any(is_shown) {
            return self;
        }
        self.text(prefix).dictionary(attr_entries(op, is_shown))
    }

    /// Writes what `$field` stands for in a format.
    pub fn field(&mut self, op: OpRef<'_>, field: impl Into<Field>) -> &mut Self {
        self.spaced_field(op, field.into(), false);
        self
    }

    #[inline]
    pub(super) fn spaced_field(&mut self, op: OpRef<'_>, field: Field, spaced: bool) {
        let info = op.schema().layout().field(field);
        if spaced && !matches!(info.schema.kind, FieldKind::Unit) {
            self.out.push(b' ');
        }
        match info.schema.kind {
            FieldKind::Operand(Arity::Nested) => {
                self.list(op.segments(info.at).iter(), |p, values| p.text("(").values(values).text(")"));
            }
            FieldKind::Operand(Arity::Mixed) => _ = self.text("[").mixed(op.mixed(info.at)).text("]"),
            FieldKind::Operand(_) => _ = self.values(op.operand_group(info.at.operand)),
            FieldKind::Attr(codec, _) => {
                op.field_attr(field).into_iter().for_each(|attr| (codec.print)(self, attr))
            }
            FieldKind::Keyed(shape) => keyed::print(self, op, field, shape),
            FieldKind::Successor(_) => _ = self.list(op.field_successors(field), Self::successor),
            FieldKind::Region(_) => {
                let is_implied =
                    |last: OpRef<'_>| last.operands().is_empty() && attr_entries(last, |_| true).is_empty();
                self.list(op.field_regions(field), |p, region| {
                    let last = region
                        .entry()
                        .and_then(BlockRef::last_op)
                        .filter(|_| info.schema.terminator.is_some());
                    p.region(
                        region,
                        RegionStyle { terminators: !last.is_some_and(is_implied), ..RegionStyle::FULL },
                    )
                });
            }
            FieldKind::Unit | FieldKind::Result(_) | FieldKind::Group(_) => {}
        }
    }

    /// Writes what `type($field)` stands for in a format.
    #[inline]
    pub fn field_types(&mut self, op: OpRef<'_>, field: impl Into<Field>) -> &mut Self {
        let info = op.schema().layout().field(field.into());
        match info.schema.kind {
            FieldKind::Operand(Arity::Nested) => self
                .list(op.segments(info.at).iter(), |p, values| p.text("(").types(values.types()).text(")")),
            _ => self.types(op.field_values(info.at).types()),
        }
    }
}

fn property_entries(op: OpRef<'_>, is_shown: impl Fn(usize) -> bool) -> Entries<'_> {
    let layout = op.schema().layout();
    let slots = layout.sorted_properties.iter().filter(|&&slot| is_shown(slot));
    slots
        .filter_map(|&slot| Some((layout.properties[slot].name.as_str().into(), op.property(slot)?)))
        .collect()
}

fn attr_entries(op: OpRef<'_>, is_shown: impl Fn(usize) -> bool) -> Entries<'_> {
    let mut entries = property_entries(op, is_shown);
    entries.extend(op.discardable_attrs().iter().map(|&(name, attr)| (name.text(op.ctx()), attr)));
    entries.sort_by_key(|&(name, _)| name);
    entries
}

impl<'ir> OpRef<'ir> {
    /// Its properties that are present and its discardable attributes, sorted by name.
    pub fn attrs(self) -> impl Iterator<Item = (&'ir BStr, Attr)> {
        attr_entries(self, |_| true).into_iter()
    }
}
