//! What the aliases of a file that is being read stand for.

use super::name_table::{Binding, Key, NameTable};
use crate::text::aliasable::Aliasable;

/// What a short text stands for.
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
    }
}
