//! Finds the symbols that the text of an unregistered type or attribute seems to name.
//!
//! The grammar of that text is unknown. A name too many only keeps a symbol, so every `@` counts, also in strings
//! and comments.

use bstr::ByteSlice;

use crate::Context;
use crate::attrs::{Name, SymbolRef};

/// How deep strings in strings are searched.
const MAX_QUOTING: usize = 8;

/// Each path that `text` may hold.
pub(super) fn paths_in(ctx: &Context, text: &[u8]) -> Vec<SymbolRef> {
    let mut paths = Vec::new();
    // A string may hold more such text, with its quotes escaped.
    let unescaped = |text: &Vec<u8>| Some(unescape(text)).filter(|shorter| shorter.len() < text.len());
    for text in std::iter::successors(Some(text.to_vec()), unescaped).take(MAX_QUOTING) {
        collect_paths(ctx, &text, &mut paths);
    }
    paths
}

fn collect_paths(ctx: &Context, text: &[u8], paths: &mut Vec<SymbolRef>) {
    // Where the next name of the last path would begin, and the position of that path.
    let mut continuation = None;
    for start in text.find_iter("@") {
        let Some((name, length)) = name_at(&text[start + 1..]) else { continue };
        let rest = &text[start + 1 + length..];
        // MLIR ends a bare name at a hyphen, but another grammar may not.
        let suffix = rest.iter().take_while(|&&byte| is_name_byte(byte) || byte == b'-').count();
        if suffix > 0 {
            paths.push(Name::new(ctx, [&name, &rest[..suffix]].concat()).into());
        }
        let name = Name::new(ctx, name);
        let path = match continuation {
            Some((next, path)) if next == start => {
                let outer: &mut SymbolRef = &mut paths[path];
                outer.nested.push(name);
                path
            }
            _ => {
                paths.push(name.into());
                paths.len() - 1
            }
        };
        let after_colon = |text| skip_trivia(text).strip_prefix(b":");
        if let Some(next) = after_colon(rest).and_then(after_colon).map(skip_trivia) {
            continuation = Some((text.len() - next.len(), path));
        }
    }
}

fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"_$.".contains(&byte)
}

/// The name at the start of `text`, and the length of its spelling.
fn name_at(text: &[u8]) -> Option<(Vec<u8>, usize)> {
    if !text.starts_with(b"\"") {
        let length = text.iter().take_while(|&&byte| is_name_byte(byte)).count();
        return (length > 0).then(|| (text[..length].to_vec(), length));
    }
    let mut end = 1;
    while *text.get(end)? != b'"' {
        end += if text[end] == b'\\' { 2 } else { 1 };
    }
    Some((unescape(&text[1..end]), end + 1))
}

/// What follows the spaces and comments at the start of `text`.
fn skip_trivia(text: &[u8]) -> &[u8] {
    let mut rest = text.trim_ascii_start();
    while rest.starts_with(b"//") {
        rest = rest[rest.find_byte(b'\n').unwrap_or(rest.len())..].trim_ascii_start();
    }
    rest
}

/// Undoes the escapes of MLIR's strings, and keeps a backslash that begins none.
fn unescape(mut text: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(text.len());
    loop {
        let digit = |byte: &u8| char::from(*byte).to_digit(16);
        let (byte, rest) = match text {
            [] => return bytes,
            [b'\\', byte @ (b'"' | b'\\'), rest @ ..] => (*byte, rest),
            [b'\\', b'n', rest @ ..] => (b'\n', rest),
            [b'\\', b't', rest @ ..] => (b'\t', rest),
            [b'\\', high, low, rest @ ..] => match digit(high).zip(digit(low)) {
                Some((high, low)) => ((high << 4 | low) as u8, rest),
                None => (b'\\', &text[1..]),
            },
            [byte, rest @ ..] => (*byte, rest),
        };
        bytes.push(byte);
        text = rest;
    }
}
