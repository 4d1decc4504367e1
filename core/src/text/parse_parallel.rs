//! Reads the functions of a long file on several threads.
//!
//! Where no value has a name, as between functions, an operation reads the same on its own. So the text ahead is
//! cut into stretches, and each is read into an IR of its own. A cut is only a guess: a stretch counts if it begins
//! where the one before it ended, and read without error or outside names. Whatever does not count is read again
//! in order, so threads never change a result or a message.
//!
//! Stretches can come straight from a file. Its text is then never in memory as a whole.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::sync::OnceLock;

use super::cutter::{Cutter, STRETCH, Stretch};
use super::parse_file::LateLocation;
use super::{Mark, OpParser, Parser};
use crate::ir::{Block, Ir};
use crate::parallel;

/// When to try next.
pub(super) struct Attempts {
    from: usize,
    /// Doubles with each failure, so that a file that cannot be cut wastes little.
    pause: usize,
}

impl Attempts {
    /// The first op of a file is often the module around all others.
    pub(super) const SOON: Self = Self { from: STRETCH / 8, pause: STRETCH / 8 };
    const NEVER: Self = Self { from: usize::MAX, pause: 0 };
}

/// A file of which the parser has only the head so far.
pub(super) struct Unread<'a> {
    pub(super) file: &'a File,
    /// Where the text lies in the file.
    pub(super) range: std::ops::Range<u64>,
    /// The head, and what the stretches have left. Between them are zeros, which take no memory.
    pub(super) text: OnceLock<Vec<u8>>,
}

impl Unread<'_> {
    fn reader(&self, from: Mark) -> Option<impl Read + Send> {
        let (mut file, start) = (self.file, self.range.start + u64::from(from.offset));
        file.seek(SeekFrom::Start(start)).ok()?;
        Some(file.take(self.range.end - start))
    }

    fn load(&self, head: &[u8], from: Mark) -> Option<&[u8]> {
        let mut text = vec![0; (self.range.end - self.range.start) as usize];
        text[..head.len()].copy_from_slice(head);
        self.reader(from)?.read_exact(&mut text[from.offset as usize..]).ok()?;
        Some(self.text.get_or_init(|| text))
    }
}

/// The ops of a stretch.
struct Part<'c> {
    ir: Ir<'c>,
    /// The end of its last token, and the start of the next.
    end: [Mark; 2],
    /// Whether the next stretch begins there.
    is_whole: bool,
    late_locations: Vec<LateLocation>,
    growth: u64,
}

impl<'c> OpParser<'_, 'c> {
    /// Appends operations to `block`, if that pays, and says whether there were any.
    #[inline]
    pub(super) fn read_in_parallel(&mut self, block: Block) -> bool {
        let is_due = self.mark().offset as usize >= self.attempts.from;
        is_due && self.region_nesting <= 1 && self.scopes.is_empty() && self.attempt(block)
    }

    fn attempt(&mut self, block: Block) -> bool {
        let (start, head) = (self.mark(), self.text);
        if let Some(unread) = self.unread.take() {
            self.ir.reserve_for_text(unread.range.end as usize);
            unread.reader(start).into_iter().for_each(|reader| self.read_stretches(reader, block));
            // If the rest cannot be read, this parser goes on with the head, and its result is dropped.
            match unread.load(head, self.mark()) {
                Some(text) => self.parser.text = text,
                None => self.rewind(start),
            }
        } else if self.ctx().is_threaded() && self.rest().len() > 2 * STRETCH {
            self.read_stretches(self.rest(), block);
        }
        let (end, pause) = (self.mark().offset as usize, self.attempts.pause);
        self.attempts = Attempts { from: end.saturating_add(pause), pause: pause.saturating_mul(2) };
        end > start.offset as usize
    }

    fn read_stretches(&mut self, reader: impl Read + Send, block: Block) {
        let Some(cutter) = Cutter::new(self.text, self.mark(), reader) else { return };
        let (ctx, template, dialect) =
            (self.ir.ctx(), self.parser.fork(&[], self.mark()), self.default_dialect);
        let read = |stretch| Part::read(Ir::new(ctx), &stretch, &template, dialect);
        parallel::stream(ctx, cutter, read, |part| part.is_some_and(|part| self.append(part, block)));
    }

    /// Takes the ops of the next stretch, and says whether later ones may still count.
    fn append(&mut self, part: Part<'c>, block: Block) -> bool {
        if !self.can_grow(part.growth) {
            return false;
        }
        self.growth += part.growth;
        let shift = self.ir.append(part.ir, block);
        self.late_locations.extend(part.late_locations.into_iter().map(|late| late.shifted(shift)));
        self.rewind(part.end[1]);
        self.previous = part.end[0];
        part.is_whole
    }
}

impl<'c> Part<'c> {
    /// Gives nothing unless the ops mean the same here as they would in order.
    fn read(
        mut ir: Ir<'c>,
        stretch: &Stretch,
        template: &Parser<'_>,
        default_dialect: &'static str,
    ) -> Option<Self> {
        ir.reserve_for_text(STRETCH);
        let (body, parser) = (ir.body().id(), template.fork(&stretch.text, stretch.start));
        let mut p = OpParser { default_dialect, attempts: Attempts::NEVER, ..OpParser::new(parser, &mut ir) };
        while (p.mark().offset as usize) < stretch.length
            && (p.byte() == b'"' || p.byte().is_ascii_alphabetic())
        {
            p.operation(body).ok()?;
        }
        let length = p.mark().offset as usize;
        if length > stretch.length || !p.scopes.is_empty() || !p.distinct.is_empty() {
            return None;
        }
        let end = [p.previous, p.mark()].map(|mark| mark.moved_by(stretch.start.offset));
        let (late_locations, growth) = (std::mem::take(&mut p.late_locations), p.growth - template.growth);
        drop(p);
        Some(Self { ir, end, is_whole: length == stretch.length, late_locations, growth })
    }
}
