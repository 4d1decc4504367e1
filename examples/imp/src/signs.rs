//! An analysis of the dialect's own.

use opweave::analysis::dataflow::{Lattice, SparseForward};
use opweave::prelude::*;

use crate::Add;

/// Whether a number may be below zero, zero, and above zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Signs(pub [bool; 3]);

impl Lattice for Signs {
    fn join(&self, other: &Self) -> Self {
        Self([0, 1, 2].map(|sign| self.0[sign] || other.0[sign]))
    }
}

/// Finds the [`Signs`] of each value.
pub struct SignAnalysis;

impl SparseForward for SignAnalysis {
    type Fact = Signs;

    fn unknown(&self, _: ValueRef<'_>) -> Signs {
        Signs([true; 3])
    }

    fn transfer(&self, op: OpRef<'_>, operands: &[Signs], results: &mut [Signs]) {
        if let Some(number) = op.int_of(op.results().at(0)) {
            results[0] = Signs([number < 0, number == 0, number > 0]);
        } else if let (true, [Signs(a), Signs(b)]) = (op.is::<Add>(), operands) {
            let may_cancel = a[0] && b[2] || a[1] && b[1] || a[2] && b[0];
            results[0] = Signs([a[0] || b[0], may_cancel, a[2] || b[2]]);
        }
    }
}
