//! Patterns, and sets of them.

use super::TypeConverter;
use crate::diagnostic::Diagnostic;
use crate::dialect::namespace_of;
use crate::ir::{Id, Ir, Op, OpRef};
use crate::registry::OPS;
use crate::rules::{Matcher, RuleSet};
use crate::schema::{OpDef, OpSchema};
use crate::target::{Gate, Requirement};
use crate::{Builder, Context};

/// Says that a pattern has changed the IR.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Changed;

/// What a pattern returns. With `None` it must have left the IR as it was, so it checks first and builds after;
/// a driver fails otherwise.
pub type Rewrite = Option<Changed>;

/// Lets a pattern or a folder give up with `require(condition)?`.
#[inline]
pub fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}

/// What a pattern takes first: `Id<Add>` for one kind of op, the handle of an interface that has one, or [`Op`].
/// For any other interface, take an `Op` and begin with `b.op(op).cast::<CostRef>()?`.
pub trait Subject: Sized {
    /// The only kind of op that it can be, if there is just one.
    fn kind() -> Option<&'static OpSchema> {
        None
    }

    /// The handle of `op`, if it is of this kind.
    fn of(op: OpRef<'_>) -> Option<Self>;
}

impl Subject for Op {
    fn of(op: OpRef<'_>) -> Option<Self> {
        Some(op.id())
    }
}

impl<O: OpDef> Subject for Id<O> {
    fn kind() -> Option<&'static OpSchema> {
        Some(O::schema())
    }

    #[inline]
    fn of(op: OpRef<'_>) -> Option<Self> {
        op.is::<O>().then(|| Self::unchecked(op.id()))
    }
}

type Body<'a> = dyn Fn(Op, &mut Builder<'_, '_>) -> Rewrite + Send + Sync + 'a;

/// A function that may rewrite an op. Its builder stands just before the op, with the op's location.
pub struct Pattern<'a> {
    name: &'static str,
    kind: Option<&'static OpSchema>,
    gate: Gate,
    /// The dialects that must be loaded.
    dialects: Vec<&'static str>,
    body: Box<Body<'a>>,
}

impl<'a> Pattern<'a> {
    /// Wraps a function or a closure.
    pub fn new<S: Subject, F>(rewrite: F) -> Self
    where
        F: Fn(S, &mut Builder<'_, '_>) -> Rewrite + Send + Sync + 'a,
    {
        let body = move |op: Op, b: &mut Builder<'_, '_>| rewrite(S::of(b.op(op))?, b);
        Self {
            name: std::any::type_name::<F>(),
            kind: S::kind(),
            gate: Gate::default(),
            dialects: Vec::new(),
            body: Box::new(body),
        }
    }

    /// Keeps drivers from trying it on a target that does not meet `requirement`, or an earlier one.
    pub fn requires(self, requirement: &dyn Requirement) -> Self {
        Self { gate: self.gate.and(requirement), ..self }
    }

    /// Keeps drivers from trying it unless `dialects` are loaded, or it is for an op of one of them.
    pub(super) fn belonging_to(self, dialects: &[&'static str]) -> Self {
        let is_for_own_op = self.kind.is_some_and(|kind| dialects.contains(&namespace_of(kind.name())));
        if is_for_own_op { self } else { Self { dialects: dialects.to_vec(), ..self } }
    }

    #[inline]
    fn is_available(&self, ctx: &Context) -> bool {
        self.gate.is_open(ctx) && self.dialects.iter().all(|dialect| ctx.has_dialect(dialect))
    }

    /// The path of its function, for messages.
    pub fn name(&self) -> &'static str {
        self.name
    }
}

/// The pattern or the rule that has rewritten an op.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Applied(&'static str);

impl Applied {
    /// The path of the pattern's function, or the text of the rule.
    pub fn name(self) -> &'static str {
        self.0
    }
}

enum Entry<'a> {
    Pattern(Pattern<'a>),
    Rules(Matcher, Option<&'a TypeConverter<'a>>),
}

