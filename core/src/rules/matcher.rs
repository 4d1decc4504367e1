//! Finds the first rule of a set that applies to an op.

use std::sync::{LazyLock, OnceLock};

use smallvec::SmallVec;

use super::Registered;
use super::bindings::Output;
use super::build::{Construction, Scope};
use super::conditions::{Variant, variants};
use super::expansion::{Kind, Rule, RuleSet};
use super::tree::{Matches, Tree};
use crate::Context;
use crate::attrs::{Location, LocationAttr};
use crate::dialect::namespace_of;
use crate::ir::{Builder, Op, OpRef};
use crate::registry::OPS;
use crate::rewrite::{Folded, TypeConverter};
use crate::schema::{OpSchema, Traits};
use crate::target::Gate;

/// Along a chain of rewrites each location would hold all earlier ones, which takes quadratic room.
const MOST_FUSED_LOCATIONS: usize = 8;

/// A rule, and the dialects without which it does not apply.
type Entry = (&'static Rule, &'static [&'static str]);

/// Rules, with a tree for each kind of op that has been seen.
pub(crate) struct Matcher {
    /// In the order in which they are tried.
    entries: Vec<Entry>,
    /// By the number of the op. `None` if no rule is for it.
    tables: Box<[OnceLock<Option<Box<Table>>>]>,
}

struct Table {
    candidates: Vec<Candidate>,
    tree: Tree,
}

impl Table {
    #[inline(never)]
    fn available(&self, op: OpRef<'_>, mut matches: Matches) -> SmallVec<[&Candidate; 4]> {
        matches.sort_unstable();
        let candidates = matches.iter().map(|&number| &self.candidates[number as usize]);
        candidates.filter(|candidate| candidate.is_available(op.ctx())).collect()
    }
}

/// One variant of a rule.
pub(super) struct Candidate {
    pub(super) rule: &'static Rule,
    variant: Variant,
    gate: Gate,
    dialects: Vec<&'static str>,
    /// Whether all ops on both sides are.
    is_elementwise: bool,
}

impl Matcher {
    pub(super) fn new(entries: impl Iterator<Item = Entry>) -> Self {
        let mut entries: Vec<_> = entries.collect();
        entries.sort_by_key(|(rule, _)| std::cmp::Reverse(rule.benefit));
        Self { entries, tables: (0..=OPS.len()).map(|_| OnceLock::new()).collect() }
    }

    pub(crate) fn of(set: &RuleSet) -> Self {
        Self::new(set.rules.iter().map(|rule| (rule, &[][..])))
    }

    /// The canonical forms that are folds, or else the others.
    pub(crate) fn canonical(folds: bool) -> Self {
        let all = Registered::all().filter(|found| found.set.name.is_none() && found.rule.is_fold == folds);
        Self::new(all.map(|found| (found.rule, found.needs())))
    }

    /// The kind of op of each rule, or `None` for one that matches by interface.
    pub(crate) fn roots(&self) -> impl Iterator<Item = Option<&'static OpSchema>> {
        self.entries.iter().map(|(rule, _)| rule.root())
    }

    #[inline(always)]
    fn table(&self, schema: &'static OpSchema) -> Option<&Table> {
        self.tables[schema.number() as usize].get_or_init(|| self.build_table(schema)).as_deref()
    }

    #[cold]
    fn build_table(&self, schema: &'static OpSchema) -> Option<Box<Table>> {
        let (mut candidates, mut conditions) = (Vec::new(), Vec::new());
        let is_for_it = |(rule, _): &&Entry| rule.root().is_none_or(|root| std::ptr::eq(root, schema));
        for &entry in self.entries.iter().filter(is_for_it) {
            for (variant, needed) in variants(entry.0) {
                conditions.push((candidates.len() as u32, needed));
                candidates.push(Candidate::new(entry, variant, schema));
            }
        }
        (!candidates.is_empty()).then(|| Box::new(Table { candidates, tree: Tree::new(conditions) }))
    }

    /// The variants whose left side matches and that the context allows, the best first.
    #[inline(always)]
    pub(super) fn candidates<'a>(&'a self, op: OpRef<'_>) -> Option<SmallVec<[&'a Candidate; 4]>> {
        let (table, mut matches) = (self.table(op.schema())?, Matches::new());
        table.tree.walk(op, &mut matches);
        (!matches.is_empty()).then(|| table.available(op, matches))
    }

    /// What the canonical forms that build no op say the results of `op` equal.
    #[inline]
    pub(crate) fn fold(op: OpRef<'_>) -> Option<Folded> {
        static FOLDS: LazyLock<Matcher> = LazyLock::new(|| Matcher::canonical(true));
        FOLDS.candidates(op)?.iter().find_map(|candidate| {
            let output = candidate.compute(op)?;
            candidate.scope(&output).fold(op, &candidate.rule.right)
        })
    }

    /// Replaces `op` by the first rule that applies, and gives that. The builder stands before the op.
    #[inline]
    pub(crate) fn rewrite(
        &self,
        op: Op,
        b: &mut Builder<'_, '_>,
        converter: Option<&TypeConverter<'_>>,
    ) -> Option<&'static Rule> {
        let candidates = self.candidates(b.op(op))?;
        candidates.iter().find_map(|candidate| candidate.apply(op, b, converter).map(|()| candidate.rule))
    }
}

