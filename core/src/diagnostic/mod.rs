//! Errors with a place in the source.

mod render;

use std::fmt::{self, Display};

use self::render::Renderer;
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
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// The file name.
    pub file: String,
    /// The line.
    pub line: u32,
    /// The column.
    pub column: u32,
}

/// One statement about one place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    /// Where, if that is known.
    pub place: Option<Place>,
    /// What: lower-case, with no full stop.
    pub text: String,
}

/// An error, with notes that give related places and hints.
#[derive(Clone, PartialEq, Eq)]
pub struct Diagnostic {
    /// The error and then its notes. Boxed so that a `Result` stays one word.
    messages: Box<Messages>,
}

#[derive(Clone, PartialEq, Eq)]
struct Messages {
    error: Message,
    notes: Vec<Message>,
}

impl Diagnostic {
    /// An error at a location.
    #[cold]
    pub fn new(ctx: &Context, location: Location, text: impl Display) -> Self {
        Self::at(location.place(ctx), text)
    }

    /// An error at a place, or at none.
    #[cold]
    pub fn at(place: Option<Place>, text: impl Display) -> Self {
        let error = Message { place, text: text.to_string() };
        Self { messages: Box::new(Messages { error, notes: Vec::new() }) }
    }

    /// Adds a note about a related location.
    pub fn note_at(mut self, ctx: &Context, location: Location, text: impl Display) -> Self {
        self.messages.notes.push(Message { place: location.place(ctx), text: text.to_string() });
        self
    }

    /// Adds a hint that is about no other place.
    pub fn note(mut self, text: impl Display) -> Self {
        self.messages.notes.push(Message { place: None, text: text.to_string() });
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

    /// The error itself.
    pub fn error(&self) -> &Message {
        &self.messages.error
    }

    /// The notes, in order.
    pub fn notes(&self) -> &[Message] {
        &self.messages.notes
    }
}

/// Errors that were found together; never empty.
#[derive(Clone, PartialEq, Eq)]
pub struct Diagnostics(Vec<Diagnostic>);

impl Diagnostics {
    /// `Ok` if there are no `errors`.
    pub fn check(errors: Vec<Diagnostic>) -> Result<(), Self> {
        if errors.is_empty() { Ok(()) } else { Err(Self(errors)) }
    }

    /// The errors with their source lines and carets, in ANSI colour if asked.
    pub fn render(&self, source: Source<'_>, color: bool) -> String {
        let (renderer, mut out) = (Renderer::new(source, color), String::new());
        for diagnostic in &self.0 {
            renderer.diagnostic(&mut out, diagnostic).expect("writing to a string cannot fail");
        }
        out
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
