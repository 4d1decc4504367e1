//! Patterns, sets of them, and the set of all canonical forms.

use std::sync::LazyLock;

use crate::Builder;
use crate::ir::{Id, Ir, Op, OpRef};
use crate::registry::OPS;
use crate::schema::{OpDef, OpSchema};
use crate::target::{Gate, Requirement};

/// Says that a pattern has changed the IR.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Changed;

/// What a pattern returns. With `None` it must have left the IR as it was, so it checks first and builds after.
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
            body: Box::new(body),
        }
    }

    /// Keeps drivers from trying it on a target that does not meet `requirement`, or an earlier one.
    pub fn requires(self, requirement: &dyn Requirement) -> Self {
        Self { gate: self.gate.and(requirement), ..self }
    }

    /// The path of its function, for messages.
    pub fn name(&self) -> &'static str {
        self.name
    }
}

/// Patterns, which are tried in the order in which they were added.
pub struct PatternSet<'a> {
    patterns: Vec<Pattern<'a>>,
    /// For each op number, the positions of the patterns that may match.
    by_kind: Vec<Vec<u32>>,
}

impl Default for PatternSet<'_> {
    fn default() -> Self {
        Self { patterns: Vec::new(), by_kind: vec![Vec::new(); OPS.len() + 1] }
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
        let kinds = match pattern.kind {
            Some(kind) => &mut self.by_kind[kind.number() as usize..][..1],
            None => &mut self.by_kind,
        };
        kinds.iter_mut().for_each(|positions| positions.push(self.patterns.len() as u32));
        self.patterns.push(pattern);
        self
    }

    /// Adds all that [`canonical_forms!`](crate::canonical_forms) registered.
    pub fn with_canonical_forms(self) -> Self {
        let mut groups: Vec<_> = inventory::iter::<CanonicalForms>().collect();
        groups.sort_by_key(|group| group.origin);
        groups.into_iter().flat_map(|group| (group.patterns)()).fold(self, Self::with_pattern)
    }

    /// The canonical forms alone.
    pub fn canonical() -> &'static PatternSet<'static> {
        static ALL: LazyLock<PatternSet<'static>> =
            LazyLock::new(|| PatternSet::new().with_canonical_forms());
        &ALL
    }

    /// Whether any pattern is for ops of this kind.
    #[inline]
    pub fn may_match(&self, op: OpRef<'_>) -> bool {
        !self.by_kind[op.schema().number() as usize].is_empty()
    }

    /// Applies the first available pattern that matches `op`, once, and gives it.
    #[inline]
    pub fn rewrite(&self, ir: &mut Ir<'_>, op: Op) -> Option<&Pattern<'a>> {
        let ctx = ir.ctx();
        let candidates = &self.by_kind[ir.op(op).schema().number() as usize];
        let point = (!candidates.is_empty()).then(|| Builder::before(ir, op).point())?;
        candidates
            .iter()
            .map(|&position| &self.patterns[position as usize])
            .filter(|pattern| pattern.gate.is_open(ctx))
            .find(|pattern| (pattern.body)(op, &mut Builder::at(ir, point)).is_some())
    }
}

/// What one use of [`canonical_forms!`](crate::canonical_forms) registers.
pub struct CanonicalForms {
    /// The module and the line, which give the groups a fixed order.
    pub origin: (&'static str, u32),
    /// Makes the patterns.
    pub patterns: fn() -> Vec<Pattern<'static>>,
}
inventory::collect!(CanonicalForms);

/// Makes functions patterns of `--canonicalize`: `canonical_forms!(first, second);`
///
/// Each must bring the IR nearer to one fixed form, so that no two undo each other. One that is only for some
/// targets is written `pattern => REQUIREMENT`.
#[macro_export]
macro_rules! canonical_forms {
    ($($pattern:expr $(=> $requirement:expr)?),+ $(,)?) => {
        $crate::__private::inventory::submit!($crate::rewrite::CanonicalForms {
            origin: (::core::module_path!(), ::core::line!()),
            patterns: || ::std::vec![$($crate::rewrite::Pattern::new($pattern)$(.requires(&$requirement))?),+],
        });
    };
}
