//! Spares checking what the schema demands of an op if one just like it has passed.
//!
//! Shapes, constraints and relations depend only on an op's kind, attributes, segments and types, and real code
//! repeats few combinations of those.

use super::{shape, types};
use crate::diagnostic::Diagnostic;
use crate::ir::OpRef;
use crate::schema::Traits;
use crate::{Context, parallel};

const SLOTS: usize = 1024;

/// The [declared parts](OpRef::all_declared_parts) of recent ops that have passed, by their hash. They hold for all
/// IR of one context, which lends them to one thread at a time.
pub(crate) struct Precedents([Vec<u32>; SLOTS]);

impl Precedents {
    pub(super) fn lend<T>(ctx: &Context, work: impl FnOnce(&mut Self) -> T) -> T {
        let spare = parallel::lock(&ctx.precedents).pop();
        let mut this = spare.unwrap_or_else(|| Box::new(Self([const { Vec::new() }; SLOTS])));
        let outcome = work(&mut this);
        parallel::lock(&ctx.precedents).push(this);
        outcome
    }

    /// Checks the shape of `op`, and says whether its types are known to be right too.
    #[inline(always)]
    pub(super) fn check(&mut self, op: OpRef<'_>) -> Result<bool, Diagnostic> {
        // Each symbol has a name of its own, so it has no like.
        if op.has(Traits::SYMBOL) {
            return check_afresh(op, None);
        }
        let slot = &mut self.0[op.declared_hash() as usize % SLOTS];
        let mut known = slot.iter();
        if op.all_declared_parts(|word| known.next() == Some(&word)) && known.len() == 0 {
            return Ok(true);
        }
        check_afresh(op, Some(slot))
    }
}

#[inline(never)]
fn check_afresh(op: OpRef<'_>, precedent: Option<&mut Vec<u32>>) -> Result<bool, Diagnostic> {
    shape::check(op)?;
    // A function that infers a type is free to look at other ops, so it runs in the order of the text.
    let has_passed = op.schema().layout().infers_by_function || types::check(op).is_ok();
    if let Some(precedent) = precedent.filter(|_| has_passed) {
        precedent.clear();
        precedent.reserve(12);
        op.all_declared_parts(|word| {
            precedent.push(word);
            true
        });
    }
    Ok(has_passed)
}
