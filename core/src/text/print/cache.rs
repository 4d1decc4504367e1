//! What printing has learnt about the types and attributes of a context.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8};

use foldhash::HashSet;
use smallvec::{SmallVec, smallvec};

use super::buffer::Snippet;
use crate::entity::{Child, Entity, EntityTable};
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
            UNKNOWN if ctx.interner.summary(child).is_recursive => self.search_bodies(ctx, child),
            UNKNOWN => self.find_dependence(ctx, index),
            known => known == DEPENDS_ON_FILE,
        })
    }

    /// For what holds a type that may refer to itself. Nothing is final while a body is still to come.
    fn search_bodies(&self, ctx: &Context, root: Child) -> bool {
        let (mut pending, mut seen) = (vec![root], HashSet::default());
        let (mut depends, mut is_final) = (false, true);
        while let Some(child) = pending.pop().filter(|_| !depends) {
            let Some(index) = child.index().filter(|&index| seen.insert(index)) else { continue };
            let entry = ctx.interner.entry(index);
            if !entry.summary().is_recursive || self.entry(index).dependence.load(Relaxed) != UNKNOWN {
                depends = self.depends_on_file(ctx, child);
                continue;
            }
            depends = itself_depends_on_file(ctx, &*entry.value);
            is_final &= entry.value.named_body().is_none_or(|body| body.is_set());
            entry.value.children(&mut |part| pending.push(part));
        }
        if depends {
            root.index().inspect(|&index| self.entry(index).dependence.store(DEPENDS_ON_FILE, Relaxed));
        } else if is_final {
            seen.into_iter().for_each(|index| self.entry(index).dependence.store(SAME_IN_ALL_FILES, Relaxed));
        }
        depends
    }

    /// Works it out for `root` and for all in it, parts first.
    fn find_dependence(&self, ctx: &Context, root: u32) -> bool {
        let dependence = |index| self.entry(index).dependence.load(Relaxed);
        let mut pending: SmallVec<[u32; 8]> = smallvec![root];
        while let Some(&index) = pending.last() {
            if dependence(index) != UNKNOWN {
                pending.pop();
                continue;
            }
            let value = &*ctx.interner.entry(index).value;
            let (length, mut depends) = (pending.len(), false);
            value.children(&mut |part| match part.index().map(|part| (part, dependence(part))) {
                Some((part, UNKNOWN)) => pending.push(part),
                known => depends |= known.is_some_and(|(_, known)| known == DEPENDS_ON_FILE),
            });
            if pending.len() == length {
                let depends = depends || itself_depends_on_file(ctx, value);
                self.entry(index)
                    .dependence
                    .store(if depends { DEPENDS_ON_FILE } else { SAME_IN_ALL_FILES }, Relaxed);
            }
        }
        dependence(root) == DEPENDS_ON_FILE
    }
}

fn itself_depends_on_file(ctx: &Context, value: &dyn Entity) -> bool {
    is_recorded_in_file(value) || alias_of(ctx, value).is_some()
}

impl CacheEntry {
    /// Notes that it was printed as `text`.
    pub(crate) fn record(&self, text: &[u8]) {
        let is_constant = self.dependence.load(Relaxed) == SAME_IN_ALL_FILES;
        if is_constant && text.len() <= LONGEST_CACHED && self.was_printed.swap(true, Relaxed) {
            self.text.get_or_init(|| Snippet::new(text));
        }
    }
}
