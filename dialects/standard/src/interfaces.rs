//! What loops, other ops with regions, and views have in common.

use opweave::prelude::*;

use crate::arith::{AddIRef, Overflow};

/// One way in which control enters a region, passes between two, or leaves the op that holds them.
#[derive(Clone, Copy, Debug)]
pub struct Edge<'ir> {
    /// The op with the regions, or a terminator in them.
    pub from: OpRef<'ir>,
    /// What is passed: the last operands of `from`.
    pub values: Values<'ir>,
    /// What receives it: arguments of a region, or the results of the op.
    pub inputs: Values<'ir>,
}

impl<'ir> Edge<'ir> {
    /// The edges from each `return_like` terminator of `region` to `inputs`.
    pub fn returns(region: RegionRef<'ir>, inputs: Values<'ir>) -> impl Iterator<Item = Self> {
        let exits = region.blocks().filter_map(BlockRef::last_op).filter(|op| op.has(Traits::RETURN_LIKE));
        exits.map(move |from| Self { from, values: from.operands(), inputs })
    }
}

/// An op that runs its regions, and passes values into, between and out of them. Their types are verified.
#[op_interface(verify_regions = check_edges)]
pub trait RegionBranch<'ir> {
    /// Reports each edge along which values may pass. By default each region hands its results to the op.
    fn report_edges(self, report: &mut dyn FnMut(Edge<'ir>)) {
        let op = self.op();
        op.regions().iter().flat_map(|region| Edge::returns(region, op.results())).for_each(report);
    }
}

fn check_edges(op: RegionBranchRef<'_>) -> VerifyResult {
    let mut wrong = None;
    op.report_edges(&mut |edge| {
        wrong = wrong.or((!edge.values.types().eq(edge.inputs.types())).then_some(edge));
    });
    let Some(Edge { from, values, inputs }) = wrong else { return Ok(()) };
    let shown = |values: Values<'_>| op.show(values.types().collect::<Vec<_>>());
    let error =
        op.error(format_args!("passes `{}` to values of the types `{}`", shown(values), shown(inputs)));
    Err(if from == *op { error } else { error.note_at(op.ctx(), from.location(), "they are passed here") })
}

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
                let sum = ir.defined_by::<AddIRef<'_>>(self.upper.as_value()?)?;
                let no_wrap = if self.is_unsigned { Overflow::Nuw } else { Overflow::Nsw };
                require(self.lower == sum.lhs().into() && sum.overflow().contains(no_wrap))?;
                number(sum.rhs().into())?
            }
        };
        if length <= 0 {
            return Some(0);
        }
        Some(length.unsigned_abs().div_ceil(number(self.step).filter(|&step| step > 0)?.unsigned_abs()))
    }
}

/// An op that runs a region any number of times.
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
        crate::regions::is_outside(self.op(), value)
    }
}

/// An op whose first result refers to the memory of an operand.
#[op_interface]
pub trait ViewLike<'ir> {
    /// That operand. By default it is the first.
    fn viewed(self) -> Value {
        self.op().operands().at(0)
    }
}

/// An op in `scf.forall.in_parallel`, which writes one thread's part of shared results.
#[op_interface]
pub trait ParallelCombining<'ir> {
    /// The arguments of the `scf.forall` that it writes to.
    fn destinations(self) -> Values<'ir>;
}
