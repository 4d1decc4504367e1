//! Shows diagnostics with their source lines and carets.

use std::borrow::Cow;
use std::fmt::{self, Write};

use bstr::ByteSlice;

use super::{Diagnostic, Message, Place, Severity, Source};

/// How much of a long line is shown on each side of the caret, in bytes.
const EXCERPT: usize = 100;
/// How much of a long message is shown, in characters.
const LONGEST_MESSAGE: usize = 1000;

/// The diagnostics with their source lines, carets and underlines, in ANSI colour if asked.
pub fn render(diagnostics: &[Diagnostic], source: Source<'_>, color: bool) -> String {
    let (renderer, mut out) = (Renderer::new(source, color), String::new());
    for diagnostic in diagnostics {
        renderer.diagnostic(&mut out, diagnostic).expect("writing to a string cannot fail");
    }
    out
}

#[derive(Default)]
pub(super) struct Renderer<'a> {
    source: Option<Source<'a>>,
    lines: Vec<&'a [u8]>,
    color: bool,
}

impl<'a> Renderer<'a> {
    fn new(source: Source<'a>, color: bool) -> Self {
        Self { source: Some(source), lines: source.text.lines().chain([&[][..]]).collect(), color }
    }

    pub(super) fn diagnostic(&self, out: &mut String, diagnostic: &Diagnostic) -> fmt::Result {
        let tint = match diagnostic.severity() {
            Severity::Error => "\x1b[1;31m",
            Severity::Warning => "\x1b[1;35m",
            Severity::Remark => "\x1b[1;34m",
        };
        self.message(out, diagnostic.severity().name(), tint, diagnostic.error())?;
        diagnostic.notes().iter().try_for_each(|note| self.message(out, "note", "\x1b[1;36m", note))
    }

    fn message(&self, out: &mut String, label: &str, tint: &str, message: &Message) -> fmt::Result {
        let [bold, tint, green, reset] =
            if self.color { ["\x1b[1m", tint, "\x1b[1;32m", "\x1b[0m"] } else { [""; 4] };
        if let Some(Place { file, line, column }) = &message.place {
            write!(out, "{bold}{}:{line}:{column}: ", harmless(file.as_bytes()))?;
        }
        writeln!(out, "{tint}{label}:{reset} {bold}{}{reset}", harmless(message.text.as_bytes()))?;
        let Some((line, column)) = message.place.as_ref().and_then(|place| self.line_at(place)) else {
            return Ok(());
        };
        let (start, end) = (column.saturating_sub(EXCERPT), line.len().min(column + EXCERPT));
        let dots = |cut| if cut { "..." } else { "" };
        let (lead, before) = (dots(start > 0), harmless(&line[start..column]));
        out.extend([lead, &before, &harmless(&line[column..end]), dots(end < line.len()), "\n"]);
        out.extend(lead.chars().chain(before.chars()).map(|c| if c == '\t' { c } else { ' ' }));
        let underlined = &line[column..column.saturating_add(message.length_in_line()).min(end)];
        let tildes = "~".repeat(underlined.chars().count().saturating_sub(1));
        writeln!(out, "{green}^{tildes}{reset}")
    }

    /// The line of a place, and the offset of its column there.
    fn line_at(&self, place: &Place) -> Option<(&[u8], usize)> {
        let source = self.source.filter(|source| source.name == place.file)?;
        let line = self.lines.get(place.line.checked_sub(source.start.0)? as usize)?;
        Some((line, (place.column.saturating_sub(1) as usize).min(line.len())))
    }
}

impl Message {
    /// How many bytes of its first line it covers. A range that goes on covers all the rest.
    fn length_in_line(&self) -> usize {
        match (&self.place, self.end) {
            (Some(start), Some((line, _))) if line > start.line => usize::MAX,
            (Some(start), Some((line, column))) if line == start.line => {
                column.saturating_sub(start.column) as usize + 1
            }
            _ => 1,
        }
    }
}

/// Text from the input must not steer the terminal, nor flood it.
fn harmless(text: &[u8]) -> Cow<'_, str> {
    let text = text.to_str_lossy();
    if text.len() <= LONGEST_MESSAGE && text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return text;
    }
    let visible = |c: char| if c.is_control() && c != '\t' { char::REPLACEMENT_CHARACTER } else { c };
    let mut characters = text.chars().map(visible);
    let mut shown: String = characters.by_ref().take(LONGEST_MESSAGE).collect();
    if characters.next().is_some() {
        shown.push_str("...");
    }
    shown.into()
}
