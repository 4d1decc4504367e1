//! Prints one operation, in generic or custom form, and the parts that custom forms are made of.

use smallvec::SmallVec;

use super::alias_graph::{Usage, Visit};
use super::entity::Form;
use super::file::Sink;
use super::names::{Names, ValueName};
use crate::attrs::{Attr, BStr, DenseArray};
use crate::ir::{BlockRef, Mixed, MixedList, OpRef, Value};
use crate::schema::{Arity, Field, FieldInfo, FieldKind, Traits};
use crate::text::aliasable::Aliasable;
use crate::text::format::interpreter;
use crate::text::format::keyed;
use crate::text::format::spelling::{Inherent, Spelling};
use crate::text::{PrintOptions, Printer, RegionStyle, Syntax};
use crate::types::Type;

/// What a printer knows about the operations around the one that it is printing.
#[derive(Default)]
pub(crate) struct OpScope<'a> {
    pub(crate) names: Option<&'a Names>,
    pub(crate) options: PrintOptions,
    pub(crate) indent: usize,
    pub(crate) default_dialect: &'static str,
    /// What takes the text of a long region, if that may be printed in pieces.
    pub(crate) sink: Option<&'a Sink<'a>>,
}

type Entries<'ir> = SmallVec<[(&'ir BStr, Attr); 8]>;

