//! Reads tokens straight from the bytes.
//!
//! Between calls the cursor rests on the first byte of a token, or at the end: whoever consumes a token also
//! skips the spaces and comments after it.

use std::borrow::Cow;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use smallvec::SmallVec;

use super::alias_table::{AliasTable, AliasValue};
use super::checkpoint::Checkpoint;
use super::entities::EntityForm;
use crate::Context;
use crate::attrs::{Attr, Location, Name};
use crate::diagnostic::{Diagnostic, Source};
use crate::entity::Child;
use crate::limits::{GROWTH_PER_BYTE, MAX_GROWTH, MAX_NESTING, SHALLOW};

/// A value, or the syntax error that prevents one.
pub type ParseResult<T = ()> = Result<T, Diagnostic>;

/// Reads tokens, types and attributes.
pub struct Parser<'a> {
    ctx: &'a Context,
    pub(crate) text: &'a [u8],
    file: Name,
    cursor: Checkpoint,
    /// Just after the last token that was consumed.
    pub(crate) previous: Checkpoint,
    /// How deep the type or attribute being read is nested.
    nesting: u32,
    /// How deep the region being read is nested.
    pub(crate) region_nesting: u32,
    pub(crate) stack: Stack,
    /// Whether it reads ahead, so that what it reads may not count.
    pub(crate) is_speculative: bool,
    /// Whether any type or attribute that is not registered is kept as text.
    pub(crate) accepts_any_entity: bool,
    /// How the dialect's type or attribute that was last begun is written.
    pub(crate) entity_form: EntityForm,
    /// Aliases by name, with their sigil.
    pub(crate) aliases: Arc<AliasTable>,
    /// How many bytes longer than its text all that was read so far is.
    pub(crate) growth: u64,
    /// The limit on that, less the definitions of `kept_aliases`.
    pub(crate) max_growth: u64,
    /// What unregistered text has named through an alias.
    pub(crate) kept_aliases: HashSet<Child>,
    /// Types and attributes with brackets, by their text. Real files repeat a few of them very often.
    pub(crate) seen: HashMap<&'a [u8], AliasValue>,
    /// Likewise the entries of dictionaries, which are rarely needed as an attribute, and their growth.
    pub(crate) dictionaries: HashMap<&'a [u8], (Entries, u64)>,
    pub(crate) distinct: HashMap<u64, Attr>,
    names: HashMap<&'a [u8], Name>,
    /// The names of the types whose bodies are being read.
    pub(crate) open_bodies: HashSet<Name>,
}

pub(crate) type Entries = SmallVec<[(Name, Attr); 4]>;

/// Reading begins on the caller's stack, and begins again on a large one if the text nests deeply.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stack {
    Small,
    Exhausted,
    Large,
}

pub(super) const LETTER: u8 = 1;
pub(super) const DIGIT: u8 = 2;
/// `$` and `.`
const JOINER: u8 = 4;
const DASH: u8 = 8;

static CLASSES: [u8; 256] = {
    let mut classes = [0; 256];
    let mut byte = 0;
    while byte < 128 {
        classes[byte] = match byte as u8 {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => LETTER,
            b'0'..=b'9' => DIGIT,
            b'$' | b'.' => JOINER,
            b'-' => DASH,
            _ => 0,
        };
        byte += 1;
    }
    classes
};

#[inline]
pub(super) fn is(byte: u8, classes: u8) -> bool {
    CLASSES[byte as usize] & classes != 0
}

/// Whether a name can be written without quotes.
pub(crate) fn is_keyword(text: &[u8]) -> bool {
    text.first().is_some_and(|&first| is(first, LETTER))
        && text.iter().all(|&byte| is(byte, LETTER | DIGIT | JOINER))
}

/// The length of what may follow `%`, `^`, `#` or `!` at the start of `text`.
#[inline]
pub(crate) fn suffix_length(text: &[u8]) -> usize {
    let allowed =
        if text.first().is_some_and(u8::is_ascii_digit) { DIGIT } else { LETTER | DIGIT | JOINER | DASH };
    text.iter().position(|&byte| !is(byte, allowed)).unwrap_or(text.len())
}

