//! Short side arrays in one word each, so that finding an entry of a keyed field follows no pointer.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use super::{Arity, CaseAttr, KeyedShape, Position, Side};
use crate::Context;
use crate::attrs::{ArrayAttr, Attr, DenseArray};
use crate::ir::{OpRef, Values};
use crate::types::Type;

const SLOTS: usize = 256;

/// Up to four bytes, from the low one on: each number of an array of cases plus one, or the ends of the segments of
/// an array of sizes.
#[derive(Clone, Copy)]
struct Digest(u32);

impl Digest {
    fn of(ctx: &Context, array: Attr) -> Option<Self> {
        let pack = |numbers: &mut dyn Iterator<Item = Option<u64>>| {
            numbers.zip(0..).try_fold(0, |word, (number, place)| {
                Some(word | u32::from(u8::try_from(number?).ok()?).checked_shl(8 * place)?)
            })
        };
        match array.get::<ArrayAttr>(ctx) {
            Some(cases) => {
                pack(&mut cases.0.iter().map(|case| case.get::<CaseAttr>(ctx)?.number.checked_add(1)))
            }
            None => {
                let sizes = array.get::<DenseArray>(ctx).filter(|sizes| sizes.ints(Type::I32).is_some())?;
                pack(&mut sizes.ends().iter().map(|&end| Some(end.into())))
            }
        }
        .map(Self)
    }

    /// Where `number` first stands.
    #[inline(always)]
    fn position(self, number: u64) -> Option<usize> {
        const ONES: u32 = u32::MAX / 255;
        let differences = self.0 ^ (u32::from(u8::try_from(number).ok()?.checked_add(1)?) * ONES);
        let zeros = differences.wrapping_sub(ONES) & !differences & (ONES << 7);
        (zeros != 0).then(|| zeros.trailing_zeros() as usize / 8)
    }

    /// The segment at a position below four.
    #[inline(always)]
    fn segment(self, position: usize) -> Range<usize> {
        let [start, end, ..] = (u64::from(self.0) << 8 >> (8 * position)).to_le_bytes();
        start.into()..end.into()
    }
}

/// The digests of recent arrays, each above the word that stands for the array. An absent array has the empty one.
pub(crate) struct Digests([AtomicU64; SLOTS]);

impl Digests {
    pub(crate) fn new() -> Self {
        Self([const { AtomicU64::new(0) }; SLOTS])
    }

    #[inline(always)]
    fn get(&self, word: u32) -> Option<Digest> {
        let entry = self.0[word as usize % SLOTS].load(Ordering::Relaxed);
        (entry as u32 == word).then_some(Digest((entry >> 32) as u32))
    }

    /// Keeps the digest of an array, if it has one.
    fn learn(&self, ctx: &Context, array: Attr) {
        let word = Attr::to_word(Some(array));
        // The first slot is that of absent arrays.
        if let Some(Digest(digest)) =
            Digest::of(ctx, array).filter(|_| !(word as usize).is_multiple_of(SLOTS))
        {
            self.0[word as usize % SLOTS].store(u64::from(digest) << 32 | u64::from(word), Ordering::Relaxed);
        }
    }
}

impl KeyedShape {
    /// The arity of its entries, if they hold nothing but operands.
    #[inline(always)]
    fn plain_values(&self) -> Option<Arity> {
        self.values.filter(|_| self.tag.is_none() && self.value_tag.is_none())
    }

    /// The operands for the key with this number, if digests are enough to tell.
    #[inline(always)]
    pub(super) fn values_by_digest<'ir>(
        &self,
        op: OpRef<'ir>,
        at: Position,
        key: u64,
    ) -> Option<Option<Values<'ir>>> {
        let words = op.side_array_words(at);
        let has_keywords = self.has_keywords && words[Side::Keywords as usize] != 0;
        let arity = self.plain_values().filter(|_| !has_keywords)?;
        let digest = |side: Side| op.ctx().digests.get(words[side as usize]);
        let Some(position) = digest(Side::Keys)?.position(key) else { return Some(None) };
        let range = match arity {
            Arity::Many => digest(Side::Segments)?.segment(position),
            _ => position..position + 1,
        };
        Some(Some(op.part_of_varying_group(at.operand, range)))
    }

    /// Keeps the digests of a field for the next time.
    pub(super) fn learn_digests(&self, op: OpRef<'_>, at: Position) {
        let sides = [Side::Keys, Side::Segments].into_iter().filter(|_| self.plain_values().is_some());
        let arrays = sides.filter_map(|side| Attr::from_word(op.side_array_words(at)[side as usize]));
        arrays.for_each(|array| op.ctx().digests.learn(op.ctx(), array));
    }
}
