//! A side table with an entry for each type and attribute of a context.

use std::sync::OnceLock;

const PAGE: usize = 64;
/// Enough for all indices of the interner.
const SHELVES: usize = 25;

type Page<T> = OnceLock<Box<[T]>>;

/// Threads may share it. Entries are made a page at a time, when one of them is first asked for.
pub(crate) struct EntityTable<T> {
    /// Each holds twice as many pages as the one before it.
    shelves: [OnceLock<Box<[Page<T>]>>; SHELVES],
}

impl<T> Default for EntityTable<T> {
    fn default() -> Self {
        Self { shelves: [const { OnceLock::new() }; SHELVES] }
    }
}

impl<T: Default> EntityTable<T> {
    /// The entry for an index of the interner.
    #[inline(always)]
    pub(crate) fn get(&self, index: u32) -> &T {
        let page_number = index as usize / PAGE + 1;
        let shelf = page_number.ilog2() as usize;
        let pages = self.shelves[shelf].get_or_init(|| defaults(1 << shelf));
        &pages[page_number - (1 << shelf)].get_or_init(|| defaults(PAGE))[index as usize % PAGE]
    }
}

fn defaults<T: Default>(count: usize) -> Box<[T]> {
    std::iter::repeat_with(T::default).take(count).collect()
}