/// Views bytes that are known to be ASCII as text.
#[inline]
pub(crate) fn ascii(bytes: &[u8]) -> &str {
    std::str::from_utf8(bytes).unwrap_or_default()
}

impl<'a> Parser<'a> {
    pub(crate) fn new(ctx: &'a Context, source: Source<'a>, stack: Stack) -> Self {
        let cursor =
            Checkpoint { offset: 0, line: source.start.0, line_start: 1_u32.wrapping_sub(source.start.1) };
        let mut parser = Self {
            ctx,
            text: source.text,
            file: Name::new(ctx, source.name),
            cursor,
            previous: cursor,
            nesting: 0,
            region_nesting: 0,
            stack,
            is_speculative: false,
            accepts_any_entity: false,
            entity_form: EntityForm::Pretty,
            aliases: Arc::default(),
            growth: 0,
            max_growth: MAX_GROWTH + GROWTH_PER_BYTE * source.text.len() as u64,
            kept_aliases: HashSet::default(),
            seen: HashMap::default(),
            dictionaries: HashMap::default(),
            distinct: HashMap::default(),
            names: HashMap::default(),
            open_bodies: HashSet::default(),
        };
        parser.advance(0);
        parser
    }

    /// A parser with the same aliases for a part of the file, which begins at `start`.
    pub(crate) fn fork(&self, text: &'a [u8], start: Checkpoint) -> Self {
        let (seen, dictionaries, distinct, names) = Default::default();
        let (aliases, cursor) = (self.aliases.clone(), start.moved_by(start.offset.wrapping_neg()));
        Self {
            text,
            cursor,
            previous: cursor,
            aliases,
            kept_aliases: HashSet::default(),
            seen,
            dictionaries,
            distinct,
            names,
            open_bodies: HashSet::default(),
            stack: Stack::Small,
            is_speculative: true,
            ..*self
        }
    }

