//! Reads and writes the fields of an operation through its schema.

use std::ops::Range;

use super::{Id, Ir, Op, OpRef, OpState, Segments, Value, Values};
use crate::attrs::{Attr, DenseArray, DictionaryAttr, Location, Name};
use crate::diagnostic::Diagnostic;
use crate::schema::{
    Arity, AttrValue, Entry, Field, FieldKey, FieldKind, FieldType, Keyed, OpDef, Payload, Position,
    Settable, Side, ValuePosition,
};
use crate::types::Type;

impl<'ir> OpRef<'ir> {
    #[inline]
    pub(crate) fn property(self, slot: usize) -> Option<Attr> {
        Attr::from_word(self.ir.words[self.data().words.start() as usize + slot])
    }

    /// Whether a property is present and is not its default.
    #[inline]
    pub(crate) fn is_property_set(self, slot: usize) -> bool {
        self.property(slot).is_some_and(|attr| Some(attr) != self.ctx().defaults(self.schema())[slot])
    }

    /// Whether it has no discardable attribute, and each property is absent or has its default.
    pub fn has_only_default_attrs(self) -> bool {
        self.discardable_attrs().is_empty()
            && !(0..self.property_words().len()).any(|slot| self.is_property_set(slot))
    }

    /// Each property, as [`Attr::to_word`] gives it.
    #[inline]
    pub(crate) fn property_words(self) -> &'ir [u32] {
        &self.ir.words[self.data().words.start() as usize..][..self.schema().words().operand_ends as usize]
    }

    /// The stored end of each operand group. Empty if every group is one operand.
    #[inline]
    pub(crate) fn operand_ends(self) -> &'ir [u32] {
        let (start, words) = (self.data().words.start(), self.schema().words());
        &self.ir.words[(start + words.operand_ends) as usize..(start + words.result_ends) as usize]
    }

    /// The stored end of each result group. Empty if every group is one result.
    #[inline]
    pub(crate) fn result_ends(self) -> &'ir [u32] {
        let (start, words) = (self.data().words.start(), self.schema().words());
        &self.ir.words[(start + words.result_ends) as usize..(start + words.regions) as usize]
    }

    #[inline]
    pub(crate) fn operand_range(self, group: u8) -> Range<usize> {
        group_range(self.operand_ends(), group)
    }

    #[inline]
    pub(crate) fn operand_group(self, group: u8) -> Values<'ir> {
        self.operands().slice(self.operand_range(group))
    }

    /// The properties of a keyed field.
    #[inline(always)]
    pub(crate) fn side_array_words(self, at: Position) -> &'ir [u32; Side::COUNT] {
        let start = self.data().words.start() as usize + usize::from(at.property);
        self.ir.words[start..start + Side::COUNT].as_array().expect("the range has that length")
    }

    /// Where a group that is known to have stored ends lies among the operands.
    #[inline(always)]
    fn varying_range(self, group: u8) -> Range<usize> {
        let at =
            (self.data().words.start() + self.schema().words().operand_ends) as usize + usize::from(group);
        let (end, start) = (self.ir.words[at], if group == 0 { 0 } else { self.ir.words[at - 1] });
        start as usize..end as usize
    }

    /// The first operand of a group that is known to have stored ends.
    #[inline]
    pub(crate) fn optional_operand(self, group: u8) -> Option<Value> {
        let Range { start, end } = self.varying_range(group);
        self.operands().get(start).filter(|_| start != end)
    }

    #[inline]
    pub(crate) fn result_group(self, group: u8) -> Values<'ir> {
        self.results().slice(group_range(self.result_ends(), group))
    }

    /// The operands of a `Vec<Vec<Value>>`, whose sizes are its first property.
    #[inline]
    pub(crate) fn segments(self, at: Position) -> Segments<'ir> {
        self.segments_with(at.operand, at.property.into())
    }

    #[inline(always)]
    pub(crate) fn segments_with(self, group: u8, sizes: usize) -> Segments<'ir> {
        let sizes = self.property(sizes).and_then(|sizes| sizes.get::<DenseArray>(self.ctx()));
        Segments { values: self.operand_group(group), ends: sizes.map_or(&[], DenseArray::ends) }
    }

    /// The type of the value at a place.
    #[inline(always)]
    pub(crate) fn type_at(self, position: ValuePosition) -> Option<Type> {
        let value = match position {
            ValuePosition::Operand(index) => self.operands().get(index.into()),
            ValuePosition::Result(index) => self.results().get(index.into()),
        };
        value.map(|value| self.ir.values[value.index()].ty)
    }

    /// The operands or results of a field; none for a field of another kind.
    #[inline]
    pub fn field_values(self, field: impl Into<Field>) -> Values<'ir> {
        let info = self.schema().layout().field(field.into());
        match info.schema.kind {
            FieldKind::Result(_) => self.result_group(info.at.result),
            kind if kind.operand_arity().is_some() => self.operand_group(info.at.operand),
            _ => self.operands().slice(..0),
        }
    }

    /// The attribute of a field, if it is an attribute and is present.
    pub fn field_attr(self, field: impl Into<Field>) -> Option<Attr> {
        let info = self.schema().layout().field(field.into());
        matches!(info.schema.kind, FieldKind::Attr(..) | FieldKind::Unit)
            .then(|| self.property(info.at.property.into()))?
    }

    /// The regions of a field; none for a field of another kind.
    pub fn field_regions(self, field: impl Into<Field>) -> super::List<'ir, super::RegionRef<'ir>> {
        let info = self.schema().layout().field(field.into());
        match info.schema.kind {
            FieldKind::Region(arity) => self.regions().slice(arity.range_from(info.at.region)),
            _ => self.regions().slice(..0),
        }
    }

    /// The successors of a field; none for a field of another kind.
    pub fn field_successors(self, field: impl Into<Field>) -> super::List<'ir, super::BlockRef<'ir>> {
        let info = self.schema().layout().field(field.into());
        match info.schema.kind {
            FieldKind::Successor(arity) => self.successors().slice(arity.range_from(info.at.successor)),
            _ => self.successors().slice(..0),
        }
    }

    /// The field, and the list within it, that holds the values for a successor.
    pub(super) fn successor_source(self, index: usize) -> Option<(Field, Option<usize>)> {
        let layout = self.schema().layout();
        let info = layout.field(*layout.successors.get(index).or(layout.successors.last())?);
        let is_nested = matches!(info.schema.kind, FieldKind::Successor(Arity::Many));
        Some((info.source?, is_nested.then(|| index - usize::from(info.at.successor))))
    }

    /// The values that a branch passes to the successor at a position, if the op declares which those are.
    pub fn successor_operands(self, index: usize) -> Option<Values<'ir>> {
        self.successor_operand_range(index).map(|range| self.operands().slice(range))
    }

    /// Where [`successor_operands`](Self::successor_operands) lie among all operands.
    pub(crate) fn successor_operand_range(self, index: usize) -> Option<Range<usize>> {
        let (field, segment) = self.successor_source(index)?;
        let at = self.schema().layout().field(field).at;
        let all = self.operand_range(at.operand);
        let Some(segment) = segment else { return Some(all) };
        self.segments(at).range(segment).map(|range| all.start + range.start..all.start + range.end)
    }
}

