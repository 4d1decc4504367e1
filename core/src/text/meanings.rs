//! What aliases stand for.

use super::name_table::{Group, Key, NameTable};
use crate::attrs::Location;
use crate::entity::Child;

/// What can have an alias.
#[derive(Clone, Copy)]
pub(super) enum Subject {
    Entity(Child),
    /// A file may have one for each op, so they are not made attributes without need.
    Location(Location),
}

impl Subject {
    /// An entity if the location is one already.
    #[inline]
    pub(super) fn of(location: Location) -> Self {
        location.as_interned().map_or(Self::Location(location), |attr| Self::Entity(attr.into()))
    }
}

/// What a short text stands for.
#[derive(Clone, Copy)]
pub(super) struct Meaning {
    pub(super) subject: Subject,
    /// How many bytes each use of it adds to the file when that is written out.
    pub(super) growth: u64,
}

/// The aliases of a file that is being read, by their names with the sigil.
#[derive(Clone, Default)]
pub(super) struct Meanings {
    names: NameTable,
    meanings: Vec<Meaning>,
}

impl Meanings {
    #[inline]
    pub(super) fn get(&self, name: &[u8]) -> Option<Meaning> {
        let [b'#' | b'!', ..] = name else { return None };
        self.names.get(Key::new(name)).map(|group| self.meanings[group.first as usize])
    }

    pub(super) fn insert(&mut self, name: &[u8], meaning: Meaning) {
        self.names.push(Key::new(name), Group { first: self.meanings.len() as u32, count: 1 });
        self.meanings.push(meaning);
    }
}
