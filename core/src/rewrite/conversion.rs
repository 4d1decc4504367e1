//! Rewrites ops until all are legal.

use foldhash::HashMap;

use super::TypeConverter;
use super::budget::Budget;
use super::type_converter::cast_source;
use super::worklist::{Task, Worklist};
use crate::builtin::UnrealizedConversionCast;
use crate::dialect::namespace_of;
use crate::prelude::*;
use crate::registry::OPS;

type Test<'a> = Box<dyn Fn(OpRef<'_>) -> bool + Send + Sync + 'a>;

/// Which ops may stay after a conversion. What is said of an op outranks what is said of its dialect.
#[derive(Default)]
pub struct Legality<'a> {
    ops: HashMap<&'static [u8], Test<'a>>,
    dialects: HashMap<&'a str, Test<'a>>,
}

impl<'a> Legality<'a> {
    /// Nothing is known of any op.
    pub fn new() -> Self {
        Self::default()
    }

    /// Each `O` may stay.
    pub fn legal<O: OpDef>(self) -> Self {
        self.legal_if::<O>(|_| true)
    }

    /// No `O` may stay.
    pub fn illegal<O: OpDef>(self) -> Self {
        self.legal_if::<O>(|_| false)
    }

    /// An `O` may stay if it passes `test`.
    pub fn legal_if<O: OpDef>(mut self, test: impl Fn(O::View<'_>) -> bool + Send + Sync + 'a) -> Self {
        self.ops.insert(O::schema().name().as_bytes(), Box::new(move |op| test(O::view(op))));
        self
    }

    /// The ops of a dialect may stay.
    pub fn legal_dialect(self, name: &'a str) -> Self {
        self.legal_dialect_if(name, |_| true)
    }

    /// No op of a dialect may stay.
    pub fn illegal_dialect(self, name: &'a str) -> Self {
        self.legal_dialect_if(name, |_| false)
    }

    /// An op of a dialect may stay if it passes `test`.
    pub fn legal_dialect_if(
        mut self,
        name: &'a str,
        test: impl Fn(OpRef<'_>) -> bool + Send + Sync + 'a,
    ) -> Self {
        self.dialects.insert(name, Box::new(test));
        self
    }

    /// Whether `op` may stay; `None` if nothing was said of it.
    pub fn is_legal(&self, op: OpRef<'_>) -> Option<bool> {
        let name: &[u8] = op.name();
        let of_dialect = || self.dialects.get(namespace_of(std::str::from_utf8(name).ok()?));
        self.ops.get(name).or_else(of_dialect).map(|test| test(op))
    }

    /// An error for each name that cannot be that of a dialect. A dialect that the program has but the context does
    /// not load is harmless, and so is any name where dialects may be unregistered.
    fn unknown_dialects(&self, root: OpRef<'_>) -> Vec<Diagnostic> {
        let ctx = root.ctx();
        let may_exist = |name: &str| {
            ctx.has_dialect(name)
                || ctx.allows_unregistered() && !name.is_empty() && !name.contains('.')
                || OPS.iter().any(|schema| namespace_of(schema.name()) == name)
        };
        let mut unknown: Vec<_> = self.dialects.keys().copied().filter(|name| !may_exist(name)).collect();
        unknown.sort_unstable();
        let explain = |name| {
            let text = format_args!("the conversion names the dialect `{name}`, which does not exist");
            Diagnostic::new(ctx, root.location(), text).suggest(name, ctx.dialects().iter().copied())
        };
        unknown.into_iter().map(explain).collect()
    }
}

/// The conversion driver: `Conversion::new(&legality, &patterns).run(ir, root)`.
///
/// It tries the patterns on each op inside the root that is not known to be legal, and on those that they build.
/// Nothing is rolled back, so after a failure the IR is partly converted.
#[derive(Clone, Copy)]
pub struct Conversion<'p> {
    legality: &'p Legality<'p>,
    patterns: &'p PatternSet<'p>,
    types: Option<&'p TypeConverter<'p>>,
    is_full: bool,
}

impl<'p> Conversion<'p> {
    /// A partial conversion: ops of unknown legality may stay, and so may casts between old and new types.
    pub fn new(legality: &'p Legality<'p>, patterns: &'p PatternSet<'p>) -> Self {
        Self { legality, patterns, types: None, is_full: false }
    }

