//! Spares the checks of an op against its schema, if one just like it has passed them.
//!
//! An op's key is its kind, the numbers of its parts, its properties, its segments and its types. Those checks can
//! see nothing else: a constraint or a `from` function gets only a type or an attribute. Real code repeats few keys.

use std::sync::Mutex;

use super::checks::Checks;
use super::shape;
use crate::diagnostic::Diagnostic;
use crate::ir::OpRef;
use crate::{Context, Extension, parallel};

const SLOTS: usize = 4096;
/// A longer key would hardly come again.
const LONGEST_KEY: usize = 127;
/// So many words of keys are kept, and then they start over.
const KEPT_WORDS: usize = u16::MAX as usize;

/// The keys of recent ops that have passed. They hold for all IR of one context, which lends them to one thread at
/// a time.
pub(crate) struct SchemaCache {
    /// One after the other. The first word of a key gives its length.
    keys: Vec<u32>,
    /// Where a key begins, by its hash.
    starts: Box<[u16; SLOTS]>,
    current: [u32; LONGEST_KEY + 1],
}

/// The caches that no thread is using.
#[derive(Default)]
struct Pool(Mutex<Vec<SchemaCache>>);

impl Extension for Pool {
    fn new(_: &Context) -> Self {
        Self::default()
    }
}

/// A key that is being written.
pub(super) struct Key<'a> {
    words: &'a mut [u32; LONGEST_KEY + 1],
    len: usize,
    hash: u32,
}

impl Key<'_> {
    #[inline(always)]
    pub(super) fn push(&mut self, word: u32) {
        self.words[self.len & LONGEST_KEY] = word;
        self.len += 1;
        self.hash = (self.hash.rotate_left(5) ^ word).wrapping_mul(0x9E37_79B9);
    }

    /// Writes all but the types.
    #[inline(always)]
    fn describe(&mut self, op: OpRef<'_>) {
        let (words, operands, results) = (op.stored_words(), op.operands().len(), op.results().len());
        // If these counts do not fit, the key is too long anyway.
        let counts = (operands << 8 | results << 1) as u32 | u32::from(op.has_extras());
        self.push(op.schema().number() << 16 | counts);
        if op.has_extras() {
            self.push(op.successors().len() as u32);
            self.push(op.regions().len() as u32);
        }
        words.iter().for_each(|&word| self.push(word));
    }
}

impl SchemaCache {
    fn new() -> Self {
        let starts = vec![0; SLOTS].try_into().expect("it has that length");
        Self { keys: Vec::with_capacity(2048), starts, current: [0; _] }
    }

    pub(super) fn lend<T>(ctx: &Context, work: impl FnOnce(&mut Self) -> T) -> T {
        let spare = parallel::lock(&ctx.extension::<Pool>().0).pop();
        let mut this = spare.unwrap_or_else(Self::new);
        let outcome = work(&mut this);
        parallel::lock(&ctx.extension::<Pool>().0).push(this);
        outcome
    }

    /// Checks the shape of `op`, and says whether it meets the rest of its schema too. `push_types` adds
    /// the types of its results and operands to its key.
    #[inline(always)]
    pub(super) fn check(
        &mut self,
        op: OpRef<'_>,
        checks: &Checks,
        push_types: impl FnOnce(&mut Key<'_>),
    ) -> Result<bool, Diagnostic> {
        let mut key = Key { words: &mut self.current, len: 0, hash: 0 };
        key.describe(op);
        push_types(&mut key);
        let Key { len, hash, .. } = key;
        if len > LONGEST_KEY || op.schema().number() > u16::MAX.into() {
            return check_uncached(op, checks);
        }
        let slot = (hash >> (u32::BITS - SLOTS.ilog2())) as usize;
        let start = usize::from(self.starts[slot]);
        // Word by word, since a wider load would wait until all that was just written has reached the cache.
        let is_current = |known: &[u32]| known.iter().zip(&self.current).all(|(a, b)| a == b);
        if self.keys.get(start..start + len).is_some_and(is_current) {
            return Ok(true);
        }
        let meets_schema = check_uncached(op, checks)?;
        if meets_schema {
            self.remember(slot, len);
        }
        Ok(meets_schema)
    }

    #[inline(never)]
    fn remember(&mut self, slot: usize, len: usize) {
        if self.keys.len() > KEPT_WORDS {
            self.keys.clear();
            self.starts.fill(0);
        }
        self.starts[slot] = self.keys.len() as u16;
        self.keys.extend_from_slice(&self.current[..len]);
    }
}

#[inline(never)]
pub(super) fn check_uncached(op: OpRef<'_>, checks: &Checks) -> Result<bool, Diagnostic> {
    shape::check(op, checks).map(|()| checks.run_of_schema(op).is_ok())
}