impl Printer<'_> {
    /// Begins a new line, at the indentation of the current op.
    pub fn newline(&mut self) -> &mut Self {
        let indent = self.ops.indent;
        self.text("\n").spaces(indent)
    }

    /// Runs `print` with new lines and regions one level deeper.
    pub fn indented(&mut self, print: impl FnOnce(&mut Self)) -> &mut Self {
        self.ops.indent += 2;
        print(self);
        self.ops.indent -= 2;
        self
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
        self.text("^bb").small_number(number)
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
            self.text(" ").subject(Aliasable::of(op.location()), Form::TrailingLocation);
        }
        self
    }

    /// Writes an operation without the names of its results and without its location.
    pub fn operation_text(&mut self, op: OpRef<'_>) -> &mut Self {
        if self.ops.options.locations {
            // As in MLIR, the location takes its alias here even if it is not printed.
            self.visit(Aliasable::of(op.location()), Usage::Trailing);
        }
        let (spelling, default) = (Spelling::of(op.schema()), self.ops.default_dialect);
        let name = match &spelling.short_name {
            Some((dialect, short)) if dialect.len() == default.len() && *dialect == default => short,
            _ => &spelling.name,
        };
        match spelling.syntax {
            _ if self.ops.options.generic => self.generic_op(op),
            Syntax::Generic => self.generic_op(op),
            Syntax::Format(_) if !spelling.format_limits.iter().all(|limit| limit.allows(op)) => {
                self.generic_op(op)
            }
            Syntax::Format(elements) => interpreter::print(self.snippet(name), op, elements),
            Syntax::Custom(_, _, can_print) if !can_print(op) => self.generic_op(op),
            Syntax::Custom(_, print, _) => print(op, self.snippet(name)),
        }
        self
    }

    /// Notes that something may get an alias, without printing it.
    pub(crate) fn visit(&mut self, subject: Aliasable, usage: Usage) {
        let depends_on_file = match subject {
            Aliasable::Entity(child) => self.cache.depends_on_file(self.ctx(), child),
            Aliasable::Location(_) => true,
        };
        if let Some(deferred) = self.deferred.as_mut().filter(|_| depends_on_file) {
            deferred.visits.push(Visit { subject, usage });
        }
    }

    /// Prints without noting anything for aliases, and says whether there was something to note.
    pub(crate) fn unvisited(&mut self, print: impl FnOnce(&mut Self)) -> bool {
        let visits = |p: &Self| p.deferred.as_ref().map_or(0, |deferred| deferred.visits.len());
        let before = visits(self);
        // A piece that is handed over would take its visits along.
        let sink = self.ops.sink.take();
        print(self);
        self.ops.sink = sink;
        let after = visits(self);
        self.deferred.iter_mut().for_each(|deferred| deferred.visits.truncate(before));
        after > before
    }

    fn generic_op(&mut self, op: OpRef<'_>) {
        if op.is_registered() {
            self.snippet(&Spelling::of(op.schema()).generic_name)
        } else {
            self.string(op.name()).text("(")
        };
        self.values(op.operands()).text(")");
        if !op.successors().is_empty() {
            self.text("[").list(op.successors(), Self::successor).text("]");
        }
        let has_properties = !op.has(Traits::NO_PROPERTIES);
        let mut has_aliases = has_properties && self.unvisited(|p| p.generic_properties(op));
        if !op.regions().is_empty() {
            self.text(" (").list(op.regions(), |p, region| p.region(region, RegionStyle::GENERIC)).text(")");
        }
        has_aliases |= self.unvisited(|p| {
            let slots = &Spelling::of(op.schema()).in_generic_dictionary;
            if !has_properties {
                p.dictionary(all_entries(op));
            } else if !slots.is_empty() || !op.discardable_attrs().is_empty() {
                p.dictionary(attr_entries(op, slots.iter()));
            }
            p.text(" : ").function_type(op.operands().types(), op.results().types());
        });
        // For the order of aliases, MLIR takes the regions, then the types, then all attributes by name.
        if has_aliases {
            op.operands()
                .types()
                .chain(op.results().types())
                .for_each(|ty| self.visit(Aliasable::Entity(ty.into()), Usage::Ordinary));
            op.attrs().for_each(|(_, attr)| self.visit(Aliasable::Entity(attr.into()), Usage::Ordinary));
            if let Some((_, Some(properties))) = op.unregistered_parts() {
                self.visit(Aliasable::Entity(properties.into()), Usage::Unaliased);
            }
        }
    }

    fn generic_properties(&mut self, op: OpRef<'_>) {
        if let Some((_, properties)) = op.unregistered_parts() {
            properties.map(|properties| self.text(" <").attr(properties).text(">"));
            return;
        }
        let mut is_first = true;
        for (name, part) in &Spelling::of(op.schema()).inherent {
            let value = match *part {
                Inherent::Property(slot) => match op.property(slot) {
                    Some(attr) => Ok(attr),
                    None => continue,
                },
                Inherent::Encoded(slot) => match op.written_property(slot) {
                    Some(attr) => Ok(attr),
                    None => continue,
                },
                Inherent::OperandSizes => Err(op.operand_ends()),
                Inherent::ResultSizes => Err(op.result_ends()),
            };
            if std::mem::take(&mut is_first) { self.text(" <{") } else { self.text(", ") }.snippet(name);
            match value {
                Ok(Attr::UNIT) => {}
                Ok(attr) => _ = self.text(" = ").attr(attr),
                Err(ends) => _ = self.text(" = ").segment_sizes(ends),
            }
        }
        if !is_first {
            self.text("}>");
        }
    }

    fn segment_sizes(&mut self, ends: &[u32]) -> &mut Self {
        self.text(if ends.is_empty() { "array<i32" } else { "array<i32: " })
            .list(sizes(ends), Self::integer)
            .text(">")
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

    #[inline(always)]
    fn prefixed_attr_dict(&mut self, prefix: &str, op: OpRef<'_>, elided: &[Field]) -> &mut Self {
        let (slots, words) = (&Spelling::of(op.schema()).in_attr_dict, op.property_words());
        let may_have_entries =
            !op.discardable_attrs().is_empty() || slots.iter().any(|&slot| words[slot] != 0);
        if may_have_entries { self.unformatted_attrs(prefix, op, elided) } else { self }
    }

    /// Writes what `prop-dict` stands for: a space, and `<{...}>` unless there is no entry. It has all properties but
    /// defaults, those that the format shows, and those of the `elided` fields.
    pub fn prop_dict(&mut self, op: OpRef<'_>, elided: &[Field]) -> &mut Self {
        let slots =
            Spelling::of(op.schema()).unformatted.iter().filter(|&&slot| needs_entry(op, slot, elided));
        let name = |slot: usize| &op.schema().layout().properties[slot].name;
        let mut entries = slots.filter_map(|&slot| Some((name(slot), op.written_property(slot)?))).peekable();
        if entries.peek().is_none() {
            return self.text(" ");
        }
        self.text(" <{").list(entries, |p, (name, attr)| p.named_attr(name, attr)).text("}>")
    }

    fn unformatted_attrs(&mut self, prefix: &str, op: OpRef<'_>, elided: &[Field]) -> &mut Self {
        let slots =
            Spelling::of(op.schema()).in_attr_dict.iter().filter(|&&slot| needs_entry(op, slot, elided));
        let entries = attr_entries(op, slots);
        if entries.is_empty() { self } else { self.text(prefix).dictionary(entries.iter().copied()) }
    }

    /// Writes what `$field` stands for in a format.
    pub fn field(&mut self, op: OpRef<'_>, field: impl Into<Field>) -> &mut Self {
        self.spaced_field(op, op.schema().layout().field(field.into()), false);
        self
    }

    #[inline(always)]
    pub(crate) fn spaced_field(&mut self, op: OpRef<'_>, info: &FieldInfo, spaced: bool) {
        if spaced && !matches!(info.schema.kind, FieldKind::Unit) {
            self.out.push(b' ');
        }
        match info.schema.kind {
            FieldKind::Operand(Arity::One) => {
                _ = self.value(op.operands().at(op.operand_range(info.at.operand).start))
            }
            _ => self.uncommon_field(op, info),
        }
    }

    fn uncommon_field(&mut self, op: OpRef<'_>, info: &FieldInfo) {
        let field = info.at.into();
        match info.schema.kind {
            FieldKind::Operand(Arity::Nested) => {
                self.list(op.segments(info.at).iter(), |p, values| p.text("(").values(values).text(")"));
            }
            FieldKind::Operand(Arity::Mixed) => _ = self.text("[").mixed(op.mixed(info.at)).text("]"),
            FieldKind::Operand(_) => _ = self.values(op.operand_group(info.at.operand)),
            FieldKind::Attr(_, Arity::Optional) if info.schema.is_property() => {
                self.optional_property(op.field_attr(field), Spelling::of(op.schema()).field(field).syntax)
            }
            FieldKind::Attr(..) => {
                let print = Spelling::of(op.schema()).field(field).syntax.print;
                op.field_attr(field).into_iter().for_each(|attr| print(self, attr))
            }
            FieldKind::Keyed(shape) => keyed::print(self, op, field, shape),
            FieldKind::Successor(_) => _ = self.list(op.field_successors(field), Self::successor),
            FieldKind::Region(_) => {
                let is_implied =
                    |last: OpRef<'_>| last.operands().is_empty() && last.attrs().next().is_none();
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
        self.types_of_field(op, op.schema().layout().field(field.into()))
    }

    #[inline(always)]
    pub(crate) fn types_of_field(&mut self, op: OpRef<'_>, info: &FieldInfo) -> &mut Self {
        match info.schema.kind {
            FieldKind::Result(_) => self.types(op.result_group(info.at.result).types()),
            FieldKind::Operand(Arity::Nested) => self
                .list(op.segments(info.at).iter(), |p, values| p.text("(").types(values.types()).text(")")),
            _ => self.types(op.field_values(info.at).types()),
        }
    }
}

/// Whether a dictionary must show the property in `slot`, since nothing else does.
#[inline]
fn needs_entry(op: OpRef<'_>, slot: usize, elided: &[Field]) -> bool {
    if !op.is_property_set(slot) {
        return false;
    }
    let layout = op.schema().layout();
    let field = layout.properties[slot].field;
    let is_in_format = Spelling::of(op.schema()).field(field).is_in_format;
    (!is_in_format || keyed::needs_dictionary_entry(op, layout.field(field), slot))
        && !elided.contains(&field)
}

/// The properties in `slots` that are present, and the discardable attributes, sorted by name.
#[inline]
fn attr_entries<'ir, 's>(op: OpRef<'ir>, slots: impl Iterator<Item = &'s usize>) -> Entries<'ir> {
    let (layout, mut entries) = (op.schema().layout(), Entries::new());
    for &slot in slots {
        op.property(slot).inspect(|&attr| entries.push((layout.properties[slot].name.as_str().into(), attr)));
    }
    if !op.discardable_attrs().is_empty() {
        entries.extend(op.discardable_attrs().iter().map(|&(name, attr)| (name.text(op.ctx()), attr)));
        entries.sort_by_key(|&(name, _)| name);
    }
    entries
}

/// All attributes and the sizes of segments, sorted by name.
#[cold]
fn all_entries(op: OpRef<'_>) -> Entries<'_> {
    let layout = op.schema().layout();
    let mut entries = attr_entries(op, layout.sorted_properties.iter());
    for (groups, ends) in [(&layout.operands, op.operand_ends()), (&layout.results, op.result_ends())] {
        let Some(name) = groups.sizes_name else { continue };
        entries.push((name.into(), op.ctx().attr(DenseArray::new(Type::I32, sizes(ends).map(i64::from)))));
    }
    entries.sort_by_key(|&(name, _)| name);
    entries
}

/// The sizes of the segments that end there.
fn sizes(ends: &[u32]) -> impl Iterator<Item = i32> {
    ends.iter().scan(0, |start, &end| Some(end.wrapping_sub(std::mem::replace(start, end)) as i32))
}

impl<'ir> OpRef<'ir> {
    /// Its properties that are present and its discardable attributes, sorted by name.
    pub fn attrs(self) -> impl Iterator<Item = (&'ir BStr, Attr)> {
        attr_entries(self, self.schema().layout().sorted_properties.iter()).into_iter()
    }
}
