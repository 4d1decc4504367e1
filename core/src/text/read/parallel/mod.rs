//! Reads a long file, or a long function, on several threads.
//!
//! The text ahead is cut into chunks of operations, and each is read into an IR of its own. A cut is only a
//! guess: a chunk counts if it begins where the one before it ended, was read without error, and its names fit
//! those around it. Whatever does not count is read again in order, so no message comes from a chunk. The cuts
//! depend on the text alone, so threads never change a result.
//!
//! Chunks can come straight from a file. Its text is then never in memory as a whole.

mod merge;
pub(super) mod splitter;

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::sync::OnceLock;

use self::merge::Merge;
use self::splitter::{CHUNK_BYTES, Chunk, Splitter};
use super::file::LateLocation;
use super::scopes::Scopes;
use crate::ir::{Block, BlockRef, Ir, RegionRef};
use crate::parallel;
use crate::text::{Checkpoint, OpParser, Parser};

/// When to try next.
#[derive(Clone, Copy)]
pub(crate) struct Backoff {
    from: usize,
    /// Doubles with each failure, so that a file that cannot be cut wastes little.
    pause: usize,
}

impl Backoff {
    /// The first op of a file is often the module around all others.
    pub(crate) const SOON: Self = Self { from: CHUNK_BYTES / 8, pause: CHUNK_BYTES / 8 };
    const NEVER: Self = Self { from: usize::MAX, pause: 0 };
}

/// A file of which the parser has only the head so far.
pub(crate) struct Unread<'a> {
    pub(crate) file: &'a File,
    /// Where the text lies in the file.
    pub(crate) range: std::ops::Range<u64>,
    /// The head, and what the chunks have left. Between them are zeros, which take no memory.
    pub(crate) text: OnceLock<Vec<u8>>,
}

impl Unread<'_> {
    fn reader(&self, from: Checkpoint) -> Option<impl Read + Send> {
        let (mut file, start) = (self.file, self.range.start + u64::from(from.offset));
        file.seek(SeekFrom::Start(start)).ok()?;
        Some(file.take(self.range.end - start))
    }

    fn load(&self, head: &[u8], from: Checkpoint) -> Option<&[u8]> {
        let mut text = vec![0; (self.range.end - self.range.start) as usize];
        text[..head.len()].copy_from_slice(head);
        self.reader(from)?.read_exact(&mut text[from.offset as usize..]).ok()?;
        Some(self.text.get_or_init(|| text))
    }
}

/// The ops of a chunk.
struct ParsedChunk<'c> {
    ir: Ir<'c>,
    start: Checkpoint,
    /// The end of its last token, and the start of the next.
    end: [Checkpoint; 2],
    /// Whether the next chunk begins there.
    is_whole: bool,
    scopes: Scopes,
    late_locations: Vec<LateLocation>,
    growth: u64,
}

/// What a chunk needs to know of the place where it is read.
struct ChunkScope<'a> {
    template: Parser<'a>,
    default_dialect: &'static str,
    /// Whether any value or block has a name. Between functions none does, and nothing needs to be merged.
    has_names: bool,
}

