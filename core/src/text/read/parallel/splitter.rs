//! Cuts the text ahead into chunks, at lines that look like the current one.

use std::io::Read;

use memchr::memmem::Finder;

use crate::text::Checkpoint;

/// The bytes in a chunk. It and its IR should stay in the cache until that is appended.
pub(crate) const CHUNK_BYTES: usize = 1 << 17;
/// A longer op is left to be read in order, since a chunk is copied twice.
const LONGEST_CHUNK: usize = 1 << 24;
/// How much of the next chunk each one sees. Where an op ends depends on the token after it.
const LOOKAHEAD: usize = 256;

pub(crate) struct Chunk {
    pub(crate) start: Checkpoint,
    /// Its own bytes, and some of the next chunk.
    pub(crate) text: Vec<u8>,
    pub(crate) length: usize,
}

pub(crate) struct Splitter<R> {
    reader: R,
    /// A line break, the indentation, and the name of an op or a `%`.
    line: Finder<'static>,
    indent: usize,
    /// What has been read, and where that begins.
    pending: Vec<u8>,
    start: Checkpoint,
}

impl<R: Read> Splitter<R> {
    /// `reader` gives the text from `start` on, where an op begins in `text`.
    pub(crate) fn new(text: &[u8], start: Checkpoint, reader: R) -> Option<Self> {
        let (before, rest) = text.split_at(start.offset as usize);
        let indent = before.iter().rev().take_while(|byte| b" \t".contains(byte)).count();
        let name = rest
            .iter()
            .take_while(|byte| byte.is_ascii_alphanumeric() || b"\"._".contains(byte))
            .count()
            .max(rest.starts_with(b"%").into());
        let line =
            Finder::new(&[b"\n", &before[before.len() - indent..], &rest[..name]].concat()).into_owned();
        (name > 0).then_some(Self { reader, line, indent, pending: Vec::new(), start })
    }

    fn next_cut(&mut self) -> Option<usize> {
        let mut from = CHUNK_BYTES;
        loop {
            let to = self.pending.len().saturating_sub(LOOKAHEAD);
            if let Some(found) = self.pending.get(from..to).and_then(|window| self.line.find(window)) {
                return Some(from + found + 1 + self.indent);
            }
            from = from.max(to.saturating_sub(self.line.needle().len()));
            let wanted = from.saturating_sub(self.pending.len()) + from / 8;
            self.pending.reserve(wanted);
            let read = self.reader.by_ref().take(wanted as u64).read_to_end(&mut self.pending).ok()?;
            if read == 0 || from > LONGEST_CHUNK {
                return None;
            }
        }
    }
}

/// The text after the last cut is no chunk.
impl<R: Read> Iterator for Splitter<R> {
    type Item = Chunk;

    fn next(&mut self) -> Option<Chunk> {
        let length = self.next_cut()?;
        let rest = self.pending[length..].to_vec();
        let mut text = std::mem::replace(&mut self.pending, rest);
        text.truncate(length + LOOKAHEAD);
        let next = self.start.after(&text[..length]);
        Some(Chunk { start: std::mem::replace(&mut self.start, next), text, length })
    }
}
