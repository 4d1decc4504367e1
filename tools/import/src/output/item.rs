//! The source of one item. Text from ODS goes only into comments and string literals, and cannot leave them.

/// As in the `rustfmt.toml` of the crate.
pub(super) const WIDTH: usize = 110;

#[derive(Default)]
pub(crate) struct Item {
    text: String,
    /// The struct or enum that it declares.
    name: String,
    indent: &'static str,
}

impl Item {
    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn line(&mut self, line: &str) {
        self.text.extend([self.indent, line.trim_end(), "\n"]);
    }

    /// Begins the fields of a struct or the cases of an enum.
    pub(crate) fn open(&mut self, keyword: &str, name: &str) {
        self.line(&format!("pub {keyword} {name} {{"));
        (self.name, self.indent) = (name.into(), "    ");
    }

    pub(crate) fn close(&mut self) {
        self.indent = "";
        if self.text.ends_with("{\n") {
            self.text.pop();
        }
        self.line("}");
    }

    pub(crate) fn unit_struct(&mut self, name: &str) {
        self.line(&format!("pub struct {name};"));
        self.name = name.into();
    }

    pub(crate) fn attribute(&mut self, name: &str, options: &[String]) {
        let line = if options.is_empty() {
            format!("#[{name}]")
        } else {
            format!("#[{name}({})]", options.join(", "))
        };
        if self.indent.len() + line.len() <= WIDTH && !line.contains('\n') {
            return self.line(&line);
        }
        self.line(&format!("#[{name}("));
        self.line(&format!("    {}", options.join(&format!(",\n{}    ", self.indent))));
        self.line(")]");
    }

    /// `format = "..."`, with line breaks between the elements of a long one.
    pub(crate) fn format_option(format: &str) -> String {
        const START: &str = "    format = \"";
        let literal = format.replace('\\', "\\\\").replace('"', "\\\"");
        let lines = fill(words(&literal, '`'), WIDTH - START.len() - 1);
        format!("format = \"{}\"", lines.join(&format!("\n{}", " ".repeat(START.len()))))
    }

    /// A line inside a macro, which `rustfmt` leaves as it is. A long one is first broken after its `start`.
    pub(crate) fn wrapped(&mut self, start: &str, rest: &str) {
        if start.len() + rest.len() + 5 <= WIDTH {
            return self.line(&format!("    {start} {rest}"));
        }
        self.line(&format!("    {start}"));
        fill(words(rest, '"'), WIDTH - 8).iter().for_each(|line| self.line(&format!("        {line}")));
    }

    pub(crate) fn todos(&mut self, sentences: Vec<String>) {
        for sentence in sentences {
            let sentence = format!("TODO: {}", harmless(&sentence.replace('\n', " ")));
            fill(sentence.split_whitespace(), WIDTH - self.indent.len() - 3)
                .iter()
                .for_each(|line| self.line(&format!("// {line}")));
        }
    }

    /// A doc comment whose lines begin with `marker`.
    pub(crate) fn docs(&mut self, marker: &str, summary: &str, description: &str) {
        let mut lines = fill(sentence(&harmless(summary)).split_whitespace(), WIDTH - self.indent.len() - 4);
        let description = markdown(&harmless(description));
        lines.extend((!lines.is_empty() && !description.is_empty()).then(String::new));
        lines.into_iter().chain(description).for_each(|line| self.line(&format!("{marker} {line}")));
    }
}

/// Removes what could end a comment, and the marks of direction that the compiler refuses in one.
fn harmless(text: &str) -> String {
    let is_direction = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace('\t', "    ").replace(|c: char| c.is_control() && c != '\n' || is_direction(c), "")
}

fn sentence(summary: &str) -> String {
    let summary = summary.trim();
    let is_plain_word =
        summary.split(' ').next().is_some_and(|word| word.chars().all(|c| c.is_ascii_lowercase()));
    let (first, rest) = summary.split_at(usize::from(is_plain_word && !summary.is_empty()));
    let stop = if summary.is_empty() || summary.ends_with(['.', '?', '!', ':']) { "" } else { "." };
    format!("{}{rest}{stop}", first.to_uppercase())
}

/// The lines of a description without their common indentation, and with no block of code that rustdoc takes for Rust.
fn markdown(description: &str) -> Vec<String> {
    let indent_of = |line: &str| line.len() - line.trim_start_matches(' ').len();
    // The first line follows the opening bracket, so its indentation says nothing.
    let indent = description
        .lines()
        .skip(1)
        .filter(|line| !line.trim().is_empty())
        .map(indent_of)
        .min()
        .unwrap_or(usize::MAX);
    let (mut lines, mut is_code) = (Vec::new(), false);
    for line in description.trim_end().lines().skip_while(|line| line.trim().is_empty()) {
        let line = line[indent_of(line).min(indent)..].trim_end();
        let is_fence = line.trim_start().starts_with("```") && line.matches("```").count() == 1;
        lines.push(if is_fence && !is_code && line.ends_with('`') {
            format!("{line}text")
        } else {
            line.into()
        });
        is_code ^= is_fence;
    }
    lines.extend(is_code.then(|| "```".into()));
    lines
}

/// Splits at the spaces that are not between two of `quote`.
fn words(text: &str, quote: char) -> impl Iterator<Item = &str> {
    let (mut is_quoted, mut is_escaped) = (false, false);
    text.split(move |c| {
        is_quoted ^= c == quote && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        c == ' ' && !is_quoted
    })
}

fn fill<'a>(words: impl Iterator<Item = &'a str>, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        match lines.last_mut().filter(|line| line.len() + word.len() < width) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(word.into()),
        }
    }
    lines
}
