//! What stands for each value and block in a copy.

use foldhash::HashMap;
use smallvec::SmallVec;

use super::{Block, SideTable, Value};

/// No IR has the tag zero.
const ABSENT: Value = Value { index: 0, arena: 0 };

/// What stands for each value and block in a copy. Copying adds all that it defines.
#[derive(Clone, Debug, Default)]
pub struct Mapping {
    /// A table for each IR that is copied from.
    values: SmallVec<[SideTable<Value, Value>; 1]>,
    blocks: HashMap<Block, Block>,
}

impl Mapping {
    /// Makes copies use `new` in the place of `old`.
    #[inline]
    pub fn insert(&mut self, old: Value, new: Value) {
        match self.values.iter_mut().find(|table| table.accepts(old)) {
            Some(table) => table[old] = new,
            None => self.insert_in_new_table(old, new),
        }
    }

    #[cold]
    fn insert_in_new_table(&mut self, old: Value, new: Value) {
        let mut table = SideTable::filled_with(ABSENT);
        table[old] = new;
        self.values.push(table);
    }

    /// Makes copies branch to `new` in the place of `old`.
    pub fn insert_block(&mut self, old: Block, new: Block) {
        self.blocks.insert(old, new);
    }

    /// What stands for `value`: itself, if nothing else does.
    #[inline]
    pub fn value(&self, value: Value) -> Value {
        let new = self.values.iter().find(|table| table.accepts(value)).map(|table| table[value]);
        new.filter(|&new| new != ABSENT).unwrap_or(value)
    }

    /// What stands for `block`: itself, if nothing else does.
    pub fn block(&self, block: Block) -> Block {
        self.blocks.get(&block).copied().unwrap_or(block)
    }
}
