//! What could not be imported: noted where it belongs, and summed up at the end.

use std::collections::BTreeMap;
use std::fmt;

/// How many names the summary gives for each kind of gap.
const EXAMPLES: usize = 4;

/// A kind of thing that remains to be written, in the order of the summary.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Gap {
    Definition,
    OpSyntax,
    EntitySyntax,
    Verifier,
    Predicate,
    Trait,
    Default,
    Folder,
    Canonicalizer,
    Methods,
    Dialect,
}

impl Gap {
    fn title(self) -> &'static str {
        match self {
            Self::Definition => "definitions that are left out, whole or in part",
            Self::OpSyntax => "ops that keep the generic form",
            Self::EntitySyntax => "types and attributes that pass through as text",
            Self::Verifier => "verifiers",
            Self::Predicate => "predicates",
            Self::Trait => "traits and interfaces",
            Self::Default => "default values",
            Self::Folder => "folders",
            Self::Canonicalizer => "canonical forms",
            Self::Methods => "builders and methods",
            Self::Dialect => "hooks of the dialect",
        }
    }
}

/// What was C++, and remains to be written. It displays as a short list; the source has a `TODO` for each.
#[derive(Clone, Debug, Default)]
pub struct Remaining(BTreeMap<Gap, Vec<String>>);

impl Remaining {
    /// Whether all was imported.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Counts the notes of `owner`, and gives the sentences of its `TODO`s.
    pub(crate) fn add(&mut self, owner: &str, notes: &Notes) -> Vec<String> {
        let (mut parts, mut sentences) = (Vec::new(), Vec::new());
        for Note { gap, subject, text } in &notes.0 {
            let (subjects, subject) = (self.0.entry(*gap).or_default(), subject.as_deref().unwrap_or(owner));
            if subjects.iter().all(|other| other != subject) {
                subjects.push(subject.into());
            }
            let list = if text.ends_with('.') { &mut sentences } else { &mut parts };
            if !list.contains(text) {
                list.push(text.clone());
            }
        }
        sentences.extend((!parts.is_empty()).then(|| format!("Port from C++: {}.", parts.join(", "))));
        sentences
    }
}

impl fmt::Display for Remaining {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_empty() {
            return writeln!(f, "Nothing remains to be written.");
        }
        writeln!(f, "This remains to be written, and has a `TODO` in its place:")?;
        for (gap, subjects) in &self.0 {
            let (shown, rest) = subjects.split_at(subjects.len().min(EXAMPLES));
            let more = if rest.is_empty() { "" } else { ", ..." };
            writeln!(f, "  {} ({}): {}{more}", gap.title(), subjects.len(), shown.join(", ").escape_debug())?;
        }
        Ok(())
    }
}

#[derive(Clone)]
struct Note {
    gap: Gap,
    /// What the summary names, if not the owner.
    subject: Option<String>,
    text: String,
}

/// What one item lacks. A text is a whole sentence, or else names a part that is C++: "the verifier".
#[derive(Clone, Default)]
pub(crate) struct Notes(Vec<Note>);

impl Notes {
    pub(crate) fn add(&mut self, gap: Gap, text: impl Into<String>) {
        self.0.push(Note { gap, subject: None, text: text.into() });
    }

    pub(crate) fn add_if(&mut self, is_lacking: bool, gap: Gap, text: &str) {
        if is_lacking {
            self.add(gap, text);
        }
    }

    /// A trait is summed up under its own name, since it is written once for all that have it.
    pub(crate) fn add_trait(&mut self, name: &str) {
        self.0.push(Note { gap: Gap::Trait, subject: Some(name.into()), text: format!("`{name}`") });
    }

    pub(crate) fn add_predicate(&mut self, cpp: &str) {
        self.add(Gap::Predicate, format!("the predicate `{cpp}`"));
    }
}
