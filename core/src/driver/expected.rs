//! `--verify-diagnostics`: compares diagnostics with comments such as `// expected-error @+1 {{text}}`.
//!
//! As in MLIR, the place is the comment's own line, `@+N`, `@-N`, `@above`, `@below` or `@unknown`. There are
//! also `expected-warning`, `expected-remark` and `expected-note`. With `-re` after one of those, `{{...}}` inside the
//! text is a regular expression. Unlike in MLIR, a note needs no comment.

use bstr::ByteSlice;
use regex_lite::Regex;

use crate::diagnostic::{Diagnostic, Diagnostics, Message, Place, Source};

struct Expectation {
    comment: Place,
    severity: String,
    /// `None` for a message without a place.
    line: Option<u32>,
    text: String,
    pattern: Regex,
    is_met: bool,
}

/// Succeeds if each diagnostic is expected and each expectation is met.
pub(crate) fn compare(source: Source<'_>, diagnostics: &[Diagnostic]) -> Result<(), Diagnostics> {
    let mut expectations = read(source)?;
    expectations.sort_by_key(|expectation| expectation.line);
    let mut problems = Vec::new();
    for diagnostic in diagnostics {
        let (severity, message) = (diagnostic.severity().name(), diagnostic.error());
        if !meet(&mut expectations, severity, message) {
            problems.push(Diagnostic::at(
                message.place.clone(),
                format_args!("unexpected {severity}: {}", message.text),
            ));
        }
        for note in diagnostic.notes() {
            let place = note.place.clone().or(message.place.clone());
            meet(&mut expectations, "note", &Message { place, ..note.clone() });
        }
    }
    for Expectation { comment, severity, text, .. } in
        expectations.into_iter().filter(|expectation| !expectation.is_met)
    {
        problems.push(Diagnostic::at(
            Some(comment),
            format_args!("the expected {severity} did not occur: {text}"),
        ));
    }
    Diagnostics::check(problems)
}

/// `expectations` are sorted by line.
fn meet(expectations: &mut [Expectation], severity: &str, message: &Message) -> bool {
    let line = message.place.as_ref().map(|place| place.line);
    let fits = |expectation: &&mut Expectation| {
        expectation.severity == severity && expectation.pattern.is_match(&message.text)
    };
    let first = expectations.partition_point(|expectation| expectation.line < line);
    let here = expectations[first..].iter_mut().take_while(|expectation| expectation.line == line);
    let best = here.filter(fits).min_by_key(|expectation| expectation.is_met);
    best.map(|expectation| expectation.is_met = true).is_some()
}

fn read(source: Source<'_>) -> Result<Vec<Expectation>, Diagnostic> {
    let syntax = Regex::new(
        r"expected-(error|note|warning|remark)(-re)? *(?:@([+-]\d+|above|below|unknown))? *\{\{(.*)\}\}\s*$",
    )
    .expect("the pattern is valid");
    let lines: Vec<_> = source.text.lines().map(ByteSlice::to_str_lossy).collect();
    let comments: Vec<_> = lines
        .iter()
        .map(|line| line.contains("expected-").then(|| syntax.captures(line)).flatten())
        .collect();
    let mut expectations = Vec::new();
    for (index, found) in
        comments.iter().enumerate().filter_map(|(index, found)| Some((index, found.as_ref()?)))
    {
        let column = found.get(0).map_or(0, |all| all.start()) as u32 + 1;
        let comment = Place { file: source.name.into(), line: source.start.0 + index as u32, column };
        let target = match found.get(3).map(|place| place.as_str()) {
            None => Some(index),
            Some("above") => (0..index).rfind(|&other| comments[other].is_none()),
            Some("below") => (index..lines.len()).find(|&other| comments[other].is_none()),
            Some(offset) => offset.parse().ok().and_then(|offset| index.checked_add_signed(offset)),
        };
        let pattern = Regex::new(&pattern(&found[4], found.get(2).is_some())).map_err(|error| {
            Diagnostic::at(Some(comment.clone()), format_args!("this is no regular expression: {error}"))
        })?;
        let line = target.map(|target| source.start.0.saturating_add(target as u32));
        expectations.push(Expectation {
            comment,
            severity: found[1].into(),
            line,
            text: found[4].into(),
            pattern,
            is_met: false,
        });
    }
    Ok(expectations)
}

fn pattern(mut text: &str, has_expressions: bool) -> String {
    let mut pattern = String::new();
    while let Some((plain, rest)) = text.split_once("{{").filter(|_| has_expressions) {
        let Some((expression, rest)) = rest.split_once("}}") else { break };
        pattern += &format!("{}(?:{expression})", regex_lite::escape(plain));
        text = rest;
    }
    pattern + &regex_lite::escape(text)
}
