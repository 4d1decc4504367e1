//! Writes GitHub's Markdown. Doc comments are Markdown already; all other text is escaped, so that it stays text.

use std::borrow::Cow;

#[derive(Default)]
pub(super) struct Page(String);

impl Page {
    pub(super) fn finish(self) -> String {
        self.0
    }

    pub(super) fn paragraph(&mut self, text: &str) {
        if !text.is_empty() {
            self.0.extend([if self.0.is_empty() { "" } else { "\n" }, text, "\n"]);
        }
    }

    pub(super) fn heading(&mut self, level: usize, text: &str) {
        self.paragraph(&format!("{} {text}", "#".repeat(level)));
    }

    pub(super) fn code_block(&mut self, text: &str) {
        let fence = fence(text, 3);
        self.paragraph(&format!("{fence}text\n{text}\n{fence}"));
    }

    /// Leaves out the columns that are empty, and the table if it has no row.
    pub(super) fn table<const N: usize>(
        &mut self,
        titles: [&str; N],
        rows: impl IntoIterator<Item = [String; N]>,
    ) {
        let rows = Vec::from_iter(rows);
        let columns = Vec::from_iter((0..N).filter(|&column| rows.iter().any(|row| !row[column].is_empty())));
        let line = |cells: &[String; N]| {
            let cells = columns.iter().map(|&column| format!(" {} |", cells[column].replace('|', "\\|")));
            format!("|{}", String::from_iter(cells))
        };
        if !columns.is_empty() {
            let head = [line(&titles.map(String::from)), format!("|{}", "---|".repeat(columns.len()))];
            self.paragraph(&Vec::from_iter(head.into_iter().chain(rows.iter().map(line))).join("\n"));
        }
    }

    /// A doc comment, below a heading of the third level.
    pub(super) fn doc_comment(&mut self, doc: &str) {
        let (mut lines, mut open_fence) = (Vec::new(), None);
        for line in doc.lines().map(|line| line.strip_prefix(' ').unwrap_or(line)) {
            let ticks = line.bytes().take_while(|&byte| byte == b'`').count();
            let is_fence = ticks >= 3 && !line[ticks..].contains('`');
            lines.push(match open_fence {
                Some(length) if is_fence && ticks >= length => {
                    open_fence = None;
                    line.into()
                }
                Some(_) => line.into(),
                None if is_fence => {
                    open_fence = Some(ticks);
                    line.into()
                }
                None if line.starts_with('#') && line.trim_start_matches('#').starts_with(' ') => {
                    format!("####{}", line.trim_start_matches('#'))
                }
                None => without_rust_links(line),
            });
        }
        // Left open, it would swallow the rest of the page.
        lines.extend(open_fence.map(|length| "`".repeat(length)));
        self.paragraph(lines.join("\n").trim());
    }
}

/// A doc comment up to its first example, on one line.
pub(super) fn doc_cell(doc: &str) -> String {
    let words = doc.split("```").next().unwrap_or_default().split_whitespace();
    without_rust_links(&Vec::from_iter(words).join(" "))
}

/// The first paragraph of a doc comment, on one line.
pub(super) fn summary(doc: &str) -> String {
    doc_cell(&Vec::from_iter(doc.trim_start().lines().take_while(|line| !line.trim().is_empty())).join(" "))
}

/// Any text as a span of code.
pub(super) fn code(text: &str) -> String {
    let (text, fence) = (one_line(text), fence(text, 1));
    let is_padded = text.is_empty() || text.starts_with(['`', ' ']) || text.ends_with(['`', ' ']);
    let pad = if is_padded { " " } else { "" };
    format!("{fence}{pad}{text}{pad}{fence}")
}

/// Spans of code with commas between.
pub(super) fn code_list(items: impl IntoIterator<Item: AsRef<str>>) -> String {
    Vec::from_iter(items.into_iter().map(|item| code(item.as_ref()))).join(", ")
}

/// Text in the style of our messages, in which backticks enclose code and nothing else has a meaning.
pub(super) fn message(text: &str) -> String {
    let mut out = String::new();
    for (index, piece) in one_line(text).split('`').enumerate().filter(|(_, piece)| !piece.is_empty()) {
        if index % 2 == 1 {
            // Two spans side by side would be read as a longer fence.
            out.extend([if out.ends_with('`') { " " } else { "" }, &code(piece)]);
            continue;
        }
        for character in piece.chars() {
            out.extend(r"\*_[]<>&~$#!".contains(character).then_some('\\').into_iter().chain([character]));
        }
    }
    out
}

/// A link to the heading that is this name as code.
pub(super) fn link_to(name: &str) -> String {
    let anchor = name.to_lowercase().replace(|c: char| !c.is_alphanumeric() && c != '_' && c != '-', "");
    format!("[{}](#{anchor})", code(name))
}

fn one_line(text: &str) -> Cow<'_, str> {
    if text.contains(char::is_control) { text.replace(char::is_control, " ").into() } else { text.into() }
}

/// More backticks than `text` has in a row.
fn fence(text: &str, least: usize) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(least.max(longest + 1))
}

/// Turns the links that only rustdoc can follow into their text.
fn without_rust_links(mut rest: &str) -> String {
    let mut out = String::new();
    while let Some(start) = rest.find('[') {
        out.push_str(&rest[..start]);
        let link = rust_link(&rest[start..]).filter(|_| out.matches('`').count().is_multiple_of(2));
        let (text, after) = link.unwrap_or(("[", &rest[start + 1..]));
        out.push_str(text);
        rest = after;
    }
    out + rest
}

/// The text of the link to a Rust item with which `text` begins, and what follows the link.
fn rust_link(text: &str) -> Option<(&str, &str)> {
    let (label, after) = text.strip_prefix('[')?.split_once(']')?;
    match after.strip_prefix('(').and_then(|after| after.split_once(')')) {
        Some((path, after)) => (!path.contains(['/', '.', '#'])).then_some((label, after)),
        None => (label.starts_with('`') && label.ends_with('`')).then_some((label, after)),
    }
}
