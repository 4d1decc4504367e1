//! Reads a long file, or a long function, on several threads.
//!
//! The text ahead is cut into stretches of operations, and each is read into an IR of its own. A cut is only a
//! guess: a stretch counts if it begins where the one before it ended, was read without error, and its names fit
//! those around it. Whatever does not count is read again in order, so no message comes from a stretch. The cuts
//! depend on the text alone, so threads never change a result.
//!
//! Stretches can come straight from a file. Its text is then never in memory as a whole.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::sync::OnceLock;

use super::cutter::{Cutter, STRETCH, Stretch};
use super::parse_file::LateLocation;
use super::scopes::Scopes;
use super::{Mark, OpParser, Parser};
use crate::ir::{Block, BlockRef, Ir, RegionRef};
use crate::parallel;

/// When to try next.
#[derive(Clone, Copy)]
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
    start: Mark,
    /// The end of its last token, and the start of the next.
    end: [Mark; 2],
    /// Whether the next stretch begins there.
    is_whole: bool,
    scopes: Scopes,
    late_locations: Vec<LateLocation>,
    growth: u64,
}

/// What a stretch needs to know of the place where it is read.
struct Setting<'a> {
    template: Parser<'a>,
    default_dialect: &'static str,
    /// Whether any value or block has a name. Between functions none does, and nothing needs to be merged.
    has_names: bool,
}

impl<'c> OpParser<'_, 'c> {
    /// Appends operations to `block`, and blocks after it, if that pays. Says whether there were any, and leaves
    /// the last block in `block`.
    #[inline]
    pub(super) fn read_in_parallel(&mut self, block: &mut Block) -> bool {
        let (offset, has_names) = (self.mark().offset as usize, !self.scopes.is_empty());
        let read_of_region = offset - self.scopes.region_start as usize;
        let is_long = if has_names {
            read_of_region >= STRETCH
        } else {
            // A function has no names at its start either, but is mostly too short to cut.
            self.region_nesting <= 1 && read_of_region >= STRETCH / 8
        };
        is_long && offset >= self.attempts[usize::from(has_names)].from && self.attempt(block, has_names)
    }

    #[inline(never)]
    fn attempt(&mut self, block: &mut Block, has_names: bool) -> bool {
        let (start, head) = (self.mark(), self.text);
        if let Some(unread) = self.unread.take() {
            self.ir.reserve_for_text(unread.range.end as usize);
            unread.reader(start).into_iter().for_each(|reader| self.read_stretches(reader, block, has_names));
            // If the rest cannot be read, this parser goes on with the head, and its result is dropped.
            match unread.load(head, self.mark()) {
                Some(text) => self.parser.text = text,
                None => self.rewind(start),
            }
        } else if (has_names || self.ctx().is_threaded()) && self.rest().len() > 2 * STRETCH {
            self.read_stretches(self.rest(), block, has_names);
        }
        let (end, attempts) = (self.mark().offset as usize, &mut self.attempts[usize::from(has_names)]);
        *attempts =
            Attempts { from: end.saturating_add(attempts.pause), pause: attempts.pause.saturating_mul(2) };
        end > start.offset as usize
    }

    fn read_stretches(&mut self, reader: impl Read + Send, block: &mut Block, has_names: bool) {
        let Some(cutter) = Cutter::new(self.text, self.mark(), reader) else { return };
        let (ctx, template) = (self.ir.ctx(), self.parser.fork(&[], self.mark()));
        let setting = Setting { template, default_dialect: self.default_dialect, has_names };
        let read = |stretch| Part::read(Ir::new(ctx), &stretch, &setting);
        parallel::stream(ctx, cutter, read, |part| part.is_some_and(|part| self.append(part, block)));
    }

    /// Takes the ops of the next stretch, and says whether later ones may still count.
    fn append(&mut self, part: Part<'c>, block: &mut Block) -> bool {
        if !self.can_grow(part.growth) || !self.scopes.can_merge(self.ir, &part.scopes, &part.ir) {
            return false;
        }
        self.growth += part.growth;
        let shift = self.ir.append(part.ir, *block);
        self.scopes.merge(self.ir, part.scopes, shift, part.start.offset);
        *block = self.ir.block(*block).region().and_then(RegionRef::last_block).map_or(*block, BlockRef::id);
        self.late_locations.extend(part.late_locations.into_iter().map(|late| late.shifted(shift)));
        self.rewind(part.end[1]);
        self.previous = part.end[0];
        part.is_whole
    }
}

impl<'c> Part<'c> {
    /// Gives nothing unless the ops mean the same here as they would in order.
    fn read(mut ir: Ir<'c>, stretch: &Stretch, setting: &Setting<'_>) -> Option<Self> {
        let &Setting { ref template, default_dialect, has_names } = setting;
        ir.reserve_for_text(STRETCH);
        let (region, mut block) = (ir.root().region(0).id(), ir.body().id());
        let mut p = OpParser {
            default_dialect,
            attempts: [Attempts::NEVER; 2],
            scopes: if has_names { Scopes::with_history() } else { Scopes::default() },
            ..OpParser::new(template.fork(&stretch.text, stretch.start), &mut ir)
        };
        while (p.mark().offset as usize) < stretch.length {
            match p.byte() {
                b'%' | b'"' | b'a'..=b'z' | b'A'..=b'Z' => p.operation(block).ok()?,
                b'^' if p.region_nesting > 0 => block = p.label(region).ok()?,
                _ => break,
            }
        }
        let length = p.mark().offset as usize;
        if length > stretch.length || !has_names && !p.scopes.is_empty() || !p.distinct.is_empty() {
            return None;
        }
        let (start, end) =
            (stretch.start, [p.previous, p.mark()].map(|mark| mark.moved_by(stretch.start.offset)));
        let growth = p.growth - template.growth;
        let (scopes, late_locations) = (std::mem::take(&mut p.scopes), std::mem::take(&mut p.late_locations));
        drop(p);
        Some(Self { ir, start, end, is_whole: length == stretch.length, scopes, late_locations, growth })
    }
}
