//! Reads a file: operations, alias definitions and resources.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::{Arc, OnceLock};

use bstr::ByteSlice;
use smallvec::SmallVec;

use super::alias_table::AliasValue;
use super::parallel::Unread;
use super::parser::{Stack, suffix_length};
use crate::Context;
use crate::attrs::{Attr, Location, Name};
use crate::diagnostic::{Diagnostic, Diagnostics, Place, Source};
use crate::entity::Child;
use crate::ir::{Ir, Op, Shift, Value};
use crate::limits::{GROWTH_PER_BYTE, MAX_NESTING, MAX_SOURCE_BYTES, on_new_stack};
use crate::text::aliasable::Aliasable;
use crate::text::builtin::resources;
use crate::text::format::entity::has_dialect_alias;
use crate::text::read::parallel::splitter::CHUNK_BYTES;
use crate::text::{Checkpoint, OpParser, ParseResult, Parser};
use crate::types::Type;

/// How much of a long file is read before the rest is cut into chunks.
const HEAD: usize = 1 << 18;

/// What stands in the `loc(...)` of an op or argument.
#[derive(Clone, Copy, Debug)]
pub(crate) enum WrittenLocation {
    Known(Location),
    /// An alias that is defined further on.
    Alias(Checkpoint),
}

/// A location to fill in at the end of the file.
pub(crate) struct LateLocation {
    at: Checkpoint,
    alias: SmallVec<[u8; 16]>,
    owner: Owner,
}

impl LateLocation {
    pub(crate) fn shifted(self, shift: Shift) -> Self {
        let owner = match self.owner {
            Owner::Op(op) => Owner::Op(shift.op(op)),
            Owner::Argument(value) => Owner::Argument(shift.value(value)),
        };
        Self { owner, ..self }
    }
}

enum Owner {
    Op(Op),
    Argument(Value),
}

impl<'c> Ir<'c> {
    /// Reads and verifies a module. Operations at the top level are wrapped in one, unless they are one.
    pub fn parse<'s>(ctx: &'c Context, source: impl Into<Source<'s>>) -> Result<Self, Diagnostics> {
        let ir = Self::parse_unverified(ctx, source)?;
        ir.verify().map(|()| ir)
    }

    /// Reads a module that may be invalid. Typed views and custom printing can trust it only once it is verified.
    pub fn parse_unverified<'s>(
        ctx: &'c Context,
        source: impl Into<Source<'s>>,
    ) -> Result<Self, Diagnostics> {
        let source = source.into();
        check_encoding(source)?;
        on_enough_stack(ctx, source, |parser| Self::read_with(ctx, parser, source, None))
    }

    /// Reads and verifies the module in a file. For a long one this takes less time and memory than reading its
    /// text first.
    pub fn read(ctx: &'c Context, path: impl AsRef<Path>) -> Result<Self, Diagnostics> {
        let (path, name) = (path.as_ref(), path.as_ref().display().to_string());
        let ir = match Self::read_streaming(ctx, path, &name) {
            Some(ir) => ir,
            None => {
                let text = read_file(path).map_err(|error| Diagnostic::at(None, error))?;
                Self::parse_unverified(ctx, Source::new(&name, &text))?
            }
        };
        ir.verify().map(|()| ir)
    }

    /// Gives nothing if the file is short, offers no cut in its head, or has any fault.
    fn read_streaming(ctx: &'c Context, path: &Path, name: &str) -> Option<Self> {
        let length = path.metadata().ok().filter(|status| status.is_file())?.len();
        let file =
            (4 * HEAD as u64..MAX_SOURCE_BYTES as u64).contains(&length).then(|| File::open(path))?.ok()?;
        let mut head = Vec::new();
        while !offers_cut(&head) {
            let wanted = head.len().max(HEAD);
            head.reserve(wanted);
            (&file)
                .take(wanted as u64)
                .read_to_end(&mut head)
                .ok()
                .filter(|&read| read == wanted && head.len() as u64 <= length / 4)?;
        }
        head.truncate(head.rfind_byte(b'\n')?);
        let source = Source::new(name, &head);
        check_encoding(source).ok()?;
        let range = (head.len() - source.text.len()) as u64..length;
        let unread = Unread { file: &file, range, text: OnceLock::new() };
        let mut parser = Parser::new(ctx, source, Stack::Small);
        parser.max_growth += GROWTH_PER_BYTE * (length - head.len() as u64);
        Self::read_with(ctx, parser, source, Some(&unread)).0.ok().filter(|_| unread.text.get().is_some())
    }

    fn read_with(
        ctx: &'c Context,
        parser: Parser<'_>,
        source: Source<'_>,
        unread: Option<&Unread<'_>>,
    ) -> (Result<Self, Diagnostics>, Stack) {
        let mut ir = Self::new(ctx);
        if unread.is_none() {
            ir.reserve_for_text(source.text.len());
        }
        let (line, column) = if source.start == (1, 1) { (0, 0) } else { source.start };
        let whole_file = Location::in_file(ctx, Name::new(ctx, source.name), line, column);
        ir.set_location(ir.root().id(), whole_file);
        let mut p = OpParser { unread, ..OpParser::new(parser, &mut ir) };
        let (outcome, stack) = (p.file(), p.stack);
        drop(p);
        ir.unwrap_lone_module();
        (outcome.map(|()| ir), stack)
    }
}

