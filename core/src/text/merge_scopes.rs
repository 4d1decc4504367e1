//! Joins the names of a stretch that was read apart to those of the text before it.
//!
//! There, each name from outside got a placeholder or a block of its own, as if it were defined further on.

use super::name_table::{Group, Key};
use super::scopes::{Label, Scopes};
use crate::ir::{Ir, Shift, Value};
use crate::sorting::sort_by_key;

impl Scopes {
    /// Whether reading the stretch in order would have given no error about a name. `ir` and `part` hold the values
    /// of `self` and of `other`.
    pub(super) fn can_merge(&self, ir: &Ir<'_>, other: &Self, part: &Ir<'_>) -> bool {
        let awaited = |name: Key<'_>, group: Group| {
            let numbers = 0..if self.placeholders.is_empty() { 0 } else { group.count };
            numbers
                .filter_map(|number| {
                    Some((self.placeholders.get(&(name.bytes(), number))?.0, group.first + number))
                })
                .collect::<Vec<_>>()
        };
        let is_new = |name| self.values.get(name).is_none();
        let agree = |ours: Value, theirs: Value| ir.type_of(ours) == part.type_of(theirs);
        let fits = |(name, group): (Key<'_>, Group)| {
            self.placeholders.is_empty()
                || awaited(name, group).into_iter().all(|(ours, index)| agree(ours, part.value_at(index)))
        };
        let is_unique = |((name, _), label): ((Key<'_>, Group), &Label)| {
            !label.is_defined || self.find_label(name).is_none_or(|index| !self.labels[index].is_defined)
        };
        other.values.iter().all(|definition| is_new(definition.0) && fits(definition))
            && other.values.forgotten().all(|(name, group)| is_new(name) && awaited(name, group).is_empty())
            && other.blocks.iter().zip(&other.labels).all(is_unique)
            && other.placeholders.iter().all(|(key, &(theirs, _))| match self.values.get(Key::new(&key.0)) {
                Some(group) => key.1 < group.count && agree(ir.value_at(group.first + key.1), theirs),
                None => self.placeholders.get(key).is_none_or(|&(ours, _)| agree(ours, theirs)),
            })
    }

    /// `ir` has taken the nodes of `other` with this `shift`, and the text of those begins at `offset`.
    pub(super) fn merge(&mut self, ir: &mut Ir<'_>, other: Self, shift: Shift, offset: u32) {
        let mut wanted = Vec::from_iter(other.placeholders);
        // The order of a value's uses must not depend on that of a hash table.
        sort_by_key(&mut wanted, |(_, (value, _))| value.index());
        for (key, (placeholder, at)) in wanted {
            let placeholder = shift.value(placeholder);
            let value = match self.values.get(Key::new(&key.0)) {
                Some(group) => ir.value_at(group.first + key.1),
                None => self.placeholders.entry(key).or_insert((placeholder, at.moved_by(offset))).0,
            };
            ir.replace_all_uses(placeholder, value);
        }
        for (name, group) in other.values.iter() {
            let first = shift.value(ir.value_at(group.first)).index() as u32;
            self.values.push(name, Group { first, ..group });
            for number in 0..if self.placeholders.is_empty() { 0 } else { group.count } {
                if let Some((placeholder, _)) = self.placeholders.remove(&(name.bytes(), number)) {
                    ir.replace_all_uses(placeholder, ir.value_at(first + number));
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