    /// Lets only ops that are known to be legal stay.
    pub fn full(self) -> Self {
        Self { is_full: true, ..self }
    }

    /// Replaces the casts that do not cancel by the bridges of `types`.
    pub fn with_bridges(self, types: &'p TypeConverter<'p>) -> Self {
        Self { types: Some(types), ..self }
    }

    /// Converts all that `root` holds.
    ///
    /// # Errors
    /// One for each op that is still illegal, or for each dialect that the legality names but that does not exist; or
    /// one if the patterns do not converge, or if one edits the IR and then declines.
    pub fn run(self, ir: &mut Ir<'_>, root: impl Into<Op>) -> Result<(), Diagnostics> {
        let (root, first_new) = (root.into(), ir.op_capacity());
        Diagnostics::check(self.legality.unknown_dialects(ir.op(root)))?;
        let is_new_cast = |op: OpRef<'_>| op.is::<UnrealizedConversionCast>() && op.id().index() >= first_new;
        ir.journaled(root, |ir| {
            let mut worklist = Worklist::new(ir.op(root));
            let mut budget = Budget::for_ops(worklist.len());
            while let Some(Task::Visit(op)) = worklist.pop(ir) {
                if self.legality.is_legal(ir.op(op)) != Some(true)
                    && !is_new_cast(ir.op(op))
                    && !ir.op(op).is_pinned()
                {
                    budget.rewrite(self.patterns, ir, op)?;
                    worklist.follow_edits(ir);
                }
            }
            Ok::<_, Diagnostic>(())
        })?;
        let casts: Vec<_> = ir.op(root).walk().filter(|&op| is_new_cast(op)).map(OpRef::id).collect();
        self.reconcile(ir, casts);
        let is_illegal = |op: &OpRef<'_>| !self.legality.is_legal(*op).unwrap_or(!self.is_full);
        let mut illegal: Vec<_> = ir.op(root).walk().skip(1).filter(is_illegal).collect();
        // Casts stay around each op that was not converted, and would only bury its error.
        if !illegal.iter().all(|&op| is_new_cast(op)) {
            illegal.retain(|&op| !is_new_cast(op));
        }
        let explain = |op: OpRef<'_>| match is_new_cast(op) {
            true => {
                let [from, to] =
                    [op.operands(), op.results()].map(|values| op.show(values.types().collect::<Vec<_>>()));
                Diagnostic::new(
                    op.ctx(),
                    op.location(),
                    format_args!("nothing converts this value from `{from}` to `{to}`"),
                )
            }
            false => op.error("is not legal, and no pattern converts it"),
        };
        Diagnostics::check(illegal.into_iter().map(explain).collect())
    }

    /// Removes the casts that cancel or are unused, and bridges the others where it can.
    fn reconcile(self, ir: &mut Ir<'_>, casts: Vec<Op>) {
        for &cast in &casts {
            let Some(result) = ir.op(cast).results().first() else { continue };
            let earlier = std::iter::successors(cast_source(ir, result), |&value| cast_source(ir, value));
            let same = earlier.take(casts.len() + 1).find(|&value| ir.type_of(value) == ir.type_of(result));
            same.into_iter().for_each(|same| ir.replace_all_uses(result, same));
        }
        let mut pending = casts.clone();
        while let Some(cast) = pending.pop() {
            if ir.contains(cast) && ir.op(cast).is_unused() {
                let inputs = ir.op(cast).operands().iter().filter_map(|input| ir.value(input).defining_op());
                pending.extend(inputs.filter(|op| op.is::<UnrealizedConversionCast>()).map(OpRef::id));
                ir.erase(cast);
            }
        }
        for cast in casts {
            let result = ir.contains(cast).then(|| ir.op(cast).results().first()).flatten();
            let Some((source, ty)) =
                result.and_then(|result| Some((cast_source(ir, result)?, ir.type_of(result))))
            else {
                continue;
            };
            let mut bridges = self.types.into_iter().flat_map(|types| &types.bridges);
            if let Some(value) = bridges.find_map(|bridge| bridge(&mut Builder::before(ir, cast), source, ty))
            {
                ir.replace_op(cast, &[value]);
            }
        }
    }
}