#[inline]
pub(super) fn group_range(ends: &[u32], group: u8) -> Range<usize> {
    let group = usize::from(group);
    match ends.get(group) {
        None => group..group + 1,
        Some(&end) => group.checked_sub(1).map_or(0, |before| ends[before]) as usize..end as usize,
    }
}

impl Ir<'_> {
    /// Replaces a field, as in `ir.set(mask, Mask::PASSTHRU, Some(value))`.
    pub fn set<O: OpDef, R: Settable, T: FieldType<R>>(
        &mut self,
        op: Id<O>,
        key: FieldKey<O, R, T>,
        value: T,
    ) {
        let mut state = self.take_scratch(O::schema(), Location::UNKNOWN);
        value.build(self.ctx, &mut state);
        self.store(op.into(), key.position(), T::KIND, &state);
        self.scratch = Some(state);
    }

    /// Changes a field in place, as in `ir.update(call, Call::ARGUMENTS, |values| values.push(value))`.
    pub fn update<O: OpDef, R: Settable, T: FieldType<R>>(
        &mut self,
        op: Id<O>,
        key: FieldKey<O, R, T>,
        change: impl FnOnce(&mut T),
    ) {
        let mut value = T::from_view(T::view(self.op(op), key.position()));
        change(&mut value);
        self.set(op, key, value);
    }

    /// Makes `value` the only entry for `key` in a keyed field.
    pub fn set_key<O: OpDef, R: Settable, K: AttrValue + PartialEq, V: Payload>(
        &mut self,
        op: Id<O>,
        field: FieldKey<O, R, Keyed<K, V>>,
        key: K,
        value: V,
    ) where
        Keyed<K, V>: FieldType<R>,
    {
        self.update(op, field, |entries| entries.set(key, value));
    }

    /// Removes every entry for `key` from a keyed field.
    pub fn remove_key<O: OpDef, R: Settable, K: AttrValue + PartialEq, V: Payload>(
        &mut self,
        op: Id<O>,
        field: FieldKey<O, R, Keyed<K, V>>,
        key: K,
    ) where
        Keyed<K, V>: FieldType<R>,
    {
        self.update(op, field, |entries| entries.remove(&key));
    }

    /// Replaces the entries of a keyed field of any op. See [`OpRef::keyed_entries`].
    ///
    /// # Panics
    /// If the field is not keyed.
    pub fn set_keyed_entries(&mut self, op: impl Into<Op>, field: impl Into<Field>, entries: &[Entry]) {
        let op = op.into();
        let schema = self.op(op).schema();
        let info = schema.layout().field(field.into());
        let FieldKind::Keyed(shape) = info.schema.kind else { panic!("`{}` is not keyed", info.schema.name) };
        let mut state = self.take_scratch(schema, Location::UNKNOWN);
        shape.build(self.ctx, entries, &mut state);
        self.store(op, info.at, info.schema.kind, &state);
        self.scratch = Some(state);
    }

    /// Writes the parts of one field, or of one group of fields, which `state` holds alone.
    fn store(&mut self, op: Op, at: Position, kind: FieldKind, state: &OpState) {
        assert!(
            state.regions.is_empty() && state.result_types.is_empty(),
            "results and regions cannot be replaced"
        );
        for (offset, &attr) in state.properties.iter().enumerate() {
            self.set_property(op, usize::from(at.property) + offset, attr);
        }
        for offset in 0..state.operand_ends.len() as u8 {
            let old = self.op(op).operand_range(at.operand + offset).len();
            self.splice_group(
                op,
                at.operand + offset,
                0..old,
                &state.operands[group_range(&state.operand_ends, offset)],
            );
        }
        let start = usize::from(at.successor);
        let end = match kind {
            FieldKind::Successor(Arity::Many) => self.op(op).successors().len(),
            _ => start + state.successors.len(),
        };
        if end > start || !state.successors.is_empty() {
            self.splice_successors(op, start..end, &state.successors);
        }
    }

    pub(super) fn set_property(&mut self, op: Op, slot: usize, attr: Option<Attr>) {
        let data = self.op(op).data();
        let (word, attr) = (
            data.words.start() as usize + slot,
            attr.or_else(|| data.schema.initial_property(self.ctx, slot)),
        );
        self.words[word] = Attr::to_word(attr);
        self.note_change(op.index);
    }

    /// Sets or removes the property with this name, or else the discardable attribute.
    ///
    /// # Panics
    /// If the name is that of an array that says how the operands are divided.
    pub fn set_attr(&mut self, op: impl Into<Op>, name: &str, value: Option<Attr>) {
        let (op, ctx) = (op.into(), self.ctx);
        let view = self.op(op);
        let layout = view.schema().layout();
        let changed = |entries: &[(Name, Attr)]| {
            let key = Name::new(ctx, name);
            let others = entries.iter().copied().filter(|&(other, _)| other != key);
            ctx.attr(DictionaryAttr(others.chain(value.map(|value| (key, value))).collect()))
        };
        let opaque =
            view.unregistered_parts().and_then(|(_, properties)| properties?.get::<DictionaryAttr>(ctx));
        let slot = layout.property_named(name.as_bytes());
        let is_managed = slot.map_or(layout.segment_sizes_named(name.as_bytes()).is_some(), |slot| {
            layout.properties[slot].is_side_array
        });
        assert!(!is_managed, "`{name}` follows from the operands: set the field that it belongs to");
        match (slot, opaque.filter(|properties| properties.get(ctx, name).is_some())) {
            (Some(slot), _) => self.set_property(op, slot, value),
            (None, Some(properties)) => self.set_property(op, 1, Some(changed(&properties.0))),
            (None, None) => {
                let attributes = changed(view.discardable_attrs());
                self.update_extras(op.index, |extras| extras.attributes = attributes);
            }
        }
        self.note_change(op.index);
    }

    /// Replaces all discardable attributes.
    pub fn set_discardable_attrs(&mut self, op: impl Into<Op>, entries: Vec<(Name, Attr)>) {
        let op = self.op_index(op.into());
        let attributes = self.ctx.attr(DictionaryAttr(entries));
        self.update_extras(op, |extras| extras.attributes = attributes);
        self.note_change(op);
    }

    /// Gives the results that have no type yet the one that their rule demands.
    pub(crate) fn infer_results(&mut self, op: Op) -> Result<(), Diagnostic> {
        let layout = self.op(op).schema().layout();
        for info in layout.results.fields.iter().map(|&field| layout.field(field)) {
            let view = OpRef::new(self, op.index);
            let first = match info.position {
                Some(_) => view.results().get(info.at.result.into()),
                None => view.result_group(info.at.result).first(),
            };
            if let Some(result) = first.filter(|result| self.values[result.index()].ty == Type::PENDING) {
                self.values[result.index()].ty = crate::verify::infer_result(view, info)?;
            }
        }
        Ok(())
    }
}
