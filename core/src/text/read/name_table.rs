//! The names of the values, blocks or aliases that are visible, innermost last.
//!
//! It is a chained hash table whose entries lie on a stack, so leaving a region only pops them.

use std::hash::{BuildHasher, Hash, Hasher};

use crate::room::push_temporary;
use crate::text::OperandName;

const NONE: u32 = u32::MAX;

/// A name with its sigil. No other byte of it is a sigil or zero.
#[derive(Clone, Copy)]
pub(crate) struct Key<'n> {
    head: &'n [u8],
    /// The last eight bytes, which for most names is all.
    tail: u64,
}

impl<'n> Key<'n> {
    pub(crate) fn new(name: &'n [u8]) -> Self {
        let (head, tail) = name.split_at(name.len().saturating_sub(8));
        Self { head, tail: tail.iter().fold(0, |tail, &byte| tail << 8 | u64::from(byte)) }
    }

    /// The same as `new`, in one load from the `text` that the name is in.
    #[inline(always)]
    pub(crate) fn in_text(text: &[u8], name: &OperandName<'n>) -> Self {
        let length = name.text.len();
        let Some(&last) = text[..name.at.offset as usize + length].last_chunk() else {
            return Self::new(name.text);
        };
        let tail = u64::from_be_bytes(last) & (u64::MAX >> (64 - 8 * length.clamp(1, 8)));
        Self { head: &name.text[..length.saturating_sub(8)], tail }
    }

    /// Whether it is the name with this tail and head. The tail of a short name has the sigil, so it equals that
    /// of no long one, and the head is rarely needed.
    #[inline(always)]
    fn is<'h>(&self, tail: u64, head: impl FnOnce() -> &'h [u8]) -> bool {
        self.tail == tail && (self.head.is_empty() || self.head == head())
    }

    pub(crate) fn to_owned(self) -> OwnedKey {
        OwnedKey { head: self.head.into(), tail: self.tail }
    }

    pub(crate) fn bytes(self) -> Vec<u8> {
        self.head
            .iter()
            .copied()
            .chain(self.tail.to_be_bytes().into_iter().filter(|&byte| byte != 0))
            .collect()
    }
}

impl PartialEq for Key<'_> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.is(other.tail, || other.head)
    }
}

impl Hash for Key<'_> {
    #[inline(always)]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.tail);
        if !self.head.is_empty() {
            state.write(self.head);
        }
    }
}

/// A [`Key`] that outlives its text.
pub(crate) struct OwnedKey {
    head: Box<[u8]>,
    tail: u64,
}

impl OwnedKey {
    #[inline]
    pub(crate) fn key(&self) -> Key<'_> {
        Key { head: &self.head, tail: self.tail }
    }
}

/// What a name stands for: things with consecutive indices.
#[derive(Clone, Copy)]
pub(crate) struct Binding {
    pub(crate) first: u32,
    pub(crate) count: u32,
}

#[derive(Clone, Copy)]
struct Definition {
    tail: u64,
    /// Where its head begins in `heads`, if it has one.
    head: u32,
    /// The definition before it in its bucket.
    next: u32,
    group: Binding,
}

#[derive(Clone, Default)]
pub(crate) struct NameTable {
    definitions: Vec<Definition>,
    /// The last definition of each bucket. Their number is a power of two, or zero before the first.
    buckets: Vec<u32>,
    /// Each is followed by a zero.
    heads: Vec<u8>,
    hasher: foldhash::fast::RandomState,
    /// The definitions that are no longer visible, if they are kept.
    forgotten: Option<Vec<Definition>>,
}

impl NameTable {
    /// A table that also knows the names that it has [`forgotten`](Self::forgotten).
    pub(crate) fn with_history() -> Self {
        Self { forgotten: Some(Vec::new()), ..Self::default() }
    }

    pub(crate) fn len(&self) -> usize {
        self.definitions.len()
    }

    #[inline(always)]
    fn key(&self, definition: &Definition) -> Key<'_> {
        let head = self
            .heads
            .get(definition.head as usize..)
            .map(|rest| &rest[..memchr::memchr(0, rest).unwrap_or(0)]);
        Key { head: head.unwrap_or_default(), tail: definition.tail }
    }

    /// The visible names, in the order of their definitions.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (Key<'_>, Binding)> {
        self.definitions.iter().map(|definition| (self.key(definition), definition.group))
    }

    pub(crate) fn forgotten(&self) -> impl Iterator<Item = (Key<'_>, Binding)> {
        self.forgotten.iter().flatten().map(|definition| (self.key(definition), definition.group))
    }

    #[inline(always)]
    fn bucket(&self, Key { head, tail }: Key<'_>) -> usize {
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

    /// The latest definition of a name.
    #[inline(always)]
    pub(crate) fn get(&self, key: Key<'_>) -> Option<Binding> {
        let mut next = *self.buckets.get(self.bucket(key))?;
        while let Some(definition) = self.definitions.get(next as usize) {
            if key.is(definition.tail, || self.key(definition).head) {
                return Some(definition.group);
            }
            next = definition.next;
        }
        None
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, key: Key<'_>, group: Binding) {
        if self.definitions.len() == self.buckets.len() {
            self.grow();
        }
        let (bucket, head) =
            (self.bucket(key), if key.head.is_empty() { NONE } else { self.heads.len() as u32 });
        if head != NONE {
            self.heads.extend_from_slice(key.head);
            self.heads.push(0);
        }
        let next = std::mem::replace(&mut self.buckets[bucket], self.definitions.len() as u32);
        push_temporary(&mut self.definitions, Definition { tail: key.tail, head, next, group });
    }

    #[cold]
    fn grow(&mut self) {
        self.buckets = vec![NONE; 4 * self.buckets.len().max(256)];
        for index in 0..self.definitions.len() {
            let bucket = self.bucket(self.key(&self.definitions[index]));
            self.definitions[index].next = std::mem::replace(&mut self.buckets[bucket], index as u32);
        }
    }

    /// Forgets all names but the first `kept`.
    #[inline]
    pub(crate) fn truncate(&mut self, kept: usize) {
        let mut heads_end = self.heads.len();
        if self.definitions.len() - kept > self.buckets.len() / 8 && kept == 0 {
            self.buckets = Vec::new();
            heads_end = 0;
        } else {
            for definition in self.definitions[kept..].iter().rev() {
                let bucket = self.bucket(self.key(definition));
                self.buckets[bucket] = definition.next;
                heads_end = heads_end.min(definition.head as usize);
            }
        }
        match &mut self.forgotten {
            Some(forgotten) => forgotten.extend_from_slice(&self.definitions[kept..]),
            None => self.heads.truncate(heads_end),
        }
        self.definitions.truncate(kept);
    }
}
