//! The words of a binary, section by section.

use spirv::{Op, Word};

/// Instructions that lie together in the binary.
#[derive(Default)]
pub(super) struct Section {
    pub(super) words: Vec<Word>,
    /// Whether an instruction had more words than its header can count.
    pub(super) overflowed: bool,
}

impl Section {
    /// Makes it empty, with room for this many words.
    #[inline]
    pub(super) fn reset(&mut self, words: usize) {
        self.overflowed = false;
        super::tables::reset(&mut self.words, words);
    }

    /// Adds an instruction whose operands are `head` and then `tail`.
    #[inline(always)]
    pub(super) fn push<const N: usize>(&mut self, op: Op, head: [Word; N], tail: &[Word]) {
        self.begin(op, head, tail.len());
        // Most tails are too short to be worth a call of `memcpy`.
        tail.iter().for_each(|&word| self.words.push(word));
    }

    /// Adds an instruction whose operands are `head`, a string and `tail`.
    #[inline]
    pub(super) fn push_text<const N: usize>(&mut self, op: Op, head: [Word; N], text: &[u8], tail: &[Word]) {
        let (whole, rest) = text.as_chunks();
        self.begin(op, head, whole.len() + 1 + tail.len());
        whole.iter().for_each(|&bytes| self.words.push(Word::from_le_bytes(bytes)));
        self.words.push(rest.iter().rev().fold(0, |word, &byte| word << 8 | Word::from(byte)));
        tail.iter().for_each(|&word| self.words.push(word));
    }

    /// Adds an instruction up to its last `more` words.
    #[inline(always)]
    pub(super) fn begin<const N: usize>(&mut self, op: Op, head: [Word; N], more: usize) {
        let length = 1 + N + more;
        if length > usize::from(u16::MAX) {
            self.overflowed = true;
        }
        let mut words = [(length as Word) << 16 | op as Word; 5];
        words[1..=N].copy_from_slice(&head);
        self.words.extend_from_slice(&words[..=N]);
    }
}

#[derive(Default)]
pub(super) struct Sections {
    pub(super) entry_points: Section,
    pub(super) modes: Section,
    pub(super) names: Section,
    pub(super) decorations: Section,
    pub(super) declarations: Section,
    /// The finished functions, and the current one up to its variables.
    pub(super) code: Section,
    /// The rest of the current function.
    pub(super) body: Section,
}

impl Sections {
    /// Makes them empty, with room for what a module of this many ops mostly needs.
    pub(super) fn reset(&mut self, ops: usize) {
        self.entry_points.reset(32);
        self.modes.reset(16);
        self.names.reset(128);
        self.decorations.reset(128);
        self.declarations.reset(2 * ops.clamp(128, 1024));
        self.code.reset(5 * ops);
        self.body.reset(4 * ops.clamp(64, 1024));
    }

    /// In the order of the binary.
    pub(super) fn finished(&self) -> [&[Word]; 6] {
        [&self.entry_points, &self.modes, &self.names, &self.decorations, &self.declarations, &self.code]
            .map(|section| &section.words[..])
    }
}