/// Patterns and sets of rules, which are tried in the order in which they were added.
pub struct PatternSet<'a> {
    entries: Vec<Entry<'a>>,
    /// For each op number, the positions of the entries that may match.
    by_kind: Vec<Vec<u32>>,
}

impl Default for PatternSet<'_> {
    fn default() -> Self {
        Self { entries: Vec::new(), by_kind: vec![Vec::new(); OPS.len() + 1] }
    }
}

impl<'a> PatternSet<'a> {
    /// No pattern.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a function or a closure.
    pub fn with<S: Subject>(
        self,
        rewrite: impl Fn(S, &mut Builder<'_, '_>) -> Rewrite + Send + Sync + 'a,
    ) -> Self {
        self.with_pattern(Pattern::new(rewrite))
    }

    /// Adds a pattern.
    pub fn with_pattern(mut self, pattern: Pattern<'a>) -> Self {
        self.expect_next_entry(pattern.kind);
        self.entries.push(Entry::Pattern(pattern));
        self
    }

    /// Adds the rules that [`rules!`](macro@crate::rules) has declared under a name.
    pub fn with_rules(self, rules: &RuleSet) -> Self {
        self.with_matcher(Matcher::of(rules), None)
    }

    /// Adds rules for a conversion that changes types. Their left sides see the old types. The values and the types
    /// that their right sides use are converted, and so are the types that they must give.
    pub fn with_converting_rules(self, rules: &RuleSet, types: &'a TypeConverter<'a>) -> Self {
        self.with_matcher(Matcher::of(rules), Some(types))
    }

    pub(super) fn with_matcher(mut self, matcher: Matcher, types: Option<&'a TypeConverter<'a>>) -> Self {
        matcher.roots().for_each(|kind| self.expect_next_entry(kind));
        self.entries.push(Entry::Rules(matcher, types));
        self
    }

    /// Notes that the next entry is for ops of one kind, or of all.
    fn expect_next_entry(&mut self, kind: Option<&'static OpSchema>) {
        let kinds = match kind {
            Some(kind) => &mut self.by_kind[kind.number() as usize..][..1],
            None => &mut self.by_kind,
        };
        let next = self.entries.len() as u32;
        kinds
            .iter_mut()
            .filter(|positions| positions.last() != Some(&next))
            .for_each(|positions| positions.push(next));
    }

    /// Whether any pattern is for ops of this kind.
    #[inline]
    pub fn may_match(&self, op: OpRef<'_>) -> bool {
        !self.by_kind[op.schema().number() as usize].is_empty()
    }

    /// Applies the first available pattern or rule that matches `op`, once, and says which that was.
    ///
    /// # Errors
    /// If a pattern edits the IR and then declines.
    #[inline]
    pub fn rewrite(&self, ir: &mut Ir<'_>, op: Op) -> Result<Option<Applied>, Diagnostic> {
        let (ctx, schema) = (ir.ctx(), ir.op(op).schema());
        let candidates = &self.by_kind[schema.number() as usize];
        if candidates.is_empty() {
            return Ok(None);
        }
        let (point, location) = (Builder::before(ir, op).point(), ir.op(op).location());
        for &position in candidates {
            let pattern = match &self.entries[position as usize] {
                Entry::Pattern(pattern) if pattern.is_available(ctx) => pattern,
                Entry::Pattern(_) => continue,
                Entry::Rules(rules, types) => match rules.rewrite(op, &mut Builder::at(ir, point), *types) {
                    Some(rule) => return Ok(Some(Applied(rule.text))),
                    None => continue,
                },
            };
            let revision = ir.revision();
            match (pattern.body)(op, &mut Builder::at(ir, point)) {
                Some(Changed) => return Ok(Some(Applied(pattern.name))),
                None if ir.revision() == revision => {}
                None => {
                    let text =
                        format_args!("the pattern `{}` changed the IR and then declined", pattern.name);
                    return Err(Diagnostic::new(ctx, location, text)
                        .note("a pattern must check all that it needs before it builds or edits anything"));
                }
            }
        }
        Ok(None)
    }
}
