//! Features, and the processors that have them.

use super::Predicate;

/// Something that a processor has or lacks. Features with one name are one feature.
#[derive(Clone, Copy, Debug)]
pub struct Feature {
    name: &'static str,
    implied: &'static [Feature],
    choice: Option<&'static str>,
}

impl Feature {
    /// The feature that `+name` turns on and `-name` turns off.
    pub const fn new(name: &'static str) -> Self {
        Self { name, implied: &[], choice: None }
    }

    /// Turning this on turns `features` on, and turning one of them off turns this off.
    pub const fn implies(self, features: &'static [Feature]) -> Self {
        Self { implied: features, ..self }
    }

    /// Makes this one answer to `choice`, such as "word size". Turning it on turns the other answers off.
    pub const fn one_of(self, choice: &'static str) -> Self {
        Self { choice: Some(choice), ..self }
    }

    /// Its name.
    pub const fn name(self) -> &'static str {
        self.name
    }

    pub(super) fn excludes(self, other: Self) -> bool {
        self != other && self.choice.is_some() && self.choice == other.choice
    }

    /// `features` and all that they imply, each once.
    pub(super) fn closure(features: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let (mut found, mut pending) = (Vec::new(), Vec::from_iter(features));
        while let Some(feature) = pending.pop() {
            if !found.contains(&feature) {
                found.push(feature);
                pending.extend(feature.implied);
            }
        }
        found
    }
}

impl PartialEq for Feature {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Feature {}

/// A name for a set of features, with which a target begins.
#[derive(Clone, Copy, Debug)]
pub struct Processor {
    name: &'static str,
    pub(super) features: &'static [Feature],
    pub(super) rules: &'static [Predicate],
}

impl Processor {
    /// A processor that has `features` and all that they imply.
    pub const fn new(name: &'static str, features: &'static [Feature]) -> Self {
        Self { name, features, rules: &[] }
    }

    /// Refuses a target that changes the features of this processor so that one of `rules` fails.
    pub const fn keeps(self, rules: &'static [Predicate]) -> Self {
        Self { rules, ..self }
    }

    /// Its name.
    pub const fn name(self) -> &'static str {
        self.name
    }
}
