//! Writes the pieces of a file out, and applies their fixups.

use std::io::{self, Write};

use foldhash::HashMap;

use super::aliases::Aliases;
use super::entity::Form;
use super::file::Piece;
use crate::attrs::Name;
use crate::ir::Ir;
use crate::text::Printer;
use crate::text::builtin::resources;

/// Text with fixups is written out in steps of about this many bytes.
const WRITE_SIZE: usize = 1 << 16;

pub(crate) struct FileWriter<'ir> {
    ir: &'ir Ir<'ir>,
    aliases: Aliases,
    /// What a printer carries from one piece to the next.
    carried: (Vec<u8>, HashMap<u64, usize>, Vec<Name>),
}

impl<'ir> FileWriter<'ir> {
    /// Chooses the aliases for `pieces`, and writes their definitions and the pieces.
    pub(crate) fn begin(ir: &'ir Ir<'ir>, pieces: Vec<Piece>, out: &mut dyn Write) -> io::Result<Self> {
        let visits = pieces.iter().flat_map(|piece| piece.deferred.visits.iter().copied());
        let mut this = Self { ir, aliases: Aliases::choose(ir.ctx(), visits), carried: Default::default() };
        this.with_printer(|p, aliases| define(p, aliases, false, out))?;
        pieces.into_iter().try_for_each(|piece| this.write(piece, out)).map(|()| this)
    }

    fn with_printer<T>(&mut self, print: impl FnOnce(&mut Printer<'_>, &Aliases) -> T) -> T {
        let mut p = Printer::new(self.ir.ctx());
        (p.aliases, (p.out, p.distinct, p.resources)) =
            (Some(&self.aliases), std::mem::take(&mut self.carried));
        let outcome = print(&mut p, &self.aliases);
        self.carried = (p.out, p.distinct, p.resources);
        outcome
    }

    pub(crate) fn needs_new_alias(&mut self, piece: &Piece) -> bool {
        self.aliases.finds_more(self.ir.ctx(), piece.deferred.visits.iter().copied())
    }

    pub(crate) fn write(&mut self, Piece { text, deferred }: Piece, out: &mut dyn Write) -> io::Result<()> {
        self.with_printer(|p, _| {
            let mut done = 0;
            for fixup in deferred.fixups {
                p.bytes(&text[std::mem::replace(&mut done, fixup.offset)..fixup.offset])
                    .subject(fixup.subject, fixup.form);
                write_if_full(p, out)?;
            }
            if p.out.len() + text.len() - done < WRITE_SIZE {
                p.bytes(&text[done..]);
                return Ok(());
            }
            out.write_all(p.out.drain(..).as_slice())?;
            out.write_all(&text[done..])
        })
    }

    pub(crate) fn finish(mut self, out: &mut dyn Write) -> io::Result<()> {
        let ir = self.ir;
        self.with_printer(|p, aliases| {
            define(p.text("\n"), aliases, true, out)?;
            resources::print(p, &ir.resources);
            out.write_all(&p.out)
        })
    }
}

/// Prints the definitions that follow the module, or those that precede it.
fn define(p: &mut Printer<'_>, aliases: &Aliases, trailing: bool, out: &mut dyn Write) -> io::Result<()> {
    aliases.definitions(trailing).try_for_each(|alias| {
        p.rank = alias.rank;
        write_if_full(p.text(alias.name).text(" = ").subject(alias.subject, Form::Expanded).text("\n"), out)
    })
}

#[inline]
fn write_if_full(p: &mut Printer<'_>, out: &mut dyn Write) -> io::Result<()> {
    if p.out.len() < WRITE_SIZE { Ok(()) } else { out.write_all(p.out.drain(..).as_slice()) }
}