impl<'c> OpParser<'_, 'c> {
    /// Appends operations to `block`, and blocks after it, if that pays. Says whether there were any, and leaves
    /// the last block in `block`.
    #[inline]
    pub(crate) fn read_in_parallel(&mut self, block: &mut Block) -> bool {
        let (offset, has_names) = (self.mark().offset as usize, !self.scopes.is_empty());
        let read_of_region = offset - self.scopes.region_start as usize;
        let is_long = if has_names {
            read_of_region >= CHUNK_BYTES
        } else {
            // A function has no names at its start either, but is mostly too short to cut.
            self.region_nesting <= 1 && read_of_region >= CHUNK_BYTES / 8
        };
        is_long && offset >= self.backoff[usize::from(has_names)].from && self.attempt(block, has_names)
    }

    #[inline(never)]
    fn attempt(&mut self, block: &mut Block, has_names: bool) -> bool {
        let (start, head) = (self.mark(), self.text);
        if let Some(unread) = self.unread.take() {
            self.ir.reserve_for_text(unread.range.end as usize);
            unread.reader(start).into_iter().for_each(|reader| self.read_chunks(reader, block, has_names));
            // If the rest cannot be read, this parser goes on with the head, and its result is dropped.
            match unread.load(head, self.mark()) {
                Some(text) => self.parser.text = text,
                None => self.rewind(start),
            }
        } else if (has_names || self.ctx().is_threaded()) && self.rest().len() > 2 * CHUNK_BYTES {
            self.read_chunks(self.rest(), block, has_names);
        }
        let (end, backoff) = (self.mark().offset as usize, &mut self.backoff[usize::from(has_names)]);
        *backoff =
            Backoff { from: end.saturating_add(backoff.pause), pause: backoff.pause.saturating_mul(2) };
        end > start.offset as usize
    }

    fn read_chunks(&mut self, reader: impl Read + Send, block: &mut Block, has_names: bool) {
        let Some(splitter) = Splitter::new(self.text, self.mark(), reader) else { return };
        let (ctx, template) = (self.ir.ctx(), self.parser.fork(&[], self.mark()));
        let scope = ChunkScope { template, default_dialect: self.default_dialect, has_names };
        let read = |chunk| ParsedChunk::read(Ir::new(ctx), &chunk, &scope);
        parallel::stream(ctx, splitter, read, |parsed| {
            parsed.is_some_and(|parsed| self.append(parsed, block))
        });
    }

    /// Takes the ops of the next chunk, and says whether later ones may still count.
    fn append(&mut self, parsed: ParsedChunk<'c>, block: &mut Block) -> bool {
        let merge = Merge::plan(&self.scopes, self.ir, parsed.scopes, &parsed.ir);
        let Some(merge) = merge.filter(|_| self.can_grow(parsed.growth)) else { return false };
        self.growth += parsed.growth;
        let shift = self.ir.append(parsed.ir, *block);
        merge.apply(&mut self.scopes, self.ir, shift, parsed.start.offset);
        *block = self.ir.block(*block).region().and_then(RegionRef::last_block).map_or(*block, BlockRef::id);
        self.late_locations.extend(parsed.late_locations.into_iter().map(|late| late.shifted(shift)));
        self.rewind(parsed.end[1]);
        self.previous = parsed.end[0];
        parsed.is_whole
    }
}

impl<'c> ParsedChunk<'c> {
    /// Gives nothing unless the ops mean the same here as they would in order.
    fn read(mut ir: Ir<'c>, chunk: &Chunk, scope: &ChunkScope<'_>) -> Option<Self> {
        let &ChunkScope { ref template, default_dialect, has_names } = scope;
        ir.reserve_for_text(CHUNK_BYTES);
        let (region, mut block) = (ir.root().region(0).id(), ir.body().id());
        let mut p = OpParser {
            default_dialect,
            backoff: [Backoff::NEVER; 2],
            scopes: if has_names { Scopes::with_history() } else { Scopes::default() },
            ..OpParser::new(template.fork(&chunk.text, chunk.start), &mut ir)
        };
        while (p.mark().offset as usize) < chunk.length {
            match p.byte() {
                b'%' | b'"' | b'a'..=b'z' | b'A'..=b'Z' => p.operation(block).ok()?,
                b'^' if p.region_nesting > 0 => block = p.label(region).ok()?,
                _ => break,
            }
        }
        let length = p.mark().offset as usize;
        if length > chunk.length || !has_names && !p.scopes.is_empty() || !p.distinct.is_empty() {
            return None;
        }
        let (start, end) =
            (chunk.start, [p.previous, p.mark()].map(|mark| mark.moved_by(chunk.start.offset)));
        let growth = (p.growth - template.growth) + (template.max_growth - p.max_growth);
        let (scopes, late_locations) = (std::mem::take(&mut p.scopes), std::mem::take(&mut p.late_locations));
        drop(p);
        Some(Self { ir, start, end, is_whole: length == chunk.length, scopes, late_locations, growth })
    }
}
