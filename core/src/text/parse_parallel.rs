//! Reads the functions of a long file on several threads.
//!
//! Where no value has a name, as between functions, an operation reads the same on its own. So the text ahead is
//! cut at lines that look like the current one, and each stretch is read into an IR of its own. A cut is only a
//! guess: a stretch counts if it begins where the one before it ended, and read without error or outside names.
//! Whatever does not count is read again in order, so threads never change a result or a message.

use super::parse_file::LateLocation;
use super::{Mark, OpParser};
use crate::ir::{Block, Ir};
use crate::parallel;

/// The bytes in a stretch. Its IR should stay in the cache until it is appended.
const STRETCH: usize = 1 << 17;
/// How many stretches are read while those before them are appended.
const WAVE: usize = 8;

/// When to try next.
pub(super) struct Attempts {
    from: usize,
    /// Doubles with each failure, so that a file that cannot be cut wastes little.
    pause: usize,
}

impl Attempts {
    pub(super) const FROM_THE_START: Self = Self { from: 0, pause: STRETCH / 8 };
    const NEVER: Self = Self { from: usize::MAX, pause: 0 };
}

struct Stretch<'c> {
    ir: Ir<'c>,
    /// The end of its last token, and the start of the next.
    end: [Mark; 2],
    late_locations: Vec<LateLocation>,
    growth: u64,
}

impl<'c> OpParser<'_, 'c> {
    /// Appends operations to `block`, if that pays, and says whether there were any.
    #[inline]
    pub(super) fn read_in_parallel(&mut self, block: Block) -> bool {
        let offset = self.mark().offset as usize;
        if offset < self.attempts.from || self.region_nesting > 1 || !self.scopes.is_empty() {
            return false;
        }
        let cuts = if self.ctx().is_threaded() { self.cuts() } else { Vec::new() };
        if cuts.len() > 2 {
            self.read_stretches(&cuts, block);
        }
        let (end, pause) = (self.mark().offset as usize, self.attempts.pause);
        self.attempts = Attempts { from: end.saturating_add(pause), pause: pause.saturating_mul(2) };
        end > offset
    }

    /// This position, later lines that begin with the same indentation and op name, and the end.
    fn cuts(&self) -> Vec<Mark> {
        let (start, rest) = (self.mark(), self.rest());
        let before = &self.text[..start.offset as usize];
        let indent = before.iter().rev().take_while(|byte| b" \t".contains(byte)).count();
        let name =
            rest.iter().take_while(|byte| byte.is_ascii_alphanumeric() || b"\"._".contains(byte)).count();
        let line = [b"\n", &before[before.len() - indent..], &rest[..name]].concat();
        let (finder, mut cuts, mut done) = (memchr::memmem::Finder::new(&line), vec![start], 0);
        let mut scout = self.parser.fork();
        while let Some(found) =
            rest.get(done + STRETCH..).and_then(|ahead| finder.find(ahead)).filter(|_| name > 0)
        {
            let length = STRETCH + found + 1 + indent;
            scout.advance_lines(length);
            cuts.push(scout.mark());
            done += length;
        }
        cuts.push(Mark::PAST_THE_END);
        cuts
    }

    fn read_stretches(&mut self, cuts: &[Mark], block: Block) {
        let (ctx, template, default_dialect) = (self.ir.ctx(), self.parser.fork(), self.default_dialect);
        let read = |bounds: &[Mark]| {
            let mut ir = Ir::new(ctx);
            ir.reserve(STRETCH / 32, STRETCH / 16);
            let mut p = OpParser {
                default_dialect,
                attempts: Attempts::NEVER,
                ..OpParser::new(template.fork(), &mut ir)
            };
            p.rewind(bounds[0]);
            let is_whole = p.read_until(bounds[1]);
            let (end, late_locations) = ([p.previous, p.mark()], std::mem::take(&mut p.late_locations));
            let growth = p.growth - template.growth;
            drop(p);

            (bounds[0], is_whole.then_some(Stretch { ir, end, late_locations, growth }))
        };
        let (stretches, mut ready) = (cuts.windows(2).collect::<Vec<_>>(), Vec::new());
        for wave in stretches.chunks(WAVE).chain([&[][..]]) {
            let append = || ready.drain(..).all(|(start, stretch)| self.append(start, stretch, block));
            let (goes_on, next) = parallel::join(ctx, append, || parallel::map(ctx, wave.to_vec(), read));
            if !goes_on {
                return;
            }
            ready = next;
        }
    }

    /// Says whether the ops up to `end` mean the same here as they would in order.
    fn read_until(&mut self, end: Mark) -> bool {
        let body = self.ir.body().id();
        while self.mark().offset < end.offset && (self.byte() == b'"' || self.byte().is_ascii_alphabetic()) {
            if self.operation(body).is_err() {
                return false;
            }
        }
        self.scopes.is_empty() && self.distinct.is_empty()
    }

    /// Takes a stretch if it is the next, and says whether later ones may still count.
    fn append(&mut self, start: Mark, stretch: Option<Stretch<'c>>, block: Block) -> bool {
        match stretch {
            // This cut was inside an operation, which the stretch before it has read to its end.
            _ if start.offset < self.mark().offset => true,
            Some(Stretch { ir, end, late_locations, growth })
                if start.offset == self.mark().offset && self.can_grow(growth) =>
            {
                self.growth += growth;
                let shift = self.ir.append(ir, block);
                self.late_locations.extend(late_locations.into_iter().map(|late| late.shifted(shift)));
                self.rewind(end[1]);
                self.previous = end[0];
                true
            }
            _ => false,
        }
    }
}