/// A cut needs a line after the first few ops. Many aliases may come before those, and a line of weights is long.
fn offers_cut(head: &[u8]) -> bool {
    let aliases = head
        .lines_with_terminator()
        .take_while(|line| matches!(line, [b'#' | b'!' | b'/' | b'\r' | b'\n', ..]));
    let start = aliases.map(<[u8]>::len).sum::<usize>() + CHUNK_BYTES / 8;
    head.get(start..).is_some_and(|end| end.find_iter("\n").nth(1).is_some())
}

/// The error names the file.
pub(crate) fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    std::fs::read(path)
        .map_err(|error| io::Error::other(format!("cannot read `{}`: {error}", path.display())))
}

impl Type {
    /// Reads a type.
    pub fn parse(ctx: &Context, text: &str) -> Result<Self, Diagnostic> {
        parse_whole(ctx, text, |p| p.ty())
    }
}

impl Attr {
    /// Reads an attribute.
    pub fn parse(ctx: &Context, text: &str) -> Result<Self, Diagnostic> {
        parse_whole(ctx, text, |p| p.attr())
    }
}

/// Reads a type or an attribute that a declaration spells out. What no loaded dialect defines is kept as text.
pub(crate) fn parse_declared(ctx: &Context, text: &str) -> ParseResult<Child> {
    parse_whole(ctx, text, |p| {
        p.accepts_any_entity = true;
        if p.at_type() { p.ty().map(Child::Type) } else { p.attr().map(Child::Attr) }
    })
}

