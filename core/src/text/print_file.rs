//! Prints a file: alias definitions, the module and its resources.

use std::fmt;
use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::sync::{Mutex, PoisonError};

use super::Printer;
use super::filler::Filler;
use super::names::Names;
use super::print_op::OpScope;
use super::print_region::FEWEST_LINES_TO_FORK;
use super::printer::Deferred;
use crate::ir::{Ir, OpRef};
use crate::limits::with_stack;
use crate::parallel;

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

/// A stretch of text with its holes.
pub(super) struct Piece {
    pub(super) text: Vec<u8>,
    pub(super) deferred: Deferred,
}

impl Printer<'_> {
    pub(super) fn take_piece(&mut self) -> Piece {
        let deferred = self.deferred.as_mut().map(std::mem::take).unwrap_or_default();
        Piece { text: std::mem::take(&mut self.out), deferred }
    }
}

/// Takes the pieces of a file in order, and says whether it wants more.
pub(super) type Sink<'a> = dyn Fn(Piece) -> bool + Sync + 'a;

/// Gives the end of the text of `op`. With a `sink`, which takes the rest, the text has holes for aliases.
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

impl Ir<'_> {
    /// Writes the module as a file. Writes are large, so `out` needs no buffer.
    pub fn print(&self, out: &mut dyn Write, options: PrintOptions) -> io::Result<()> {
        let held = Mutex::new(Vec::new());
        let last = print_pieces(
            self.root(),
            options,
            Some(&|piece| {
                parallel::lock(&held).push(piece);
                true
            }),
        );
        let mut pieces = std::mem::take(&mut *parallel::lock(&held));
        pieces.push(last);
        Filler::begin(self, pieces, out)?.finish(out)
    }

    /// Like [`print`](Self::print), but quicker and in less memory: a file can take back what was written, so
    /// the text need not wait until all aliases are known.
    pub fn print_to_file(&self, mut file: &File, options: PrintOptions) -> io::Result<()> {
        let status = file.metadata()?;
        // Nearly every op has a location with an alias of its own.
        if status.is_file() && file.stream_position()? == status.len() && !options.locations {
            if self.print_early(file, options)? {
                return Ok(());
            }
            file.set_len(status.len())?;
            file.seek(SeekFrom::End(0))?;
        }
        self.print(&mut file, options)
    }

    /// Takes the aliases of the first pieces for those of the file, and says whether they were.
    fn print_early(&self, file: &File, options: PrintOptions) -> io::Result<bool> {
        let state = Mutex::new((Vec::new(), None::<Filler<'_>>, Ok(true)));
        let sink = |piece: Piece| {
            let ((held, filler, outcome), mut out) = (&mut *parallel::lock(&state), file);
            match filler {
                _ if !matches!(outcome, Ok(true)) => {}
                Some(filler) => {
                    *outcome = if filler.needs_new_alias(&piece) {
                        Ok(false)
                    } else {
                        filler.write(piece, &mut out).map(|()| true)
                    }
                }
                None => {
                    held.push(piece);
                    if held.len() == PIECES_BEFORE_WRITING {
                        let begun = Filler::begin(self, std::mem::take(held), &mut out);
                        *outcome = begun.map(|begun| filler.replace(begun).is_none());
                    }
                }
            }
            matches!(outcome, Ok(true))
        };
        sink(print_pieces(self.root(), options, Some(&sink)));
        let ((held, filler, outcome), mut out) =
            (state.into_inner().unwrap_or_else(PoisonError::into_inner), file);
        if !outcome? {
            return Ok(false);
        }
        filler.map_or_else(|| Filler::begin(self, held, &mut out), Ok)?.finish(&mut out).map(|()| true)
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