    /// The context that types and attributes are interned in.
    #[inline]
    pub fn ctx(&self) -> &'a Context {
        self.ctx
    }

    /// The position of the next token.
    #[inline]
    pub fn mark(&self) -> Checkpoint {
        self.cursor
    }

    /// Goes back, or forward, to a position.
    pub fn rewind(&mut self, mark: Checkpoint) {
        (self.cursor, self.previous) = (mark, mark);
    }

    /// Reads from an earlier position, and then goes on where it was.
    pub(crate) fn revisit<T>(&mut self, mark: Checkpoint, read: impl FnOnce(&mut Self) -> T) -> T {
        let resume = (self.cursor, self.previous);
        self.rewind(mark);
        let outcome = read(self);
        (self.cursor, self.previous) = resume;
        outcome
    }

    #[inline]
    pub(crate) fn rest(&self) -> &'a [u8] {
        &self.text[self.cursor.offset as usize..]
    }

    /// The next byte, or zero at the end.
    #[inline]
    pub(crate) fn byte(&self) -> u8 {
        self.text.get(self.cursor.offset as usize).copied().unwrap_or(0)
    }

    /// The text from `start` to the end of the last token.
    pub(crate) fn since(&self, start: Checkpoint) -> &'a [u8] {
        &self.text[start.offset as usize..self.previous.offset as usize]
    }

    /// The text ahead through the first `end` or line break; nothing if that is longer than `most`.
    #[inline]
    pub(crate) fn line_up_to(&self, end: u8, most: usize) -> &'a [u8] {
        let window = &self.rest()[..self.rest().len().min(most)];
        &window[..memchr::memchr2(end, b'\n', window).map_or(0, |end| end + 1)]
    }

    /// Whether the next token touches the last one.
    #[inline]
    pub(crate) fn is_adjacent(&self) -> bool {
        self.previous.offset == self.cursor.offset
    }

    #[inline]
    pub(crate) fn is_on_new_line(&self) -> bool {
        self.previous.line != self.cursor.line
    }

    /// Consumes a token of `length` bytes that holds no line break.
    #[inline]
    pub(crate) fn advance(&mut self, length: usize) {
        let mut offset = self.cursor.offset as usize + length;
        self.previous = Checkpoint { offset: offset as u32, ..self.cursor };
        while let Some(&byte) = self.text.get(offset) {
            match byte {
                b'0'.. => break,
                b' ' | b'\t' | b'\r' | 0 => offset += 1,
                b'\n' => {
                    offset += 1;
                    self.cursor.line += 1;
                    self.cursor.line_start = offset as u32;
                }
                b'/' if self.text.get(offset + 1) == Some(&b'/') => offset = self.end_of_comment(offset),
                _ => break,
            }
        }
        self.cursor.offset = offset as u32;
    }

    #[cold]
    fn end_of_comment(&self, start: usize) -> usize {
        memchr::memchr2(b'\n', b'\r', &self.text[start..]).map_or(self.text.len(), |length| start + length)
    }

    /// Consumes `length` bytes that may hold line breaks.
    pub(crate) fn advance_lines(&mut self, length: usize) {
        self.cursor = self.cursor.after(&self.rest()[..length]);
        self.advance(0);
    }

    /// Whether the text is used up.
    pub fn at_end(&self) -> bool {
        self.rest().is_empty()
    }

    /// Whether a digit comes next.
    #[inline]
    pub fn at_digit(&self) -> bool {
        self.byte().is_ascii_digit()
    }

    /// Whether `token` comes next: a whole keyword, or punctuation.
    #[inline(always)]
    pub fn peek(&self, token: &str) -> bool {
        if let &[mark @ (b',' | b':' | b'(' | b')' | b'[' | b']' | b'=')] = token.as_bytes() {
            return self.byte() == mark;
        }
        let (rest, token) = (self.rest(), token.as_bytes());
        if rest.first() != token.first()
            || (token.len() > 1 && (rest.get(1) != token.get(1) || !rest.starts_with(token)))
        {
            return false;
        }
        let next = rest.get(token.len()).copied().unwrap_or(0);
        match token {
            b"-" => next != b'>',
            b"{" => !rest.starts_with(b"{-#"),
            [.., last] => !(is(*last, LETTER | DIGIT) && is(next, LETTER | DIGIT | JOINER)),
            [] => false,
        }
    }

    /// Consumes `token` if it comes next.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn eat(&mut self, token: &str) -> bool {
        let is_next = self.peek(token);
        if is_next {
            self.advance(token.len());
        }
        is_next
    }

    /// Consumes `token`, which must come next.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn expect(&mut self, token: &str) -> ParseResult {
        if self.eat(token) { Ok(()) } else { Err(self.missing(token)) }
    }

    #[cold]
    fn missing(&self, token: &str) -> Diagnostic {
        // MLIR blames missing punctuation on the token before it, and a missing keyword on what stands there.
        let what = format!("`{token}`");
        if is_keyword(token.as_bytes()) { self.expected_here(what) } else { self.expected(what) }
    }

    #[inline]
    pub(crate) fn keyword_bytes(&self) -> &'a [u8] {
        let rest = self.rest();
        let length = match rest.first() {
            Some(&first) if is(first, LETTER) => {
                rest.iter().position(|&byte| !is(byte, LETTER | DIGIT | JOINER))
            }
            _ => Some(0),
        };
        &rest[..length.unwrap_or(rest.len())]
    }

    /// The keyword that comes next, if one does.
    #[inline]
    pub fn peek_keyword(&self) -> Option<&'a str> {
        Some(ascii(self.keyword_bytes())).filter(|word| !word.is_empty())
    }

    /// Reads any keyword.
    pub fn keyword(&mut self) -> ParseResult<&'a str> {
        let word = self.peek_keyword().ok_or_else(|| self.expected_here("a name"))?;
        self.advance(word.len());
        Ok(word)
    }

    /// Reads a keyword or a string.
    pub fn keyword_or_string(&mut self) -> ParseResult<Cow<'a, [u8]>> {
        if self.peek("\"") { self.string() } else { self.keyword().map(|word| word.as_bytes().into()) }
    }

    /// Reads a string and interns it.
    pub fn name(&mut self) -> ParseResult<Name> {
        self.string().map(|text| self.intern(text))
    }

    /// Files repeat their names, and finding one here needs no copy of it.
    pub(crate) fn intern(&mut self, text: Cow<'a, [u8]>) -> Name {
        match text {
            Cow::Borrowed(text) => *self.names.entry(text).or_insert_with(|| Name::new(self.ctx, text)),
            Cow::Owned(text) => Name::new(self.ctx, text),
        }
    }

    /// Reads `@name` or `@"name"`.
    pub fn symbol(&mut self) -> ParseResult<Name> {
        if !self.peek("@") {
            return Err(self.expected_here("a symbol such as `@name`"));
        }
        let start = self.mark();
        self.advance(1);
        if !self.is_adjacent() || !(self.peek("\"") || self.peek_keyword().is_some()) {
            return Err(self.error_at(start, "a letter, `_` or a string must follow `@`"));
        }
        Ok(Name::new(self.ctx, self.keyword_or_string()?))
    }

    /// Reads a name such as `%x` or `^bb1`, whose first byte comes next.
    #[inline(always)]
    pub(crate) fn prefixed_name(&mut self) -> ParseResult<&'a [u8]> {
        let rest = self.rest();
        match suffix_length(&rest[1..]) {
            0 => Err(self.nameless()),
            length => {
                self.advance(1 + length);
                Ok(&rest[..=length])
            }
        }
    }

    #[cold]
    fn nameless(&self) -> Diagnostic {
        self.error(format_args!("a name must follow `{}`", self.byte() as char))
    }

    /// Reads `open`, then something, then `close`.
    #[inline]
    pub fn enclosed<T>(
        &mut self,
        open: &str,
        close: &str,
        read: impl FnOnce(&mut Self) -> ParseResult<T>,
    ) -> ParseResult<T> {
        self.expect(open)?;
        let value = read(self)?;
        self.expect(close)?;
        Ok(value)
    }

    /// Reads one item or more, with commas between.
    #[inline]
    pub fn comma_separated<T>(
        &mut self,
        mut item: impl FnMut(&mut Self) -> ParseResult<T>,
    ) -> ParseResult<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Reads `open`, any number of items with commas between, and `close`.
    #[inline]
    pub fn list<T>(
        &mut self,
        open: &str,
        close: &str,
        item: impl FnMut(&mut Self) -> ParseResult<T>,
    ) -> ParseResult<Vec<T>> {
        self.enclosed(open, close, |p| if p.peek(close) { Ok(Vec::new()) } else { p.comma_separated(item) })
    }

    /// Reads a part of a type or attribute, one level deeper.
    #[inline]
    pub(crate) fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> ParseResult<T>) -> ParseResult<T> {
        if self.nesting >= MAX_NESTING {
            return Err(self.too_deep());
        }
        self.needs_depth(1)?;
        self.nesting += 1;
        let value = read(self);
        self.nesting -= 1;
        value
    }

    /// Fails if the stack may be too small for `levels` more levels of recursion.
    #[inline]
    pub(crate) fn needs_depth(&mut self, levels: u32) -> ParseResult {
        if self.nesting + self.region_nesting + levels > SHALLOW && self.stack != Stack::Large {
            self.stack = Stack::Exhausted;
            return Err(self.too_deep());
        }
        Ok(())
    }

    /// Notes that what was just read stands for `bytes` more than its text, so that a small file cannot fill the memory.
    #[inline]
    pub(crate) fn grow(&mut self, bytes: u64) -> ParseResult {
        self.growth += bytes;
        if self.can_grow(0) { Ok(()) } else { Err(self.too_large()) }
    }

    #[inline]
    pub(crate) fn can_grow(&self, bytes: u64) -> bool {
        self.growth + bytes <= self.max_growth
    }

    #[cold]
    fn too_large(&self) -> Diagnostic {
        let text = format!(
            "aliases and wide integers make this file over {} MiB longer than its text",
            MAX_GROWTH >> 20
        );
        self.error_at(self.previous, text)
    }

    pub(crate) fn too_deep(&self) -> Diagnostic {
        self.error(format_args!("this is nested more than {MAX_NESTING} levels deep"))
    }

    /// The location of a position.
    #[inline]
    pub fn location(&self, at: Checkpoint) -> Location {
        Location::in_file(self.ctx, self.file, at.line, at.offset.wrapping_sub(at.line_start) + 1)
    }
}
