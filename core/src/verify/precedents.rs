//! Spares checking what the schema demands of an op if one just like it has passed.
//!
//! Shapes, constraints and relations depend only on an op's kind, attributes, segments and types, and real code
//! repeats few combinations of those.

use super::{shape, types};
use crate::diagnostic::Diagnostic;
use crate::ir::OpRef;
use crate::{Context, parallel};

const SLOTS: usize = 512;
/// Ops with more parts are checked each time.
const MOST_WORDS: usize = 128;

/// The [declared parts](OpRef::declared_parts) of recent ops that have passed, by their hash. They hold for all
/// IR of one context, which lends them to one thread at a time.
pub(crate) struct Precedents {
    slots: [Vec<u32>; SLOTS],
    scratch: [u32; MOST_WORDS],
}

impl Precedents {
    pub(super) fn lend<T>(ctx: &Context, work: impl FnOnce(&mut Self) -> T) -> T {
        let spare = parallel::lock(&ctx.precedents).pop();
        let mut this = spare.unwrap_or_else(|| {
            Box::new(Self { slots: [const { Vec::new() }; SLOTS], scratch: [0; MOST_WORDS] })
        });
        let outcome = work(&mut this);
        parallel::lock(&ctx.precedents).push(this);
        outcome
    }

    /// Checks the shape of `op`, and says whether its types are known to be right too.
    #[inline(always)]
    pub(super) fn check(&mut self, op: OpRef<'_>) -> Result<bool, Diagnostic> {
        let Some(parts) = op.declared_parts(&mut self.scratch) else { return check_afresh(op) };
        let hash =
            parts.iter().fold(0_u32, |hash, &word| hash.rotate_left(7) ^ word).wrapping_mul(0x9E37_79B9);
        let slot = &mut self.slots[(hash >> (32 - SLOTS.ilog2())) as usize];
        if slot.len() == parts.len() && slot.iter().zip(parts).all(|(a, b)| a == b) {
            return Ok(true);
        }
        check_afresh(op).inspect(|&has_passed| {
            if has_passed {
                parts.clone_into(slot);
            }
        })
    }
}

#[inline(never)]
fn check_afresh(op: OpRef<'_>) -> Result<bool, Diagnostic> {
    shape::check(op)?;
    // A function that infers a type is free to look at other ops, so it runs in the order of the text.
    Ok(op.schema().layout().infers_by_function || types::check(op).is_ok())
}
