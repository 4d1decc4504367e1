//! The target of a context, and the ops that it lacks.

use super::{Feature, Processor, Requirement, Target};
use crate::diagnostic::Diagnostic;
use crate::ir::OpRef;
use crate::registry::OPS;
use crate::schema::OpSchema;
use crate::verify::VerifyResult;
use crate::{Context, Dialect};

/// What a context knows of hardware.
#[derive(Clone)]
pub(crate) struct Availability {
    /// Sorted by name, so that the order in which dialects are loaded does not show.
    processors: Vec<Processor>,
    by_dialect: Vec<(Option<&'static str>, &'static [Processor])>,
    optional_features: Vec<Feature>,
    target: Option<Target>,
    /// A bit for each op number, set if the target lacks the op. Empty without a target.
    missing_ops: Box<[u64]>,
}

impl Availability {
    pub(crate) fn new(dialects: &[&Dialect]) -> Self {
        let mut processors = Vec::from_iter(dialects.iter().flat_map(|dialect| dialect.processors).copied());
        processors.sort_by_key(|processor| processor.name());
        if let Some([twin, _]) = processors.array_windows().find(|[a, b]| a.name() == b.name()) {
            panic!("two processors are named `{}`", twin.name());
        }
        let optional_features = dialects.iter().flat_map(|dialect| dialect.features).copied().collect();
        let by_dialect = dialects.iter().map(|dialect| (dialect.namespace, dialect.processors)).collect();
        Self { processors, by_dialect, optional_features, target: None, missing_ops: Box::default() }
    }

    #[cfg_attr(not(feature = "driver"), expect(dead_code, reason = "only references list them"))]
    pub(crate) fn processors_of(&self, dialect: &str) -> &'static [Processor] {
        self.by_dialect
            .iter()
            .find(|(name, _)| *name == Some(dialect))
            .map_or(&[], |(_, processors)| processors)
    }
}

impl Context {
    /// Sets the target from `NAME[,+feature,-feature]`: a processor of a loaded dialect, and changes to its
    /// features, which apply from left to right.
    pub fn with_target(mut self, text: &str) -> Result<Self, Diagnostic> {
        let optional = self.availability.optional_features.iter().copied();
        self.availability.target = Some(Target::parse(text, self.processors(), optional)?);
        let mut missing_ops = vec![0; OPS.len() / 64 + 1];
        for schema in self.ops().filter(|schema| !self.allows(schema.declaration.requires)) {
            missing_ops[schema.number() as usize / 64] |= 1 << (schema.number() % 64);
        }
        self.availability.missing_ops = missing_ops.into();
        self.extensions = Default::default();
        Ok(self)
    }

    /// The target, if one is set.
    pub fn target(&self) -> Option<&Target> {
        self.availability.target.as_ref()
    }

    /// The processors of the loaded dialects, sorted by name.
    pub fn processors(&self) -> &[Processor] {
        &self.availability.processors
    }

    /// Whether the target meets `requirement`. Without a target, everything is allowed.
    pub fn allows(&self, requirement: &dyn Requirement) -> bool {
        self.target().is_none_or(|target| target.meets(&requirement.predicates()))
    }

    /// Whether the target has this kind of op. This is one bit test.
    #[inline]
    pub fn is_available(&self, schema: &OpSchema) -> bool {
        let number = schema.number() as usize;
        self.availability.missing_ops.get(number / 64).is_none_or(|word| word >> (number % 64) & 1 == 0)
    }
}

impl OpRef<'_> {
    /// For a verifier, when only some forms of an op need something: checks that the target allows `what`, such
    /// as "a 64-bit operand".
    pub fn expect_target(self, what: impl std::fmt::Display, requirement: &dyn Requirement) -> VerifyResult {
        check_requirement(self, format_args!("has {what}, which is"), requirement)
    }
}

/// Refuses an op that the target lacks.
#[inline]
pub(crate) fn check(op: OpRef<'_>) -> VerifyResult {
    match op.ctx().is_available(op.schema()) {
        true => Ok(()),
        false => check_requirement(op, format_args!("is"), op.schema().declaration.requires),
    }
}

fn check_requirement(
    op: OpRef<'_>,
    subject: std::fmt::Arguments<'_>,
    requirement: &dyn Requirement,
) -> VerifyResult {
    let Some(target) = op.ctx().target() else { return Ok(()) };
    let predicates = requirement.predicates();
    let Some(why) = target.objections(&predicates) else { return Ok(()) };
    let error = op.error(format_args!("{subject} not available on `{target}`: {why}"));
    let able = op.ctx().processors().iter().filter(|&&other| Target::of(other).meets(&predicates));
    let names = Vec::from_iter(able.map(|processor| processor.name()));
    Err(if names.is_empty() {
        error
    } else {
        error.note(format_args!("it is available on {}", names.join(", ")))
    })
}
