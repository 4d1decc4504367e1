//! What stands for each value and block in a copy.

use foldhash::HashMap;

use super::{Block, Value};

const PAGE: usize = 64;
/// No IR has the tag zero.
const ABSENT: Value = Value { index: 0, arena: 0 };

/// What stands for each value and block in a copy. Copying adds all that it defines.
///
/// The values of one function have nearby indices, so they are kept in pages, and the table of those stays tiny.
#[derive(Clone, Debug, Default)]
pub struct Mapping {
    directory: HashMap<u64, usize>,
    pages: Vec<[Value; PAGE]>,
    /// The keys and positions of the pages that were used last. No key is zero.
    recent: [(u64, usize); 8],
    blocks: HashMap<Block, Block>,
}

#[inline]
fn page_key(value: Value) -> u64 {
    u64::from(value.arena) << 32 | (value.index() / PAGE) as u64
}

impl Mapping {
    /// Makes copies use `new` in the place of `old`.
    #[inline]
    pub fn insert(&mut self, old: Value, new: Value) {
        *self.slot(old) = new;
    }

    #[inline(always)]
    fn slot(&mut self, old: Value) -> &mut Value {
        let (key, (recent_key, recent_page)) = (page_key(old), self.recent[old.index() / PAGE % 8]);
        let page = if recent_key == key { recent_page } else { self.open_page(key) };
        &mut self.pages[page][old.index() % PAGE]
    }

    /// Like [`value`](Self::value), but quicker for values that lie near each other.
    #[inline(always)]
    pub(super) fn nearby_value(&mut self, value: Value) -> Value {
        Some(*self.slot(value)).filter(|&new| new != ABSENT).unwrap_or(value)
    }

    #[inline(never)]
    fn open_page(&mut self, key: u64) -> usize {
        let page = *self.directory.entry(key).or_insert(self.pages.len());
        if page == self.pages.len() {
            self.pages.push([ABSENT; PAGE]);
        }
        self.recent[key as usize % 8] = (key, page);
        page
    }

    /// Makes copies branch to `new` in the place of `old`.
    pub fn insert_block(&mut self, old: Block, new: Block) {
        self.blocks.insert(old, new);
    }

    /// What stands for `value`: itself, if nothing else does.
    #[inline]
    pub fn value(&self, value: Value) -> Value {
        let new = self.directory.get(&page_key(value)).map(|&page| self.pages[page][value.index() % PAGE]);
        new.filter(|&new| new != ABSENT).unwrap_or(value)
    }

    /// What stands for `block`: itself, if nothing else does.
    pub fn block(&self, block: Block) -> Block {
        self.blocks.get(&block).copied().unwrap_or(block)
    }
}
