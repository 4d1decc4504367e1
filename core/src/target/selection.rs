//! A processor with its features, and the text that selects one.

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};

use super::{Feature, Predicate, Processor};
use crate::diagnostic::Diagnostic;

/// The hardware that code is for. [`Context::with_target`](crate::Context::with_target) makes one.
///
/// With each feature it has all that the feature implies.
#[derive(Clone, Debug)]
pub struct Target {
    /// Above zero, and shared only with copies.
    pub(super) serial: u64,
    text: String,
    processor: Processor,
    features: Vec<Feature>,
}

impl Target {
    /// The processor.
    pub fn processor(&self) -> Processor {
        self.processor
    }

    /// Whether `feature` is on.
    pub fn has(&self, feature: Feature) -> bool {
        self.features.contains(&feature)
    }

    /// The features that are on.
    pub fn features(&self) -> &[Feature] {
        &self.features
    }

    /// A processor as it was declared.
    pub(crate) fn of(processor: Processor) -> Self {
        static NEXT_SERIAL: AtomicU64 = AtomicU64::new(1);
        let serial = NEXT_SERIAL.fetch_add(1, Ordering::Relaxed);
        let features = Feature::closure(processor.features.iter().copied());
        Self { serial, text: processor.name().into(), processor, features }
    }

    /// Reads `NAME[,+feature,-feature]`. The changes apply from left to right.
    pub(super) fn parse(
        text: &str,
        processors: &[Processor],
        optional: impl Iterator<Item = Feature>,
    ) -> Result<Self, Diagnostic> {
        let mut words = text.split(',').map(str::trim);
        let processor = find("processor", words.next().unwrap_or_default(), processors, Processor::name)?;
        let mut known =
            Feature::closure(processors.iter().flat_map(|each| each.features).copied().chain(optional));
        known.sort_by_key(|feature| feature.name());
        let mut target = Self { text: text.into(), ..Self::of(processor) };
        for word in words {
            match word.split_at_checked(1) {
                Some(("+", name)) => target.turn_on(find("feature", name, &known, Feature::name)?),
                Some(("-", name)) => {
                    let feature = find("feature", name, &known, Feature::name)?;
                    target.turn_off(|other| other == feature);
                }
                _ => {
                    let text = format_args!("expected `+feature` or `-feature` in the target, not `{word}`");
                    return Err(Diagnostic::at(None, text));
                }
            }
        }
        match target.objections(processor.rules) {
            Some(why) => Err(Diagnostic::at(None, format_args!("there is no target `{target}`: {why}"))),
            None => Ok(target),
        }
    }

    pub(super) fn meets(&self, predicates: &[Predicate]) -> bool {
        predicates.iter().all(|predicate| predicate.holds(self))
    }

    /// Explains each of `predicates` that fails, if one does.
    pub(super) fn objections(&self, predicates: &[Predicate]) -> Option<String> {
        let failed = predicates.iter().filter(|predicate| !predicate.holds(self));
        failed.map(|predicate| predicate.explain(self)).reduce(|all, next| all + "; " + &next)
    }

    fn turn_on(&mut self, feature: Feature) {
        let added = Feature::closure([feature]);
        self.turn_off(|old| added.iter().any(|new| new.excludes(old)));
        self.features = Feature::closure(self.features.drain(..).chain(added));
    }

    fn turn_off(&mut self, is_unwanted: impl Fn(Feature) -> bool) {
        self.features.retain(|&feature| !Feature::closure([feature]).into_iter().any(&is_unwanted));
    }
}

fn find<T: Copy>(
    noun: &str,
    name: &str,
    known: &[T],
    name_of: fn(T) -> &'static str,
) -> Result<T, Diagnostic> {
    known.iter().copied().find(|&item| name_of(item) == name).ok_or_else(|| {
        let names = Vec::from_iter(known.iter().copied().map(name_of));
        let error = Diagnostic::at(None, format_args!("there is no {noun} `{name}`"));
        match names.is_empty() {
            true => error.note(format_args!("no loaded dialect declares a {noun}")),
            false => error.note(format_args!("the {noun}s are {}", names.join(", "))).suggest(name, names),
        }
    })
}

/// The text that selected it.
impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
