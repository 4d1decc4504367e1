//! Spares checking what the schema demands of an op if one just like it has passed.
//!
//! Shapes, constraints and relations depend only on an op's kind, attributes, segments and types, and real code
//! repeats few combinations of those.

use std::hash::BuildHasher;

use super::{shape, types};
use crate::diagnostic::Diagnostic;
use crate::ir::OpRef;
use crate::types::Type;

const SLOTS: usize = 256;

/// Recent ops that have passed, by a hash of what they have in common with their like.
pub(super) struct Precedents<'ir>(Vec<Option<OpRef<'ir>>>);

impl<'ir> Precedents<'ir> {
    pub(super) fn new() -> Self {
        Self(vec![None; SLOTS])
    }

    /// Checks the shape of `op`, and says whether its types are known to be right too.
    #[inline]
    pub(super) fn check(&mut self, op: OpRef<'ir>) -> Result<bool, Diagnostic> {
        let ends = (op.operands().types().next(), op.results().types().next());
        let slot = foldhash::fast::FixedState::default().hash_one((
            op.schema().number(),
            op.operands().len() as u32,
            ends.0.unwrap_or(Type::NONE),
            ends.1.unwrap_or(Type::NONE),
        ));
        let slot = &mut self.0[slot as usize % SLOTS];
        if slot.is_some_and(|other| op.is_declared_like(other)) {
            return Ok(true);
        }
        shape::check(op)?;
        // A function that infers a type is free to look at other ops, so it runs in the order of the text.
        let has_passed = op.schema().layout().infers_by_function || types::check(op).is_ok();
        *slot = has_passed.then_some(op);
        Ok(has_passed)
    }
}
