//! The names of the values that are visible, innermost last.
//!
//! It is a chained hash table whose entries lie on a stack, so leaving a region only pops them.

use std::hash::BuildHasher;

use super::OperandName;

const NONE: u32 = u32::MAX;

/// One name, for one value or for a group of consecutive results.
struct Definition {
    /// The last eight bytes of the name, which for most names is all.
    tail: u64,
    /// Where the rest of the name ends in the text.
    head_end: u32,
    hash: u32,
    /// The definition before it in its bucket.
    next: u32,
    first: u32,
    count: u32,
}

pub(super) struct ValueTable {
    definitions: Vec<Definition>,
    /// The last definition of each bucket. Their number is a power of two.
    buckets: Vec<u32>,
    hasher: foldhash::fast::RandomState,
}

impl Default for ValueTable {
    fn default() -> Self {
        Self { definitions: Vec::new(), buckets: vec![NONE; 512], hasher: Default::default() }
    }
}

impl ValueTable {
    pub(super) fn len(&self) -> usize {
        self.definitions.len()
    }

    #[inline(always)]
    fn bucket(&self, hash: u32) -> usize {
        hash as usize & (self.buckets.len() - 1)
    }

    #[inline(always)]
    fn find(&self, text: &[u8], name: &OperandName<'_>) -> (u64, u32, Option<&Definition>) {
        let (head, length) = (&name.text[..name.text.len().saturating_sub(8)], name.text.len());
        let tail = match text[..name.at.offset as usize + length].last_chunk() {
            Some(&bytes) => u64::from_be_bytes(bytes) & (u64::MAX >> (64 - 8 * length.clamp(1, 8))),
            None => name.text.iter().fold(0, |tail, &byte| tail << 8 | u64::from(byte)),
        };
        // Values are numbered in sequence and used soon after, so names that differ only in their last two digits
        // get neighbouring buckets. In a long function that spares most misses of the cache.
        let stem =
            if head.is_empty() { self.hasher.hash_one(tail >> 16) } else { self.long_hash(head, tail >> 16) };
        let hash = (stem as u32).wrapping_add(10 * u32::from((tail >> 8) as u8) + u32::from(tail as u8));
        let mut next = self.buckets[self.bucket(hash)];
        while let Some(definition) = self.definitions.get(next as usize) {
            // Only the first byte of a name is `%`, so equal tails of a short name mean equal lengths.
            if definition.tail == tail
                && (head.is_empty() || text[..definition.head_end as usize].ends_with(head))
            {
                return (tail, hash, Some(definition));
            }
            next = definition.next;
        }
        (tail, hash, None)
    }

    #[inline(never)]
    fn long_hash(&self, head: &[u8], rest: u64) -> u64 {
        self.hasher.hash_one((head, rest))
    }

    /// The index of the first value with this name, and their number.
    #[inline(always)]
    pub(super) fn get(&self, text: &[u8], name: &OperandName<'_>) -> Option<(u32, u32)> {
        self.find(text, name).2.map(|definition| (definition.first, definition.count))
    }

    /// Fails with the first value that has the name already.
    #[inline(always)]
    pub(super) fn insert(
        &mut self,
        text: &[u8],
        name: &OperandName<'_>,
        first: u32,
        count: u32,
    ) -> Result<(), u32> {
        let (tail, hash, earlier) = self.find(text, name);
        earlier.map_or(Ok(()), |earlier| Err(earlier.first))?;
        let (bucket, head_end) =
            (self.bucket(hash), name.at.offset + name.text.len().saturating_sub(8) as u32);
        let next = std::mem::replace(&mut self.buckets[bucket], self.definitions.len() as u32);
        self.definitions.push(Definition { tail, head_end, hash, next, first, count });
        if 2 * self.definitions.len() > self.buckets.len() {
            self.grow();
        }
        Ok(())
    }

    #[cold]
    fn grow(&mut self) {
        self.buckets = vec![NONE; 4 * self.buckets.len()];
        for index in 0..self.definitions.len() {
            let bucket = self.bucket(self.definitions[index].hash);
            self.definitions[index].next = std::mem::replace(&mut self.buckets[bucket], index as u32);
        }
    }

    /// Forgets all names but the first `kept`.
    pub(super) fn truncate(&mut self, kept: usize) {
        let mask = self.buckets.len() - 1;
        for definition in self.definitions.drain(kept..).rev() {
            self.buckets[definition.hash as usize & mask] = definition.next;
        }
    }
}
