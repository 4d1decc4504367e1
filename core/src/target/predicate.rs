//! Conditions on a target.

use std::fmt;
use std::marker::PhantomData;

use super::{Feature, Processor, Target};

/// The class of ordinary predicates.
#[derive(Debug)]
pub enum General {}

/// A condition on a target.
///
/// Its class `C` is any type, and only decides which [slots](crate::slots) take it.
pub struct Predicate<C = General> {
    name: Option<&'static str>,
    condition: Condition,
    class: PhantomData<fn() -> C>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Condition {
    Has(Feature),
    On(&'static str),
    All(&'static [Predicate]),
    Any(&'static [Predicate]),
    Not(&'static Predicate),
}

/// Holds if the target has `feature`.
pub const fn has(feature: Feature) -> Predicate {
    Predicate::of(None, Condition::Has(feature))
}

/// Holds if the target is `processor`, with whatever features.
pub const fn on(processor: Processor) -> Predicate {
    Predicate::of(None, Condition::On(processor.name()))
}

/// Holds if each of `parts` does.
pub const fn all(parts: &'static [Predicate]) -> Predicate {
    Predicate::of(None, Condition::All(parts))
}

/// Holds if one of `parts` does.
pub const fn any(parts: &'static [Predicate]) -> Predicate {
    Predicate::of(None, Condition::Any(parts))
}

/// Holds if `opposite` does not.
pub const fn not(opposite: &'static Predicate) -> Predicate {
    Predicate::of(None, Condition::Not(opposite))
}

impl<C> Predicate<C> {
    /// Holds on every target. Each class has its own.
    pub const TRUE: Self = Self::of(None, Condition::All(&[]));
    /// Holds on no target.
    pub const FALSE: Self = Self::of(None, Condition::Any(&[]));

    /// Gives `condition` a class, and the name by which errors and references call it.
    pub const fn new(name: &'static str, condition: Predicate) -> Self {
        Self::of(Some(name), condition.condition)
    }

    const fn of(name: Option<&'static str>, condition: Condition) -> Self {
        Self { name, condition, class: PhantomData }
    }

    /// The same predicate, for places that take ordinary ones.
    pub const fn general(self) -> Predicate {
        Predicate::of(self.name, self.condition)
    }

    pub(super) fn is_trivially_true(self) -> bool {
        matches!(self.condition, Condition::All([]))
    }

    /// Those of this predicate and its parts that have names.
    #[cfg(feature = "driver")]
    pub(crate) fn named_parts(self) -> Vec<Predicate> {
        let parts = match self.condition {
            Condition::All(parts) | Condition::Any(parts) => parts,
            Condition::Not(opposite) => std::slice::from_ref(opposite),
            Condition::Has(_) | Condition::On(_) => &[],
        };
        let inner = parts.iter().flat_map(|part| part.named_parts());
        self.name.map(|_| self.general()).into_iter().chain(inner).collect()
    }

    /// Whether this is true of `target`.
    pub fn holds(self, target: &Target) -> bool {
        match self.condition {
            Condition::Has(feature) => target.has(feature),
            Condition::On(processor) => target.processor().name() == processor,
            Condition::All(parts) => parts.iter().all(|part| part.holds(target)),
            Condition::Any(parts) => parts.iter().any(|part| part.holds(target)),
            Condition::Not(opposite) => !opposite.holds(target),
        }
    }

    /// Says why this does not hold on `target`, as in "`HasDot` needs +dot1 or +dot2".
    pub(super) fn explain(self, target: &Target) -> String {
        match self.changes(target, true) {
            Some(changes) => format!("`{self}` needs {}", changes.text),
            None => format!("`{self}` never holds"),
        }
    }

    /// What must change in `target` to make this `wanted`, which it is not. `None` if no change would do.
    fn changes(self, target: &Target, wanted: bool) -> Option<Phrase> {
        let word = |text| Some(Phrase { text, joint: None });
        let (parts, needs_each) = match self.condition {
            Condition::Has(feature) => {
                return word(format!("{}{}", if wanted { '+' } else { '-' }, feature.name()));
            }
            Condition::On(name) if wanted => return word(format!("the processor {name}")),
            Condition::On(name) => return word(format!("a processor other than {name}")),
            Condition::Not(opposite) => return opposite.changes(target, !wanted),
            Condition::All(parts) => (parts, wanted),
            Condition::Any(parts) => (parts, !wanted),
        };
        let unmet = parts.iter().filter(|part| part.holds(target) != wanted);
        let changes = unmet.map(|part| part.changes(target, wanted));
        match needs_each {
            true => Phrase::join(changes.collect::<Option<_>>()?, " and "),
            false => Phrase::join(changes.flatten().collect(), " or "),
        }
    }
}

/// Text, and the outermost conjunction in it.
struct Phrase {
    text: String,
    joint: Option<&'static str>,
}

impl Phrase {
    fn join(mut parts: Vec<Self>, joint: &'static str) -> Option<Self> {
        if parts.len() <= 1 {
            return parts.pop();
        }
        let nested = |part: Self| match part.joint {
            Some(inner) if inner != joint => format!("({})", part.text),
            _ => part.text,
        };
        Some(Self { text: Vec::from_iter(parts.into_iter().map(nested)).join(joint), joint: Some(joint) })
    }
}

/// Its name, or its condition if it has none. With `{:#}`, its condition in any case.
impl<C> fmt::Display for Predicate<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(name) = self.name.filter(|_| !f.alternate()) {
            return f.write_str(name);
        }
        let list = |parts: &[Predicate]| Vec::from_iter(parts.iter().map(ToString::to_string)).join(", ");
        match self.condition {
            Condition::Has(feature) => write!(f, "has({})", feature.name()),
            Condition::On(processor) => write!(f, "on({processor})"),
            Condition::All([]) => f.write_str("true"),
            Condition::Any([]) => f.write_str("false"),
            Condition::All(parts) => write!(f, "all({})", list(parts)),
            Condition::Any(parts) => write!(f, "any({})", list(parts)),
            Condition::Not(opposite) => write!(f, "not({opposite})"),
        }
    }
}

// Deriving these would ask the same of the class.
impl<C> fmt::Debug for Predicate<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")
    }
}

impl<C> Clone for Predicate<C> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<C> Copy for Predicate<C> {}

impl<C> PartialEq for Predicate<C> {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.condition == other.condition
    }
}

impl<C> Eq for Predicate<C> {}
