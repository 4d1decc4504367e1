//! The names of the values or blocks that are visible, innermost last.
//!
//! It is a chained hash table whose entries lie on a stack, so leaving a region only pops them.

use std::hash::BuildHasher;

use super::OperandName;

const NONE: u32 = u32::MAX;

/// One name, for `count` consecutive things.
struct Definition {
    /// The last eight bytes of the name, which for most names is all.
    tail: u64,
    /// Where the rest of the name ends in the text; zero if there is none.
    head_end: u32,
    /// The definition before it in its bucket.
    next: u32,
    first: u32,
    count: u32,
}

#[derive(Default)]
pub(super) struct NameTable {
    definitions: Vec<Definition>,
    /// The last definition of each bucket. Their number is a power of two, or zero before the first.
    buckets: Vec<u32>,
    hasher: foldhash::fast::RandomState,
}

impl NameTable {
    pub(super) fn len(&self) -> usize {
        self.definitions.len()
    }

    #[inline(always)]
    fn bucket(&self, head: &[u8], tail: u64) -> usize {
        // Names are numbered in sequence and used soon after, so those that differ only in their last two digits
        // get neighbouring buckets. In a long function that spares most misses of the cache.
        let stem =
            if head.is_empty() { self.hasher.hash_one(tail >> 16) } else { self.long_hash(head, tail >> 16) };
        let place = 10 * usize::from((tail >> 8) as u8) + usize::from(tail as u8);
        (stem as usize).wrapping_add(place) & self.buckets.len().wrapping_sub(1)
    }

    #[inline(never)]
    fn long_hash(&self, head: &[u8], rest: u64) -> u64 {
        self.hasher.hash_one((head, rest))
    }

    /// The first thing of the latest definition of a name, and their number.
    #[inline(always)]
    pub(super) fn get(&self, text: &[u8], name: &OperandName<'_>) -> Option<(u32, u32)> {
        let (head, tail) = split(text, name);
        let mut next = *self.buckets.get(self.bucket(head, tail))?;
        while let Some(definition) = self.definitions.get(next as usize) {
            // Only the first byte of a name is its sigil, so equal tails of a short name mean equal lengths.
            if definition.tail == tail
                && (head.is_empty() || text[..definition.head_end as usize].ends_with(head))
            {
                return Some((definition.first, definition.count));
            }
            next = definition.next;
        }
        None
    }

    #[inline(always)]
    pub(super) fn push(&mut self, text: &[u8], name: &OperandName<'_>, first: u32, count: u32) {
        if self.definitions.len() == self.buckets.len() {
            self.grow(text);
        }
        let (head, tail) = split(text, name);
        let (bucket, head_end) =
            (self.bucket(head, tail), if head.is_empty() { 0 } else { name.at.offset + head.len() as u32 });
        let next = std::mem::replace(&mut self.buckets[bucket], self.definitions.len() as u32);
        self.definitions.push(Definition { tail, head_end, next, first, count });
    }

    #[cold]
    fn grow(&mut self, text: &[u8]) {
        self.buckets = vec![NONE; 4 * self.buckets.len().max(256)];
        for index in 0..self.definitions.len() {
            let bucket = self.bucket(self.definitions[index].head(text), self.definitions[index].tail);
            self.definitions[index].next = std::mem::replace(&mut self.buckets[bucket], index as u32);
        }
    }

    /// Forgets all names but the first `kept`.
    #[inline]
    pub(super) fn truncate(&mut self, text: &[u8], kept: usize) {
        for definition in self.definitions[kept..].iter().rev() {
            let bucket = self.bucket(definition.head(text), definition.tail);
            self.buckets[bucket] = definition.next;
        }
        self.definitions.truncate(kept);
    }
}

impl Definition {
    #[inline]
    fn head<'t>(&self, text: &'t [u8]) -> &'t [u8] {
        let before = &text[..self.head_end as usize];
        &before[before.iter().rposition(|byte| b"%^".contains(byte)).unwrap_or(0)..]
    }
}

/// A name without its last eight bytes, and those.
#[inline(always)]
fn split<'n>(text: &[u8], name: &OperandName<'n>) -> (&'n [u8], u64) {
    let length = name.text.len();
    let tail = match text[..name.at.offset as usize + length].last_chunk() {
        Some(&bytes) => u64::from_be_bytes(bytes) & (u64::MAX >> (64 - 8 * length.clamp(1, 8))),
        None => name.text.iter().fold(0, |tail, &byte| tail << 8 | u64::from(byte)),
    };
    (&name.text[..length.saturating_sub(8)], tail)
}
