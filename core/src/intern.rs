//! Gives each distinct type or attribute one index, from any thread.
//!
//! Entries never move, and never change but to get a body, so reading one takes no lock. Neither does finding a recently used one.

use std::any::{Any, TypeId};
use std::borrow::Borrow;
use std::hash::{BuildHasher, Hash};
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock};

use hashbrown::hash_table::{self, HashTable};

use crate::attrs::{ArrayAttr, DenseArray, IntegerAttr, StringAttr, SymbolRef, TypeAttr};
use crate::dialect::namespace_of;
use crate::entity::{Child, Entity};
use crate::schema::CaseAttr;
use crate::types::{FunctionType, MemRefType, TensorType, VectorType};

const SHARDS: usize = 16;
const SMALLEST_SHARD: usize = 28;
const RECENT: usize = 1024;
const PAGE: usize = 128;
/// How many entries lie in pages.
const EARLY: usize = 128 * PAGE;

type Page = [OnceLock<Entry>; PAGE];

/// Built in place, since a page on the stack would be copied whole.
fn new_page() -> Box<Page> {
    let slots: Box<[_]> = (0..PAGE).map(|_| OnceLock::new()).collect();
    slots.try_into().unwrap_or_else(|_| unreachable!("it has that length"))
}

pub(crate) struct Entry {
    pub(crate) value: Stored,
    /// It grows when the entity gets a body.
    depth: AtomicU32,
    is_recursive: bool,
}

impl Entry {
    #[inline]
    pub(crate) fn summary(&self) -> Summary {
        Summary { depth: self.depth.load(Ordering::Relaxed), is_recursive: self.is_recursive }
    }
}

macro_rules! stored {
    ($($kind:ident in $holder:ty,)*) => {
        /// An entity. Telling the commonest kinds apart takes no virtual call, and the small ones need no box.
        pub(crate) enum Stored {
            $($kind($holder),)*
            /// With its kind, so that only the right guess takes a virtual call.
            Other(TypeId, Box<dyn Entity>),
        }

        impl Stored {
            /// Once inlined, only one arm is left.
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn as_kind(&self, kind: TypeId) -> Option<&dyn Any> {
                match self {
                    $(Self::$kind(value) if kind == TypeId::of::<$kind>() => Some(Borrow::<$kind>::borrow(value)),)*
                    Self::Other(other, value) if $(kind != TypeId::of::<$kind>() &&)* *other == kind => Some(&**value),
                    _ => None,
                }
            }
        }

        impl From<Box<dyn Entity>> for Stored {
            fn from(value: Box<dyn Entity>) -> Self {
                let kind = (&*value as &dyn Any).type_id();
                $(if kind == TypeId::of::<$kind>() {
                    let value = (value as Box<dyn Any>).downcast::<$kind>().expect("the kind was just checked");
                    return Self::$kind((*value).into());
                })*
                Self::Other(kind, value)
            }
        }

        impl std::ops::Deref for Stored {
            type Target = dyn Entity;

            #[inline]
            fn deref(&self) -> &Self::Target {
                match self {
                    $(Self::$kind(value) => Borrow::<$kind>::borrow(value),)*
                    Self::Other(_, value) => &**value,
                }
            }
        }
    };
}

stored! {
    ArrayAttr in ArrayAttr,
    IntegerAttr in IntegerAttr,
    StringAttr in StringAttr,
    SymbolRef in SymbolRef,
    TypeAttr in TypeAttr,
    CaseAttr in Box<CaseAttr>,
    DenseArray in Box<DenseArray>,
    FunctionType in Box<FunctionType>,
    MemRefType in Box<MemRefType>,
    VectorType in Box<VectorType>,
    TensorType in Box<TensorType>,
}

/// Facts about an entity and all its parts, so that nobody has to recurse to learn them.
#[derive(Clone, Copy, Default)]
pub(crate) struct Summary {
    /// How deep it nests. A body that was set after this was made does not count.
    pub(crate) depth: u32,
    /// Whether it is or holds a type that may refer to itself.
    pub(crate) is_recursive: bool,
}

/// The high halves of hashes, with indices. Threads that lock different shards share no cache line.
#[derive(Default)]
#[repr(align(64))]
struct Shard(Mutex<HashTable<(u32, u32)>>);

/// The hash for a table that keeps only half of each. A table looks at both ends.
#[inline]
pub(crate) fn widen(half: u32) -> u64 {
    u64::from(half) << 32 | u64::from(half)
}

pub(crate) struct Interner {
    /// Few modules have more entries than fit here, where they are quicker to find.
    early: [OnceLock<Box<Page>>; EARLY / PAGE],
    /// Boxed, so that counting does not disturb the threads that read `early`.
    early_count: Box<AtomicUsize>,
    later: boxcar::Vec<Entry>,
    shards: Box<[Shard; SHARDS]>,
    /// For each bucket of hashes, the high half of the hash and the index that was last looked up.
    recent: Box<[AtomicU64]>,
    hasher: foldhash::fast::RandomState,
    /// The loaded dialects, sorted.
    dialects: Vec<&'static str>,
    /// Whether an entry belongs to another, so that the verifier has to look for such.
    pub(crate) has_unloaded: AtomicBool,
}