fn parse_whole<T: Send>(
    ctx: &Context,
    text: &str,
    read: fn(&mut Parser<'_>) -> ParseResult<T>,
) -> ParseResult<T> {
    check_encoding(text.into())?;
    on_enough_stack(ctx, text.into(), |mut p| {
        let value = read(&mut p).and_then(|value| {
            if p.at_end() { Ok(value) } else { Err(p.expected_here("the end of the input")) }
        });
        (value, p.stack)
    })
}

fn on_enough_stack<T: Send, E: Send + From<Diagnostic>>(
    ctx: &Context,
    source: Source<'_>,
    read: impl Fn(Parser<'_>) -> (Result<T, E>, Stack) + Sync,
) -> Result<T, E> {
    let (outcome, stack) = read(Parser::new(ctx, source, Stack::Small));
    if !matches!(stack, Stack::Exhausted) {
        return outcome;
    }
    on_new_stack(2 * MAX_NESTING, || read(Parser::new(ctx, source, Stack::Large)).0).map_err(|error| {
        Diagnostic::at(
            None,
            format_args!("input that nests so deeply needs a thread, which cannot be started: {error}"),
        )
    })?
}

fn check_encoding(source: Source<'_>) -> Result<(), Diagnostic> {
    let text = match source.text {
        [b'M', b'L', 0xEF, b'R', ..] => {
            "this is MLIR bytecode, and only text can be read: `mlir-opt` converts it"
        }
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [1..=127, 0, 1..=127, 0, ..] | [0, 1..=127, 0, 1..=127, ..] => {
            "this text is UTF-16: save it as UTF-8"
        }
        text if text.len() > MAX_SOURCE_BYTES => "this text is longer than 2 GiB",
        _ => return Ok(()),
    };
    Err(Diagnostic::at(Some(Place { file: source.name.into(), line: source.start.0, column: 1 }), text))
}

impl OpParser<'_, '_> {
    fn file(&mut self) -> Result<(), Diagnostics> {
        let (mut body, outer) = (self.ir.body().id(), self.enter_scope());
        while !self.at_end() {
            match self.byte() {
                b'#' | b'!' => self.alias_definition()?,
                b'{' if self.eat("{-#") => resources::parse(&mut self.parser, &mut self.ir.resources)?,
                _ if self.read_in_parallel(&mut body) => {}
                _ => self.operation(body)?,
            }
        }
        resources::join_groups(&mut self.ir.resources);
        Diagnostics::check(self.undefined_values())?;
        for LateLocation { at, alias, owner } in std::mem::take(&mut self.late_locations) {
            let location =
                WrittenLocation::Known(self.aliased_location(&alias, self.aliases.get(&alias), at)?);
            match owner {
                Owner::Op(op) => self.locate_op(op, location),
                Owner::Argument(value) => self.locate_value(value, location),
            }
        }
        Ok(self.leave_scope(outer)?)
    }

    fn alias_definition(&mut self) -> ParseResult {
        let (start, name) = (self.mark(), self.prefixed_name()?);
        if name.contains(&b'.') {
            return Err(self.error_at(start, "the name of an alias has no dot, since that marks a dialect"));
        }
        if self.aliases.get(name).is_some() {
            return Err(
                self.error_at(start, format_args!("the alias `{}` is already defined", name.as_bstr()))
            );
        }
        self.expect("=")?;
        // A definition is not printed where it stands, so only its uses count.
        let (start, outer_growth) = (self.mark(), std::mem::take(&mut self.growth));
        let subject = match name[0] {
            b'!' => Aliasable::Entity(self.ty()?.into()),
            _ if self.eat("loc") => Aliasable::Location(self.limited_location()?),
            _ => Aliasable::Entity(self.attr()?.into()),
        };
        let mut growth = std::mem::replace(&mut self.growth, outer_growth) + self.since(start).len() as u64;
        // What a dialect gives an alias is printed once, however often it is used.
        if matches!(subject, Aliasable::Entity(child) if has_dialect_alias(self.ctx(), child)) {
            self.grow(std::mem::take(&mut growth))?;
        }
        Arc::make_mut(&mut self.aliases).insert(name, AliasValue { subject, growth });
        Ok(())
    }

    fn locate_later(&mut self, owner: Owner, at: Checkpoint) {
        let text = &self.text[at.offset as usize..];
        self.late_locations.push(LateLocation {
            at,
            alias: SmallVec::from_slice(&text[..=suffix_length(&text[1..])]),
            owner,
        });
    }

    fn aliased_location(
        &self,
        alias: &[u8],
        value: Option<AliasValue>,
        at: Checkpoint,
    ) -> ParseResult<Location> {
        let problem = |problem| self.error_at(at, format_args!("the alias `{}` {problem}", alias.as_bstr()));
        match value {
            Some(AliasValue { subject: Aliasable::Location(location), .. }) => Ok(location),
            Some(AliasValue { subject: Aliasable::Entity(Child::Attr(attr)), .. }) => {
                Location::from_attr(self.ctx(), attr).ok_or_else(|| problem("is no location"))
            }
            _ => Err(problem("is never defined")),
        }
    }

    /// Reads `loc(...)`, if it comes next.
    pub(crate) fn trailing_location(&mut self) -> ParseResult<Option<WrittenLocation>> {
        if !self.eat("loc") {
            return Ok(None);
        }
        self.expect("(")?;
        let (start, rest) = (self.mark(), self.rest());
        let location = if self.peek("#") && !rest[1..=suffix_length(&rest[1..])].contains(&b'.') {
            let alias = self.prefixed_name()?;
            match self.aliases.get(alias) {
                known @ Some(_) => WrittenLocation::Known(self.aliased_location(alias, known, start)?),
                None => WrittenLocation::Alias(start),
            }
        } else {
            WrittenLocation::Known(Location::parse(self)?)
        };
        self.expect(")").map(|()| Some(location))
    }

    /// Reads `loc(...)` if it comes next, where there is nothing to keep it on.
    pub fn skip_location(&mut self) -> ParseResult {
        self.trailing_location().map(drop)
    }

    pub(crate) fn locate_op(&mut self, op: Op, location: WrittenLocation) {
        match location {
            WrittenLocation::Known(location) => self.ir.set_location(op, location),
            WrittenLocation::Alias(at) => self.locate_later(Owner::Op(op), at),
        }
    }

    pub(crate) fn locate_value(&mut self, value: Value, location: WrittenLocation) {
        match location {
            WrittenLocation::Known(location) => self.ir.set_value_location(value, location),
            WrittenLocation::Alias(at) => self.locate_later(Owner::Argument(value), at),
        }
    }
}
