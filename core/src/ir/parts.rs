//! Replaces the attributes, types and locations that ops hold.

use super::{BlockRef, Ir, Op, OpRef, RegionRef, Value};
use crate::attrs::{Attr, DictionaryAttr, Location};
use crate::diagnostic::Diagnostic;
use crate::entity::{Child, Replacer};
use crate::types::Type;

/// A new attribute, type or location for one place.
pub(crate) enum PartChange {
    Property(Op, usize, Attr),
    Attributes(Op, Attr),
    Location(Op, Location),
    Type(Value, Type),
    ArgumentLocation(Value, Location),
}

impl OpRef<'_> {
    /// What `replace` changes of this op and of its blocks' arguments. It is told whether a part is of the latter.
    pub(crate) fn part_changes(
        self,
        mut replace: impl FnMut(Child, bool) -> Result<Child, Diagnostic>,
    ) -> Result<Vec<PartChange>, Diagnostic> {
        let (ctx, id, mut changes) = (self.ctx(), self.id(), Vec::new());
        let mut changed = |old: Child, is_inside| {
            let new =
                replace(old, is_inside).map_err(|error| error.note_at(ctx, self.location(), "in this op"))?;
            Ok::<_, Diagnostic>(Some(new).filter(|&new| new != old))
        };
        let location_of = |new: Option<Child>| Location::from_attr(ctx, new?.as_attr()?);
        // The first slot of an unregistered op holds its name.
        for slot in usize::from(!self.is_registered())..self.property_words().len() {
            let is_managed = self.is_registered() && self.schema().layout().properties[slot].is_side_array;
            if let Some(old) = self.property(slot).filter(|_| !is_managed) {
                let new = changed(old.into(), false)?.and_then(Child::as_attr);
                changes.extend(new.map(|new| PartChange::Property(id, slot, new)));
            }
        }
        let attributes = changed(self.discardable_dictionary().into(), false)?.and_then(Child::as_attr);
        changes.extend(attributes.map(|new| PartChange::Attributes(id, new)));
        if let Some(old) = self.location().as_interned() {
            changes.extend(location_of(changed(old.into(), false)?).map(|new| PartChange::Location(id, new)));
        }
        let arguments = self.regions().iter().flat_map(RegionRef::blocks).flat_map(BlockRef::arguments);
        let results = self.results().iter().map(|result| (result, false));
        for (value, is_argument) in results.chain(arguments.map(|argument| (argument, true))) {
            let ty = changed(self.type_of(value).into(), is_argument)?.and_then(Child::as_type);
            changes.extend(ty.map(|new| PartChange::Type(value, new)));
            if let Some(old) = self.ir.value(value).location().as_interned().filter(|_| is_argument) {
                let location = location_of(changed(old.into(), true)?);
                changes.extend(location.map(|new| PartChange::ArgumentLocation(value, new)));
            }
        }
        Ok(changes)
    }
}

impl Ir<'_> {
    /// Applies `replacer` to the attributes and types of `root` and of all that it holds, and to the attributes that
    /// their locations hold. If that fails anywhere, nothing changes.
    ///
    /// ```
    /// use opweave::entity::Replacer;
    /// use opweave::prelude::*;
    ///
    /// let ctx = Context::new(&[]).allow_unregistered(true);
    /// let mut ir = Ir::parse(&ctx, r#"%0 = "t.make"() {size = 4} : () -> memref<i64>"#)?;
    /// let mut narrow = Replacer::new(&ctx, |part| (part == Type::I64.into()).then_some(Type::I32.into()));
    /// ir.replace_parts(ir.root().id(), &mut narrow)?;
    /// assert!(ir.to_string().contains("{size = 4 : i32} : () -> memref<i32>"));
    /// # Ok::<(), Diagnostics>(())
    /// ```
    pub fn replace_parts(
        &mut self,
        root: impl Into<Op>,
        replacer: &mut Replacer<'_>,
    ) -> Result<(), Diagnostic> {
        let changes = self.op(root).walk().map(|op| op.part_changes(|part, _| replacer.child(part)));
        let changes: Vec<_> = changes.collect::<Result<_, _>>()?;
        changes.into_iter().flatten().for_each(|change| self.change_part(change));
        Ok(())
    }

    pub(crate) fn change_part(&mut self, change: PartChange) {
        match change {
            PartChange::Property(op, slot, attr) => self.set_property(op, slot, Some(attr)),
            PartChange::Attributes(op, dictionary) => {
                let entries = dictionary.get::<DictionaryAttr>(self.ctx);
                self.set_discardable_attrs(op, entries.map_or_else(Vec::new, |entries| entries.0.clone()));
            }
            PartChange::Location(op, location) => self.set_location(op, location),
            PartChange::Type(value, ty) => self.set_type(value, ty),
            PartChange::ArgumentLocation(value, location) => self.set_value_location(value, location),
        }
    }
}
