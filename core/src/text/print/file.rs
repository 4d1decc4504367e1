//! Prints a file: alias definitions, the module and its resources.

use std::fmt;
use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::sync::{Mutex, PoisonError};

use super::entity::Deferred;
use super::file_writer::FileWriter;
use super::names::Names;
use super::op::OpScope;
use super::region::FEWEST_LINES_TO_FORK;
use crate::ir::{Ir, OpRef};
use crate::limits::with_stack;
use crate::parallel;
use crate::text::Printer;

/// Most files show all their aliases within this many pieces.
const PIECES_BEFORE_WRITING: usize = 8;

/// How to print operations.
#[derive(Clone, Copy, Debug, Default)]
pub struct PrintOptions {
    /// Print every op in generic form.
    pub generic: bool,
    /// Print the location of each op and argument.
    pub locations: bool,
    /// The IR is known to be valid. Otherwise it is verified first, and printed in generic form if it is not.
    pub assume_verified: bool,
}

/// A piece of the text, with its fixups.
pub(crate) struct Piece {
    pub(crate) text: Vec<u8>,
    pub(crate) deferred: Deferred,
}

impl Printer<'_> {
    pub(crate) fn take_piece(&mut self) -> Piece {
        let deferred = self.deferred.as_mut().map(std::mem::take).unwrap_or_default();
        Piece { text: std::mem::take(&mut self.out), deferred }
    }
}

/// Takes the pieces of a file in order, and says whether it wants more.
pub(crate) type Sink<'a> = dyn Fn(Piece) -> bool + Sync + 'a;

/// Gives the end of the text of `op`. With a `sink`, which takes the rest, the text has fixups for aliases.
fn print_pieces(op: OpRef<'_>, mut options: PrintOptions, sink: Option<&Sink<'_>>) -> Piece {
    let scope = Names::scope_of(op);
    options.generic = options.generic || !options.assume_verified && scope.verify_nested().is_err();
    let mut p = Printer::new(op.ctx());
    p.deferred = sink.map(|_| Deferred::default());
    let forks_at_once = sink.is_some()
        && op.ir().size() >= parallel::MIN_OPS
        && op.region(0).ops().nth(FEWEST_LINES_TO_FORK).is_some();
    let names =
        if forks_at_once { Names::of_module(op, options.generic) } else { Names::of(scope, options.generic) };
    p.ops = OpScope { names: Some(&names), options, default_dialect: "builtin", sink, indent: 0 };
    with_stack(names.depth, || _ = p.operation(op));
    p.take_piece()
}

/// Gathers the pieces of a file.
struct Collector<'ir> {
    ir: &'ir Ir<'ir>,
    /// Where to begin writing before the end, on the guess that the aliases of the first pieces are all.
    early: Option<&'ir File>,
    held: Vec<Piece>,
    /// Present once writing has begun.
    writer: Option<FileWriter<'ir>>,
    /// Whether the guess has held so far.
    outcome: io::Result<bool>,
}

impl<'ir> Collector<'ir> {
    fn run(ir: &'ir Ir<'ir>, options: PrintOptions, early: Option<&'ir File>) -> Self {
        let this = Mutex::new(Self { ir, early, held: Vec::new(), writer: None, outcome: Ok(true) });
        let sink = |piece| {
            let mut this = parallel::lock(&this);
            if matches!(this.outcome, Ok(true)) {
                this.outcome = this.take(piece);
            }
            matches!(this.outcome, Ok(true))
        };
        sink(print_pieces(ir.root(), options, Some(&sink)));
        this.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    fn take(&mut self, piece: Piece) -> io::Result<bool> {
        if let Some((writer, mut file)) = self.writer.as_mut().zip(self.early) {
            return if writer.needs_new_alias(&piece) {
                Ok(false)
            } else {
                writer.write(piece, &mut file).map(|()| true)
            };
        }
        self.held.push(piece);
        if let Some(mut file) = self.early.filter(|_| self.held.len() == PIECES_BEFORE_WRITING) {
            self.writer = Some(FileWriter::begin(self.ir, std::mem::take(&mut self.held), &mut file)?);
        }
        Ok(true)
    }

    /// Writes the rest, unless the guess was wrong.
    fn finish(self, out: &mut dyn Write) -> io::Result<bool> {
        if !self.outcome? {
            return Ok(false);
        }
        self.writer.map_or_else(|| FileWriter::begin(self.ir, self.held, out), Ok)?.finish(out).map(|()| true)
    }
}

impl Ir<'_> {
    /// Writes the module as a file. Writes are large, so `out` needs no buffer.
    pub fn print(&self, out: &mut dyn Write, options: PrintOptions) -> io::Result<()> {
        Collector::run(self, options, None).finish(out).map(drop)
    }

    /// Like [`print`](Self::print), but quicker and in less memory: a file can take back what was written, so
    /// the text need not wait until all aliases are known.
    pub fn print_to_file(&self, mut file: &File, options: PrintOptions) -> io::Result<()> {
        let status = file.metadata()?;
        // Nearly every op has a location with an alias of its own.
        if status.is_file() && file.stream_position()? == status.len() && !options.locations {
            if Collector::run(self, options, Some(file)).finish(&mut file)? {
                return Ok(());
            }
            file.set_len(status.len())?;
            file.seek(SeekFrom::End(0))?;
        }
        self.print(&mut file, options)
    }

    /// The module as the text of a file.
    pub fn to_text(&self, options: PrintOptions) -> String {
        let mut text = Vec::new();
        self.print(&mut text, options).expect("writing to memory cannot fail");
        into_string(text)
    }
}

impl OpRef<'_> {
    /// The text of this op alone, without aliases. Values have the numbers that they have in its function.
    pub fn to_text(self, options: PrintOptions) -> String {
        into_string(print_pieces(self, options, None).text)
    }
}

/// Only the text of an unregistered type or attribute can hold bytes that are not UTF-8. They become escapes.
pub(crate) fn into_string(text: Vec<u8>) -> String {
    String::from_utf8(text).unwrap_or_else(|error| {
        let escaped = |chunk: std::str::Utf8Chunk<'_>| {
            chunk.invalid().iter().fold(chunk.valid().to_owned(), |text, byte| format!("{text}\\{byte:02X}"))
        };
        error.as_bytes().utf8_chunks().map(escaped).collect()
    })
}

impl fmt::Display for Ir<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_text(PrintOptions::default()))
    }
}

impl fmt::Debug for Ir<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Display for OpRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_text(PrintOptions::default()))
    }
}
