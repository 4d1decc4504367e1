//! The part of an op whose length varies, which lies in [`Ir::words`].
//!
//! In order: its [`Extras`] if it has any, its properties, the end of each operand group and of each result group
//! if the schema needs those, and its regions.

use std::ops::Range;

use super::storage::{OpData, Span};
use super::{Ir, OpRef, OpState};
use crate::attrs::Attr;

/// Where the properties of an op begin, and whether extras lie before them.
#[derive(Clone, Copy)]
pub(super) struct WordsAt(u32);

impl WordsAt {
    #[inline]
    fn new(start: usize, has_extras: bool) -> Self {
        assert!(start < 1 << 31, "an `Ir` holds fewer than 2^31 properties, segments and regions");
        Self((start as u32) << 1 | u32::from(has_extras))
    }

    #[inline]
    pub(super) fn start(self) -> u32 {
        self.0 >> 1
    }

    #[inline]
    fn has_extras(self) -> bool {
        self.0 & 1 == 1
    }

    #[inline]
    pub(super) fn shifted(self, by: u32) -> Self {
        Self::new(self.start() as usize + by as usize, self.has_extras())
    }
}

/// The number of an op's operands, and in the low bits that of its [few](Self::FEW_RESULTS) results.
#[derive(Clone, Copy)]
pub(super) struct Counts(u32);

impl Counts {
    /// The results beyond this many are counted among the extras.
    const FEW_RESULTS: u32 = 3;

    #[inline]
    pub(super) fn new(operands: usize, results: usize) -> Self {
        assert!(operands < 1 << 30, "an operation has fewer than 2^30 operands");
        Self((operands as u32) << 2 | results.min(Self::FEW_RESULTS as usize) as u32)
    }

    pub(super) fn with_operands(self, operands: usize) -> Self {
        Self::new(operands, (self.0 & Self::FEW_RESULTS) as usize)
    }
}

/// What most ops lack, and so spend no memory on.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Extras {
    /// The dictionary of discardable attributes.
    pub(super) attributes: Attr,
    more_results: u32,
    pub(super) successor_count: u32,
    pub(super) region_count: u32,
}

impl Extras {
    const NONE: Self =
        Self { attributes: Attr::EMPTY_DICTIONARY, more_results: 0, successor_count: 0, region_count: 0 };
    const WORDS: usize = 4;

    #[inline]
    pub(super) fn of(state: &OpState) -> Self {
        Self {
            attributes: state.attributes,
            more_results: (state.result_types.len() as u32).saturating_sub(Counts::FEW_RESULTS),
            successor_count: state.successors.len() as u32,
            region_count: state.regions.len() as u32,
        }
    }

    #[inline]
    fn to_words(self) -> [u32; Self::WORDS] {
        [Attr::to_word(Some(self.attributes)), self.more_results, self.successor_count, self.region_count]
    }
}

impl OpData {
    #[inline]
    pub(super) fn extras(&self, words: &[u32]) -> Extras {
        match self.words.has_extras().then(|| &words[..self.words.start() as usize]) {
            Some(&[.., attributes, more_results, successor_count, region_count]) => {
                let attributes = Attr::from_word(attributes).unwrap_or(Attr::EMPTY_DICTIONARY);
                Extras { attributes, more_results, successor_count, region_count }
            }
            _ => Extras::NONE,
        }
    }

    /// In `uses`.
    #[inline]
    pub(super) fn operands(&self) -> Span {
        Span { start: self.first_operand, len: self.counts.0 >> 2 }
    }

    /// In `values`.
    #[inline]
    pub(super) fn results(&self, words: &[u32]) -> Span {
        let few = self.counts.0 & Counts::FEW_RESULTS;
        Span {
            start: self.first_result,
            len: if few < Counts::FEW_RESULTS { few } else { few + self.more_results(words) },
        }
    }

    #[cold]
    fn more_results(&self, words: &[u32]) -> u32 {
        self.extras(words).more_results
    }

    /// The operands and the successors.
    #[inline]
    pub(super) fn uses(&self, words: &[u32]) -> Span {
        Span { start: self.first_operand, len: self.operands().len + self.extras(words).successor_count }
    }

    #[inline]
    pub(super) fn regions(&self, words: &[u32]) -> Span {
        Span { start: self.words.start() + self.schema.words().regions, len: self.extras(words).region_count }
    }
}

impl<'ir> OpRef<'ir> {
    #[inline]
    pub(super) fn extras(self) -> Extras {
        self.data().extras(&self.ir.words)
    }

    /// The dictionary of discardable attributes.
    #[inline]
    pub(crate) fn discardable_dictionary(self) -> Attr {
        self.extras().attributes
    }

    /// If not, it has no successor, region or discardable attribute.
    #[inline]
    pub(crate) fn has_extras(self) -> bool {
        self.data().words.has_extras()
    }

    /// The properties and the ends of the groups.
    #[inline(always)]
    pub(crate) fn stored_words(self) -> &'ir [u32] {
        let start = self.data().words.start() as usize;
        &self.ir.words[start..start + self.schema().words().regions as usize]
    }
}

impl OpData {
    /// Copies the op's words from `old` to the end of `new`, and gives the range of its regions there.
    pub(super) fn move_words(&mut self, old: &[u32], new: &mut Vec<u32>) -> Range<usize> {
        let (start, regions) = (self.words.start() as usize, self.regions(old));
        let extras = if self.words.has_extras() { Extras::WORDS } else { 0 };
        self.words = WordsAt::new(new.len() + extras, self.words.has_extras());
        new.extend_from_slice(&old[start - extras..regions.end() as usize]);
        new.len() - regions.len as usize..new.len()
    }
}

impl Ir<'_> {
    /// Begins the words of an op. Its properties are to be pushed next.
    #[inline]
    pub(super) fn begin_words(&mut self, extras: Extras) -> WordsAt {
        if extras != Extras::NONE {
            self.words.make_room(Extras::WORDS);
            self.words.extend(extras.to_words());
        }
        WordsAt::new(self.words.len(), extras != Extras::NONE)
    }

    pub(super) fn update_extras(&mut self, op: u32, change: impl FnOnce(&mut Extras)) {
        let data = &self.ops[op as usize];
        let (old, end, mut extras) = (data.words, data.regions(&self.words).end(), data.extras(&self.words));
        let start = old.start() as usize;
        change(&mut extras);
        if old.has_extras() {
            self.words[start - Extras::WORDS..start].copy_from_slice(&extras.to_words());
        } else if extras != Extras::NONE {
            self.ops[op as usize].words = self.begin_words(extras);
            self.words.extend_from_within(start..end as usize);
        }
    }
}