impl Candidate {
    fn new((rule, dialects): Entry, variant: Variant, root: &OpSchema) -> Self {
        let mut gate = rule.requires.into_iter().fold(Gate::default(), Gate::and);
        let (mut dialects, mut is_elementwise) = (dialects.to_vec(), true);
        rule.left.for_each_op(&mut |op| {
            is_elementwise &=
                matches!(op.kind, Kind::Exact(schema) if schema().traits().contains(Traits::ELEMENTWISE));
        });
        rule.right.for_each_op(&mut |schema| {
            gate = std::mem::take(&mut gate).and(schema.declaration.requires);
            is_elementwise &= schema.traits().contains(Traits::ELEMENTWISE);
            dialects
                .extend(Some(namespace_of(schema.name())).filter(|&own| own != namespace_of(root.name())));
        });
        Self { rule, variant, gate, dialects, is_elementwise }
    }

    fn is_available(&self, ctx: &Context) -> bool {
        self.gate.is_open(ctx) && self.dialects.iter().all(|dialect| ctx.has_dialect(dialect))
    }

    /// `None` unless the guard holds.
    pub(super) fn compute(&self, op: OpRef<'_>) -> Option<Output> {
        Output::compute(self.rule, op, &self.variant.places, self.is_elementwise)
    }

    pub(super) fn scope<'a>(&'a self, output: &'a Output) -> Scope<'a> {
        Scope { places: &self.variant.places, output }
    }

    fn apply(&self, op: Op, b: &mut Builder<'_, '_>, converter: Option<&TypeConverter<'_>>) -> Option<()> {
        let output = self.compute(b.op(op))?;
        let location = if self.rule.is_fold { b.location } else { self.location(b.op(op)) };
        let b = &mut b.located(location);
        let values = Construction::new(b, op, self.scope(&output), converter).run(&self.rule.right).ok()?;
        match converter {
            Some(converter) => converter.replace_op(b, op, &values),
            None => b.replace_op(op, &values),
        }
        Some(())
    }

    /// The locations of the matched ops as one, that of the root first.
    fn location(&self, root: OpRef<'_>) -> Location {
        let (ctx, inner) = (root.ctx(), self.variant.inner_ops.iter().filter_map(|route| route.op(root)));
        if inner.clone().all(|op| op.location() == root.location()) {
            return root.location();
        }
        let mut parts = Vec::with_capacity(MOST_FUSED_LOCATIONS);
        let mut add = |part| {
            if part != Location::UNKNOWN && parts.len() < MOST_FUSED_LOCATIONS && !parts.contains(&part) {
                parts.push(part);
            }
        };
        for location in [root].into_iter().chain(inner).map(OpRef::location) {
            match location.as_interned().and_then(|attr| attr.get(ctx)) {
                Some(LocationAttr::Fused(earlier, None)) => earlier.iter().copied().for_each(&mut add),
                _ => add(location),
            }
        }
        match parts[..] {
            [] => Location::UNKNOWN,
            [only] => only,
            _ => Location::new(ctx, LocationAttr::Fused(parts, None)),
        }
    }
}
