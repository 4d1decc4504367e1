//! What the aliases of a file that is being read stand for.

use std::sync::Arc;

use foldhash::HashMap;

use super::name_table::{Binding, Key, NameTable};
use super::parser::ascii;
use crate::entity::Child;
use crate::text::aliasable::Aliasable;

/// What an alias, or another short text, stands for.
#[derive(Clone, Copy)]
pub(crate) struct AliasValue {
    pub(crate) subject: Aliasable,
    /// How many bytes each use of it adds to the file when that is written out.
    pub(crate) growth: u64,
}

/// The aliases of a file that is being read, by their names with the sigil.
#[derive(Clone, Default)]
pub(crate) struct AliasTable {
    names: NameTable,
    values: Vec<AliasValue>,
    /// Without the sigil.
    first_names: HashMap<Child, Arc<str>>,
}

impl AliasTable {
    #[inline]
    pub(crate) fn get(&self, name: &[u8]) -> Option<AliasValue> {
        let [b'#' | b'!', ..] = name else { return None };
        self.names.get(Key::new(name)).map(|group| self.values[group.first as usize])
    }

    pub(crate) fn insert(&mut self, name: &[u8], value: AliasValue) {
        self.names.push(Key::new(name), Binding { first: self.values.len() as u32, count: 1 });
        self.values.push(value);
        if let Aliasable::Entity(child) = value.subject {
            self.first_names.entry(child).or_insert_with(|| ascii(&name[1..]).into());
        }
    }

    /// The first name of something, so that texts which differ only in their names for it are equal.
    pub(crate) fn name_of(&self, child: Child) -> Option<Arc<str>> {
        self.first_names.get(&child).cloned()
    }
}