impl Interner {
    pub(crate) fn new(dialects: Vec<&'static str>) -> Self {
        Self {
            dialects,
            has_unloaded: AtomicBool::new(false),
            early: [const { OnceLock::new() }; EARLY / PAGE],
            early_count: Box::default(),
            later: boxcar::Vec::new(),
            shards: Default::default(),
            recent: (0..RECENT).map(|_| AtomicU64::new(0)).collect(),
            hasher: Default::default(),
        }
    }

    #[inline(always)]
    pub(crate) fn entry(&self, index: u32) -> &Entry {
        let page = self.early.get(index as usize / PAGE).and_then(OnceLock::get);
        page.and_then(|page| page[index as usize % PAGE].get()).unwrap_or_else(|| self.later_entry(index))
    }

    #[inline(never)]
    fn later_entry(&self, index: u32) -> &Entry {
        let entry = (index as usize).checked_sub(EARLY).and_then(|index| self.later.get(index));
        entry.expect("this type or attribute belongs to another context")
    }

    fn push(&self, entry: Entry) -> usize {
        if entry.value.name().is_some_and(|name| self.dialects.binary_search(&namespace_of(name)).is_err()) {
            self.has_unloaded.store(true, Ordering::Relaxed);
        }
        let claim = |count| (count < EARLY).then_some(count + 1);
        match self.early_count.fetch_update(Ordering::Relaxed, Ordering::Relaxed, claim) {
            Ok(index) => {
                let page = self.early[index / PAGE].get_or_init(new_page);
                page[index % PAGE].get_or_init(|| entry);
                index
            }
            Err(_) => EARLY + self.later.push(entry),
        }
    }

    #[inline(always)]
    pub(crate) fn get<T: Any>(&self, index: u32) -> Option<&T> {
        self.entry(index).value.as_kind(TypeId::of::<T>())?.downcast_ref()
    }

    #[inline]
    pub(crate) fn entry_of(&self, child: Child) -> Option<&Entry> {
        child.index().map(|index| self.entry(index))
    }

    #[inline]
    pub(crate) fn summary(&self, child: Child) -> Summary {
        self.entry_of(child).map(Entry::summary).unwrap_or_default()
    }

    pub(crate) fn intern<T: Entity + Hash + Eq>(&self, value: T) -> u32 {
        let hash = self.hasher.hash_one((TypeId::of::<T>(), &value));
        let guess = self.recent[hash as usize % RECENT].load(Ordering::Acquire);
        if guess != 0 && guess >> 32 == hash >> 32 && self.get(guess as u32) == Some(&value) {
            return guess as u32;
        }
        self.find_or_add(hash, Box::new(value), |a, b| a.downcast_ref::<T>() == b.downcast_ref())
    }

    fn find_or_add(&self, hash: u64, value: Box<dyn Entity>, same: fn(&dyn Any, &dyn Any) -> bool) -> u32 {
        let high = (hash >> 32) as u32;
        let mut table = crate::parallel::lock(&self.shards[hash as usize % SHARDS].0);
        if table.is_empty() {
            table.reserve(SMALLEST_SHARD, |&(high, _)| widen(high));
        }
        let is_match =
            |&(other, index): &(u32, u32)| other == high && same(&*self.entry(index).value, &*value);
        let (index, is_new) = match table.entry(widen(high), is_match, |&(high, _)| widen(high)) {
            hash_table::Entry::Occupied(found) => (found.get().1 as usize, false),
            hash_table::Entry::Vacant(free) => {
                let Summary { depth, is_recursive } = self.summarize(&*value);
                let index = self.push(Entry { value: value.into(), depth: depth.into(), is_recursive });
                assert!(index < 1 << 30, "a context holds at most 2^30 types and attributes");
                free.insert((high, index as u32));
                (index, true)
            }
        };
        // Where there are very many entries, most are met only once.
        if !is_new || index < EARLY {
            self.recent[hash as usize % RECENT]
                .store(u64::from(high) << 32 | index as u64, Ordering::Release);
        }
        index as u32
    }

    /// Counts the body that an entry has just been given.
    pub(crate) fn record_depth(&self, entry: &Entry) {
        entry.depth.fetch_max(self.summarize(&*entry.value).depth, Ordering::Relaxed);
    }

    fn summarize(&self, value: &dyn Entity) -> Summary {
        let mut summary =
            Summary { depth: crate::attrs::own_depth(value), is_recursive: value.named_body().is_some() };
        value.children(&mut |child| {
            let part = self.summary(child);
            summary.depth = summary.depth.max(part.depth + 1);
            summary.is_recursive |= part.is_recursive;
        });
        summary
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn entries_stay_small() {
        assert_eq!(size_of::<super::Stored>(), 40);
    }
}
