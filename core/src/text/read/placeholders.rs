//! The values that stand in for names which are used before their definition.
//!
//! In a chunk of a long function that is every name from outside, so they are looked up very often.

use std::hash::BuildHasher;

use hashbrown::HashTable;

use super::name_table::{Key, OwnedKey};
use crate::ir::Value;
use crate::text::Checkpoint;

pub(crate) struct Placeholder {
    pub(crate) name: OwnedKey,
    /// Which of the values with that name.
    pub(crate) number: u32,
    pub(crate) value: Value,
    pub(crate) first_use: Checkpoint,
}

impl Placeholder {
    #[inline]
    fn is_for(&self, name: Key<'_>, number: u32) -> bool {
        self.number == number && self.name.key() == name
    }
}

#[derive(Default)]
pub(crate) struct Placeholders {
    table: HashTable<Placeholder>,
    hasher: foldhash::fast::RandomState,
}

impl Placeholders {
    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.table.is_empty()
    }

    #[inline]
    pub(crate) fn get(&self, name: Key<'_>, number: u32) -> Option<Value> {
        let found = self.table.find(self.hasher.hash_one((name, number)), |other| other.is_for(name, number));
        found.map(|placeholder| placeholder.value)
    }

    /// Its name must have no placeholder yet.
    pub(crate) fn add(&mut self, placeholder: Placeholder) {
        let hash =
            |Placeholder { name, number, .. }: &Placeholder| self.hasher.hash_one((name.key(), *number));
        self.table.insert_unique(hash(&placeholder), placeholder, hash);
    }

    pub(crate) fn remove(&mut self, name: Key<'_>, number: u32) -> Option<Placeholder> {
        let found =
            self.table.find_entry(self.hasher.hash_one((name, number)), |other| other.is_for(name, number));
        Some(found.ok()?.remove().0)
    }

    /// In no fixed order.
    pub(crate) fn iter(&self) -> impl Iterator<Item = &Placeholder> {
        self.table.iter()
    }

    /// In no fixed order.
    pub(crate) fn into_vec(self) -> Vec<Placeholder> {
        self.table.into_iter().collect()
    }
}
