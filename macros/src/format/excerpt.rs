//! Shows which piece of a format an error is about. Stable Rust cannot point inside a string, so the message does.

use std::ops::Range;

/// How many characters are shown on each side of the piece, and of the piece itself.
const CONTEXT: usize = 36;

/// `message`, and below it the text around `piece` with that underlined.
pub(crate) fn with_excerpt(message: &str, format: &str, piece: &Range<usize>) -> String {
    let before = format[..piece.start].rsplit('\n').next().unwrap_or_default().trim_start();
    let line = format[piece.start..].split('\n').next().unwrap_or_default();
    let (marked, after) = line.split_at(piece.len().min(line.len()));
    let before = match before.char_indices().nth_back(CONTEXT) {
        Some((cut, _)) => format!("...{}", &before[cut..]),
        None => before.into(),
    };
    let width = marked.chars().count().clamp(1, CONTEXT);
    let rest = [marked, after].concat();
    let rest = match rest.char_indices().nth(width + CONTEXT) {
        Some((cut, _)) => format!("{}...", &rest[..cut]),
        None => rest,
    };
    let indent = " ".repeat(before.chars().count());
    format!("{message}\n  {before}{rest}\n  {indent}{}", "^".repeat(width))
}

#[cfg(test)]
mod tests {
    use super::with_excerpt;

    #[test]
    fn only_the_surroundings_of_the_piece_are_shown() {
        assert_eq!(with_excerpt("no", "$a\n    `é` $b $c\n  $d", &(12..14)), "no\n  `é` $b $c\n      ^^");
        assert_eq!(with_excerpt("no", "$a (", &(4..4)), "no\n  $a (\n      ^");
        let long = ["$a ".repeat(30), "$b".into(), " $c".repeat(30)].concat();
        let expected =
            format!("no\n  ... {}$b{}...\n{}^^", "$a ".repeat(12), " $c".repeat(12), " ".repeat(42));
        assert_eq!(with_excerpt("no", &long, &(90..92)), expected);
    }
}
