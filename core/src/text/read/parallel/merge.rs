//! Joins the names of a chunk that was read apart to those of the text before it.
//!
//! There, each name from outside got a placeholder or a block of its own, as if it were defined further on.

use std::ops::Range;

use crate::ir::{Ir, Shift, Value};
use crate::text::read::name_table::{Binding, Key};
use crate::text::read::placeholders::Placeholder;
use crate::text::read::scopes::{Label, Scopes};

impl Scopes {
    /// The numbers in a group that may have a placeholder.
    fn numbers_to_look_up(&self, group: Binding) -> Range<u32> {
        0..if self.placeholders.is_empty() { 0 } else { group.count }
    }

    /// Whether reading the chunk in order would have given no error about a name. `ir` and `part` hold the values
    /// of `self` and of `other`.
    pub(crate) fn can_merge(&self, ir: &Ir<'_>, other: &Self, part: &Ir<'_>) -> bool {
        let is_new = |name| self.values.get(name).is_none();
        let agree = |ours: Value, theirs: Value| ir.type_of(ours) == part.type_of(theirs);
        let fits = |(name, group): (Key<'_>, Binding)| {
            self.numbers_to_look_up(group).all(|number| {
                self.placeholders
                    .get(name, number)
                    .is_none_or(|ours| agree(ours, part.value_at(group.first + number)))
            })
        };
        let has_placeholder = |name, group| {
            self.numbers_to_look_up(group).any(|number| self.placeholders.get(name, number).is_some())
        };
        let is_unique = |((name, _), label): ((Key<'_>, Binding), &Label)| {
            !label.is_defined || self.find_label(name).is_none_or(|index| !self.labels[index].is_defined)
        };
        other.values.iter().all(|definition| is_new(definition.0) && fits(definition))
            && other.values.forgotten().all(|(name, group)| is_new(name) && !has_placeholder(name, group))
            && other.blocks.iter().zip(&other.labels).all(is_unique)
            && other.placeholders.iter().all(|&Placeholder { ref name, number, value, .. }| {
                match self.values.get(name.key()) {
                    Some(group) => number < group.count && agree(ir.value_at(group.first + number), value),
                    None => self.placeholders.get(name.key(), number).is_none_or(|ours| agree(ours, value)),
                }
            })
    }

    /// `ir` has taken the nodes of `other` with this `shift`, and the text of those begins at `offset`.
    pub(crate) fn merge(&mut self, ir: &mut Ir<'_>, other: Self, shift: Shift, offset: u32) {
        let mut wanted = other.placeholders.into_vec();
        // The order of a value's uses must not depend on that of a hash table.
        wanted.sort_by_key(|placeholder| placeholder.value.index());
        for Placeholder { name, number, value, first_use } in wanted {
            let (value, first_use) = (shift.value(value), first_use.moved_by(offset));
            let defined = self.values.get(name.key()).map(|group| ir.value_at(group.first + number));
            match defined.or_else(|| self.placeholders.get(name.key(), number)) {
                Some(known) => ir.replace_all_uses(value, known),
                None => self.placeholders.add(Placeholder { name, number, value, first_use }),
            }
        }
        for (name, group) in other.values.iter() {
            let first = shift.value(ir.value_at(group.first)).index() as u32;
            self.values.push(name, Binding { first, ..group });
            for number in self.numbers_to_look_up(group) {
                if let Some(placeholder) = self.placeholders.remove(name, number) {
                    ir.replace_all_uses(placeholder.value, ir.value_at(first + number));
                }
            }
        }
        for ((name, _), label) in other.blocks.iter().zip(other.labels) {
            let label = Label {
                block: shift.block(label.block),
                first_use: label.first_use.moved_by(offset),
                ..label
            };
            match self.find_label(name).map(|index| &mut self.labels[index]) {
                Some(known) if label.is_defined => {
                    ir.replace_all_branches(std::mem::replace(known, label).block, label.block)
                }
                Some(known) => ir.replace_all_branches(label.block, known.block),
                None => _ = self.add_label(name, label),
            }
        }
    }
}
