//! Rewrites ops until all are legal, and changes types on the way.

mod casts;
mod legality;
mod retype;
mod types;

use foldhash::HashMap;

pub use self::legality::Legality;
pub use self::types::TypeConverter;
use super::budget::Budget;
use super::worklist::{Task, Worklist};
use crate::builtin::UnrealizedConversionCast;
use crate::prelude::*;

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
    /// One for each op that is still illegal, with the [reasons](Ir::decline) that patterns gave; or one for each dialect that the legality names but that does not exist; or
    /// one if the patterns do not converge, or if one edits the IR and then declines.
    pub fn run(self, ir: &mut Ir<'_>, root: impl Into<Op>) -> Result<(), Diagnostics> {
        let (root, first_new) = (root.into(), ir.op_capacity());
        Diagnostics::check(self.legality.unknown_dialects(ir.op(root)))?;
        let is_new_cast = |op: OpRef<'_>| op.is::<UnrealizedConversionCast>() && op.id().index() >= first_new;
        let mut reasons = HashMap::default();
        ir.journaled(root, |ir| {
            ir.keep_reasons();
            let mut worklist = Worklist::new(ir.op(root));
            let mut budget = Budget::for_ops(worklist.len());
            while let Some(Task::Visit(op)) = worklist.pop(ir) {
                if self.legality.is_legal(ir.op(op)) != Some(true)
                    && !is_new_cast(ir.op(op))
                    && !ir.op(op).is_pinned()
                {
                    budget.rewrite(self.patterns, ir, op)?;
                    match ir.take_reasons() {
                        none if none.is_empty() => reasons.remove(&op),
                        latest => reasons.insert(op, latest),
                    };
                    worklist.follow_edits(ir);
                }
            }
            Ok::<_, Diagnostic>(())
        })?;
        let casts: Vec<_> = ir.op(root).walk().filter(|&op| is_new_cast(op)).map(OpRef::id).collect();
        casts::reconcile(ir, casts, self.types);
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
            false => {
                let error = op.error("is not legal, and no pattern converts it");
                let reasons = reasons.get(&op.id()).into_iter().flatten();
                reasons.fold(error, |error, why| error.note(format_args!("a pattern declined: {why}")))
            }
        };
        Diagnostics::check(illegal.into_iter().map(explain).collect())
    }
}
