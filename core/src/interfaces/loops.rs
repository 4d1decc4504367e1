//! Ops that run a region again and again.

use crate::ir::{Ir, Mixed, OpRef, Value, Values};
use crate::number::ApInt;
use crate::op_interface;

/// The values that one induction variable takes: from `lower` up to but not including `upper`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LoopRange {
    /// The argument of the body.
    pub variable: Value,
    /// The first value.
    pub lower: Mixed,
    /// The end.
    pub upper: Mixed,
    /// The distance between two values.
    pub step: Mixed,
    /// Whether the variable and the bounds are compared as unsigned numbers.
    pub is_unsigned: bool,
}

impl LoopRange {
    /// How many values the variable takes, if the bounds say so.
    pub fn trip_count(self, ir: &Ir<'_>) -> Option<u128> {
        let number = |item: Mixed| match item {
            Mixed::Dynamic(value) if self.is_unsigned => {
                ir.splat_of::<ApInt>(value)?.to_u64().map(i128::from)
            }
            Mixed::Dynamic(value) => ir.int_of(value).map(i128::from),
            Mixed::Static(number) => Some(number.into()),
        };
        let length = match (number(self.lower), number(self.upper)) {
            (Some(lower), Some(upper)) => upper - lower,
            _ if self.lower == self.upper => 0,
            _ => {
                let sum = ir.value(self.upper.as_value()?).defined_by::<AdditionRef<'_>>()?;
                let terms = sum.exact_terms(self.is_unsigned);
                let (_, length) = terms.filter(|&(start, _)| self.lower == start.into())?;
                number(length.into())?
            }
        };
        if length <= 0 {
            return Some(0);
        }
        Some(length.unsigned_abs().div_ceil(number(self.step).filter(|&step| step > 0)?.unsigned_abs()))
    }
}

/// An op that adds two integers. A loop from `x` to `x + 4` then has a known [trip count](LoopRange::trip_count).
#[op_interface]
pub trait Addition<'ir> {
    /// The two terms, if their sum is known not to wrap as unsigned or as signed numbers.
    fn exact_terms(self, is_unsigned: bool) -> Option<(Value, Value)>;
}

/// An op that runs its regions any number of times.
#[op_interface]
pub trait LoopLike<'ir> {
    /// The range of each induction variable, outermost first. A loop that does not count has none.
    fn ranges(self) -> Vec<LoopRange> {
        Vec::new()
    }

    /// What the values that it carries or shares begin as.
    fn initial_values(self) -> Values<'ir>;

    /// Whether a value is the same in every iteration, because it is defined outside the loop.
    fn is_invariant(self, value: Value) -> bool {
        !self.op().defines(value)
    }
}

impl OpRef<'_> {
    /// Whether `value` is one of its results, or is defined inside it at any depth.
    pub fn defines(self, value: Value) -> bool {
        let value = self.ir().value(value);
        let owner = value.defining_op().or_else(|| value.block()?.parent());
        owner.is_some_and(|owner| owner.ancestors().any(|outer| outer == self))
    }
}
