//! Prints a file: alias definitions, the module and its resources.

use std::fmt;
use std::io::{self, Write};

use super::aliases::Aliases;
use super::names::Names;
use super::print_op::OpScope;
use super::print_region::FEWEST_LINES_TO_FORK;
use super::printer::Deferred;
use super::{Printer, resources};
use crate::ir::{Ir, OpRef};
use crate::limits::with_stack;
use crate::parallel;

/// Text with filled holes is written out in steps of about this many bytes.
const WRITE_SIZE: usize = 1 << 16;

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
    text: Vec<u8>,
    deferred: Deferred,
}

impl Printer<'_> {
    pub(super) fn take_piece(&mut self) -> Piece {
        let deferred = self.deferred.as_mut().map(std::mem::take).unwrap_or_default();
        Piece { text: std::mem::take(&mut self.out), deferred }
    }
}

/// The text of `op`, with holes if the file may have aliases.
fn pieces(op: OpRef<'_>, mut options: PrintOptions, has_aliases: bool) -> Vec<Piece> {
    let scope = Names::scope_of(op);
    options.generic = options.generic || !options.assume_verified && scope.verify_nested().is_err();

    let may_fork = has_aliases && op.ctx().is_threaded() && op.ir().op_capacity() >= parallel::MIN_OPS;
    let forks_at_once = may_fork && op.region(0).ops().nth(FEWEST_LINES_TO_FORK).is_some();
    let names = if forks_at_once && !options.generic {
        Names::of_module(op)
    } else {
        Names::of(scope, options.generic)
    };
    let mut p = Printer::new(op.ctx());
    p.deferred = has_aliases.then(Deferred::default);
    p.ops =
        OpScope { names: Some(&names), options, default_dialect: "builtin", may_fork, ..OpScope::default() };
    with_stack(names.depth, || _ = p.operation(op));
    let last = p.take_piece();
    p.ops.pieces.into_iter().chain([last]).collect()
}

impl Ir<'_> {
    /// Writes the module as a file. Writes are large, so `out` needs no buffer.
    pub fn print(&self, out: &mut dyn Write, options: PrintOptions) -> io::Result<()> {
        let pieces = pieces(self.root(), options, true);
        let aliases = Aliases::choose(
            self.ctx(),
            pieces.iter().flat_map(|piece| piece.deferred.visits.iter().copied()),
        );
        let mut p = Printer::new(self.ctx());
        p.aliases = Some(&aliases);
        aliases.print(&mut p, false);
        for Piece { text, deferred } in pieces {
            let mut done = 0;
            for hole in deferred.holes {
                p.bytes(&text[std::mem::replace(&mut done, hole.offset)..hole.offset])
                    .entity(hole.child, hole.form);
                if p.out.len() >= WRITE_SIZE {
                    out.write_all(p.out.drain(..).as_slice())?;
                }
            }
            if text.len() - done >= WRITE_SIZE {
                out.write_all(p.out.drain(..).as_slice())?;
                out.write_all(&text[done..])?;
            } else {
                p.bytes(&text[done..]);
            }
        }
        aliases.print(p.text("\n"), true);
        resources::print(&mut p, &self.resources);
        out.write_all(&p.out)
    }

    /// The module as the text of a file.
    pub fn to_text(&self, options: PrintOptions) -> String {
        let mut text = Vec::new();
        self.print(&mut text, options).expect("writing to memory cannot fail");
        String::from_utf8(text).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned())
    }
}

impl OpRef<'_> {
    /// The text of this op alone, without aliases. Values have the numbers that they have in its function.
    pub fn to_text(self, options: PrintOptions) -> String {
        pieces(self, options, false).iter().map(|piece| String::from_utf8_lossy(&piece.text)).collect()
    }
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
