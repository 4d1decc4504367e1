//! Words the errors of the parser, and says where they are.

use std::fmt::Display;

use super::parser::{DIGIT, LETTER, ascii, is, suffix_length};
use crate::diagnostic::Diagnostic;
use crate::text::{Checkpoint, Parser};

impl Parser<'_> {
    /// An error at the next token.
    #[cold]
    pub fn error(&self, text: impl Display) -> Diagnostic {
        self.error_at(self.mark(), text)
    }

    /// An error at a position.
    #[cold]
    pub fn error_at(&self, mut at: Checkpoint, text: impl Display) -> Diagnostic {
        // The end of the input is on its last line, not after it.
        if let Some(before) = self.text.strip_suffix(b"\n").filter(|_| at.offset as usize == self.text.len())
        {
            let line_start = memchr::memrchr(b'\n', before).map_or(0, |newline| newline as u32 + 1);
            at = Checkpoint { offset: at.offset - 1, line: at.line.saturating_sub(1), line_start };
        }
        Diagnostic::new(self.ctx(), self.location(at), text)
    }

    /// Says that `what` is missing. If the line ends first, the error is at its end and not on a later line.
    #[cold]
    pub fn expected(&self, what: impl Display) -> Diagnostic {
        let is_token = self.at_end()
            || b"\"%^#!@(){}[]<>,:=+-*?|".contains(&self.byte())
            || is(self.byte(), LETTER | DIGIT);
        let at = if is_token && self.is_on_new_line() && self.previous.offset > 0 {
            self.previous
        } else {
            self.mark()
        };
        self.error_at(at, format_args!("expected {what}, found {}", self.describe_next()))
    }

    /// Says that the next token is not `what`.
    #[cold]
    pub fn expected_here(&self, what: impl Display) -> Diagnostic {
        self.error(format_args!("expected {what}, found {}", self.describe_next()))
    }

    fn describe_next(&self) -> String {
        let rest = self.rest();
        let length = match self.byte() {
            _ if self.at_end() => return "the end of the input".into(),
            b'"' => return "a string".into(),
            b'%' | b'^' | b'#' | b'!' | b'@' => 1 + suffix_length(&rest[1..]),
            byte if is(byte, LETTER | DIGIT) => suffix_length(rest),
            _ if rest.starts_with(b"->") => 2,
            byte if byte.is_ascii_graphic() => 1,
            byte => {
                return match bstr::decode_utf8(rest).0 {
                    Some(character) => format!("the character U+{:04X}", character as u32),
                    None => format!("the byte 0x{byte:02X}"),
                };
            }
        };
        format!("`{}`", ascii(&rest[..length.min(60)]))
    }
}
