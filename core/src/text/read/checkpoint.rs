//! Positions in the text that is being read.

/// A position in the text, to report an error at or to go back to.
#[derive(Clone, Copy, Debug, Default)]
pub struct Checkpoint {
    pub(crate) offset: u32,
    pub(super) line: u32,
    /// Wraps below zero for a text that begins in the middle of a line.
    pub(super) line_start: u32,
}

impl Checkpoint {
    /// The position after `text`, which begins here.
    pub(crate) fn after(self, text: &[u8]) -> Self {
        let last_line = memchr::memrchr(b'\n', text).map(|newline| self.offset + newline as u32 + 1);
        Self {
            offset: self.offset + text.len() as u32,
            line: self.line + last_line.map_or(0, |_| memchr::memchr_iter(b'\n', text).count() as u32),
            line_start: last_line.unwrap_or(self.line_start),
        }
    }

    /// The same place, in a text that has `bytes` more before it. The sum wraps.
    pub(crate) fn moved_by(self, bytes: u32) -> Self {
        Self {
            offset: self.offset.wrapping_add(bytes),
            line_start: self.line_start.wrapping_add(bytes),
            ..self
        }
    }
}
