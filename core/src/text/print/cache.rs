//! What printing has learnt about the types and attributes of a context.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8};

use super::buffer::Snippet;
use crate::entity::{Child, EntityTable};
use crate::limits::with_stack;
use crate::text::builtin::is_recorded_in_file;
use crate::text::format::entity::alias_of;
use crate::{Context, Extension};

/// Longer texts are printed afresh each time.
const LONGEST_CACHED: usize = 200;

const UNKNOWN: u8 = 0;
const SAME_IN_ALL_FILES: u8 = 1;
const DEPENDS_ON_FILE: u8 = 2;

pub(crate) struct PrintCache(EntityTable<CacheEntry>);

#[derive(Default)]
pub(crate) struct CacheEntry {
    dependence: AtomicU8,
    was_printed: AtomicBool,
    /// Its text, once printed twice, if that is short and the same in every file.
    pub(crate) text: OnceLock<Snippet>,
}

impl Extension for PrintCache {
    fn new(_: &Context) -> Self {
        Self(EntityTable::default())
    }
}

impl PrintCache {
    #[inline(always)]
    pub(crate) fn entry(&self, index: u32) -> &CacheEntry {
        self.0.get(index)
    }

    /// Whether its text depends on the rest of the file, through aliases, numbering or resources.
    #[inline]
    pub(crate) fn depends_on_file(&self, ctx: &Context, child: Child) -> bool {
        child.index().is_some_and(|index| match self.entry(index).dependence.load(Relaxed) {
            UNKNOWN => with_stack(ctx.interner.summary(child).depth, || self.find_dependence(ctx, index)),
            known => known == DEPENDS_ON_FILE,
        })
    }

    fn find_dependence(&self, ctx: &Context, index: u32) -> bool {
        let dependence = &self.entry(index).dependence;
        if dependence.load(Relaxed) == UNKNOWN {
            let value = &*ctx.interner.entry(index).value;
            let mut depends = is_recorded_in_file(value) || alias_of(value).is_some();
            // No part is skipped, so that a deep one needs no large stack of its own later.
            value.children(&mut |part| {
                depends |= part.index().is_some_and(|part| self.find_dependence(ctx, part))
            });
            dependence.store(if depends { DEPENDS_ON_FILE } else { SAME_IN_ALL_FILES }, Relaxed);
        }
        dependence.load(Relaxed) == DEPENDS_ON_FILE
    }
}

impl CacheEntry {
    /// Notes that it was printed as `text`, which is the same in every file.
    pub(crate) fn record(&self, text: &[u8]) {
        if text.len() <= LONGEST_CACHED && self.was_printed.swap(true, Relaxed) {
            self.text.get_or_init(|| Snippet::new(text));
        }
    }
}
