//! Spares the checks of an op that depend only on the op itself, if one just like it has passed them.
//!
//! An op's key is its kind, the numbers of its parts, its properties, its segments and its types. Real code repeats
//! few keys.

use super::shape;
use crate::attrs::Attr;
use crate::diagnostic::Diagnostic;
use crate::ir::OpRef;
use crate::schema::Layout;
use crate::{Context, parallel};

const SLOTS: usize = 4096;
/// A longer key would hardly come again.
const LONGEST_KEY: usize = 128;
/// The most words of a key besides properties, segments and types.
const HEADER: usize = 4;

/// The keys of recent ops that have passed. They hold for all IR of one context, which lends them to one thread at
/// a time.
pub(crate) struct Precedents {
    /// One after the other. The header of a key gives its length.
    keys: Vec<u32>,
    /// Where a key begins, by its hash.
    starts: [u16; SLOTS],
    current: [u32; LONGEST_KEY],
}

impl Precedents {
    pub(super) fn lend<T>(ctx: &Context, work: impl FnOnce(&mut Self) -> T) -> T {
        let spare = parallel::lock(&ctx.precedents).pop();
        let new = || Self { keys: Vec::with_capacity(1024), starts: [0; SLOTS], current: [0; LONGEST_KEY] };
        let mut this = spare.unwrap_or_else(|| Box::new(new()));
        let outcome = work(&mut this);
        parallel::lock(&ctx.precedents).push(this);
        outcome
    }

    /// Checks the shape of `op`, and says whether it is [settled](super::Checks::settles) too.
    #[inline(always)]
    pub(super) fn check(&mut self, op: OpRef<'_>, layout: &Layout) -> Result<bool, Diagnostic> {
        let key = self.write_key(op, layout);
        let is_known = key.is_some_and(|(len, slot)| {
            let start = usize::from(self.starts[slot]);
            // Keys are too short to be worth a call of `memcmp`.
            self.keys
                .get(start..start + len)
                .is_some_and(|known| known.iter().zip(&self.current).all(|(a, b)| a == b))
        });
        if is_known {
            debug_assert!(
                layout.checks.settles(op),
                "`{}` is declared `self_contained`, but its checks depend on more than its types and attributes",
                op.name()
            );
            return Ok(true);
        }
        self.check_afresh(op, layout, key)
    }

    /// Gives the length and the slot of the key, unless it is too long.
    #[inline(always)]
    fn write_key(&mut self, op: OpRef<'_>, layout: &Layout) -> Option<(usize, usize)> {
        let (words, operands, results) = (op.stored_words(), op.operands().len(), op.results().len());
        let kind = u16::try_from(op.schema().number()).ok()?;
        if HEADER + words.len() + operands + results > LONGEST_KEY {
            return None;
        }
        let (mut len, mut hash) = (0, 0_u32);
        let mut push = |word: u32| {
            self.current[len % LONGEST_KEY] = word;
            (len, hash) = (len + 1, (hash.rotate_left(5) ^ word).wrapping_mul(0x9E37_79B9));
        };
        push(
            u32::from(kind) << 16
                | (operands as u32) << 8
                | (results as u32) << 1
                | u32::from(op.has_extras()),
        );
        if op.has_extras() {
            push(op.successors().len() as u32);
            push(op.regions().len() as u32);
            push(Attr::to_word(layout.checks.is_self_contained.then(|| op.discardable_dictionary())));
        }
        match layout.checks.free_name {
            None => words.iter().for_each(|&word| push(word)),
            // Each symbol has a name of its own, so only whether it is a name counts.
            Some(slot) => {
                let accepts = layout.properties[slot].codec.accepts;
                words[..slot].iter().chain(&words[slot + 1..]).for_each(|&word| push(word));
                push(op.property(slot).map_or(0, |name| 1 + u32::from(accepts(op.ctx(), name))));
            }
        }
        op.for_each_type(|ty| push(ty.to_word()));
        Some((len, (hash >> (u32::BITS - SLOTS.ilog2())) as usize))
    }

    #[inline(never)]
    fn check_afresh(
        &mut self,
        op: OpRef<'_>,
        layout: &Layout,
        key: Option<(usize, usize)>,
    ) -> Result<bool, Diagnostic> {
        shape::check(op, layout)?;
        let is_settled = layout.checks.settles(op);
        if let Some((len, slot)) = key.filter(|_| is_settled) {
            if self.keys.len() > u16::MAX.into() {
                self.keys.clear();
                self.starts.fill(0);
            }
            self.starts[slot] = self.keys.len() as u16;
            self.keys.extend_from_slice(&self.current[..len]);
        }
        Ok(is_settled)
    }
}
