//! Errors, warnings and remarks, each with a place in the source.
//!
//! An error is returned. A warning or a remark stops nothing, so it is left with the IR: see
//! [`Ir::warn`](crate::Ir::warn).
//!
//! ```
//! use opweave::attrs::LocationAttr;
//! use opweave::diagnostic::Severity;
//! use opweave::prelude::*;
//!
//! let (ctx, source) = (Context::new(&[]), Source::new("a.toy", "let total = 1;"));
//! let name = LocationAttr::File { file: Name::new(&ctx, source.name), start: (1, 5), end: (1, 9) };
//! let unused = Diagnostic::new(&ctx, Location::new(&ctx, name), "`total` is never used");
//! assert_eq!(
//!     opweave::diagnostic::render(&[unused.with_severity(Severity::Warning)], source, false),
//!     "a.toy:1:5: warning: `total` is never used\nlet total = 1;\n    ^~~~~\n"
//! );
//! ```

mod frames;
mod render;
mod reports;

use std::fmt::{self, Display};

use self::render::Renderer;
pub use self::render::render;
pub(crate) use self::reports::Reports;
use crate::Context;
use crate::attrs::Location;

/// Text to read, and the name under which errors refer to it.
#[derive(Clone, Copy, Debug)]
pub struct Source<'a> {
    /// The file name.
    pub name: &'a str,
    /// The text. Only strings and comments may hold bytes outside ASCII.
    pub text: &'a [u8],
    /// The line and column of the first byte, for a text that is a part of a file.
    pub start: (u32, u32),
}

impl<'a> Source<'a> {
    /// A whole file. A leading byte-order mark is dropped.
    pub fn new(name: &'a str, text: &'a (impl AsRef<[u8]> + ?Sized)) -> Self {
        let text = text.as_ref();
        Self { name, text: text.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(text), start: (1, 1) }
    }
}

impl<'a, T: AsRef<str> + ?Sized> From<&'a T> for Source<'a> {
    fn from(text: &'a T) -> Self {
        Self::new("<input>", text.as_ref())
    }
}

/// A position in a file. Lines and columns count from one, and columns count bytes.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Place {
    /// The file name.
    pub file: String,
    /// The line.
    pub line: u32,
    /// The column.
    pub column: u32,
}

/// How much a diagnostic matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Severity {
    /// The work cannot go on.
    Error,
    /// Something is probably not what its author meant.
    Warning,
    /// What a pass did, or why it did not.
    Remark,
}

impl Severity {
    /// The word that messages and `expected-` comments use.
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Remark => "remark",
        }
    }
}

/// One statement about one place.
#[non_exhaustive]
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Message {
    /// Where, if that is known.
    pub place: Option<Place>,
    /// The line and column of the last byte, if it is about a range.
    pub end: Option<(u32, u32)>,
    /// What: lower-case, with no full stop.
    pub text: String,
}

/// An error, a warning or a remark, with notes that give related places and hints.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Diagnostic {
    /// Boxed so that a `Result` stays one word.
    messages: Box<Messages>,
}

#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Messages {
    error: Message,
    severity: Severity,
    notes: Vec<Message>,
}

impl Diagnostic {
    /// An error at a location. A range is underlined, and each call site adds a note.
    #[cold]
    pub fn new(ctx: &Context, location: Location, text: impl Display) -> Self {
        Self::located(ctx, location, text.to_string())
    }

    /// Not generic, so that it is compiled once.
    fn located(ctx: &Context, location: Location, text: String) -> Self {
        let mut frames = frames::of(ctx, location);
        let error = Message::at(frames.next(), text);
        let notes = frames.map(|frame| Message::at(Some(frame), "called from here".into())).collect();
        Self { messages: Box::new(Messages { error, severity: Severity::Error, notes }) }
    }

    /// An error at a place, or at none.
    #[cold]
    pub fn at(place: Option<Place>, text: impl Display) -> Self {
        let error = Message { place, end: None, text: text.to_string() };
        Self { messages: Box::new(Messages { error, severity: Severity::Error, notes: Vec::new() }) }
    }

    /// Underlines from its place up to the byte at this line and column.
    pub fn ending_at(mut self, line: u32, column: u32) -> Self {
        self.messages.error.end = Some((line, column));
        self
    }

    /// Makes it a warning, a remark or an error.
    pub fn with_severity(mut self, severity: Severity) -> Self {
        self.messages.severity = severity;
        self
    }

    /// Whether it is an error, a warning or a remark.
    pub fn severity(&self) -> Severity {
        self.messages.severity
    }

    /// Adds a note about a related location.
    pub fn note_at(mut self, ctx: &Context, location: Location, text: impl Display) -> Self {
        self.messages.notes.push(Message::at(frames::of(ctx, location).next(), text.to_string()));
        self
    }

    /// Adds a hint that is about no other place.
    pub fn note(mut self, text: impl Display) -> Self {
        self.messages.notes.push(Message::at(None, text.to_string()));
        self
    }

    /// Suggests the one of `known` that `name` is a likely misspelling of, if there is one.
    pub fn suggest<'a>(self, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        self.suggest_among(name, &mut known.into_iter())
    }

    /// Not generic, so that it is compiled once.
    fn suggest_among(self, name: &str, known: &mut dyn Iterator<Item = &str>) -> Self {
        let close = known.filter(|other| other.len().abs_diff(name.len()) <= 3);
        let nearest = close.map(|other| (strsim::damerau_levenshtein(name, other), other)).min();
        match nearest.filter(|&(distance, _)| distance <= (name.len() / 3).clamp(1, 3)) {
            Some((_, other)) => self.note(format_args!("did you mean `{other}`?")),
            None => self,
        }
    }

    /// The main message, without the notes.
    pub fn error(&self) -> &Message {
        &self.messages.error
    }

    /// The notes, in order.
    pub fn notes(&self) -> &[Message] {
        &self.messages.notes
    }
}

/// Errors that were found together, and any warnings and remarks after them; never empty.
#[derive(Clone, PartialEq, Eq)]
pub struct Diagnostics(Vec<Diagnostic>);

impl Diagnostics {
    /// `Ok` if there are no `errors`.
    pub fn check(errors: Vec<Diagnostic>) -> Result<(), Self> {
        if errors.is_empty() { Ok(()) } else { Err(Self(errors)) }
    }

    /// The errors with their source lines and carets, in ANSI colour if asked.
    pub fn render(&self, source: Source<'_>, color: bool) -> String {
        render(&self.0, source, color)
    }

    pub(crate) fn followed_by(mut self, more: Vec<Diagnostic>) -> Self {
        self.0.extend(more);
        self
    }
}

impl std::ops::Deref for Diagnostics {
    type Target = [Diagnostic];

    fn deref(&self) -> &[Diagnostic] {
        &self.0
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

impl Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut out = String::new();
        Renderer::default().diagnostic(&mut out, self)?;
        f.write_str(out.trim_end())
    }
}

impl Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n"))
    }
}

// `unwrap` and a `main` that returns an error use `Debug`, and should be readable too.
impl fmt::Debug for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl fmt::Debug for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl std::error::Error for Diagnostic {}
impl std::error::Error for Diagnostics {}

/// A number and a noun, such as `1 operand` or `2 operands`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
