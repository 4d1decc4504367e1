//! A requirement that remembers its verdict. Sets of patterns outlive contexts, so no context can hold that.

use std::sync::atomic::{AtomicU64, Ordering};

use super::{Predicate, Requirement, effective_list};
use crate::Context;

#[derive(Default)]
pub(crate) struct Gate {
    predicates: Vec<Predicate>,
    /// The serial number of the target that was last asked about, and in the lowest bit whether it passed.
    verdict: AtomicU64,
}

impl Gate {
    pub(crate) fn and(self, requirement: &dyn Requirement) -> Self {
        Self { predicates: effective_list(&self.predicates, &requirement.predicates()), ..Self::default() }
    }

    #[inline]
    pub(crate) fn is_open(&self, ctx: &Context) -> bool {
        let Some(target) = ctx.target() else { return true };
        let mut verdict = self.verdict.load(Ordering::Relaxed);
        if verdict >> 1 != target.serial {
            verdict = target.serial << 1 | u64::from(target.meets(&self.predicates));
            self.verdict.store(verdict, Ordering::Relaxed);
        }
        verdict & 1 == 1
    }
}
