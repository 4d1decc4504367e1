//! A choice and a loop, and where control goes in them.

use opweave::interfaces::{Edge, Known, LoopLike, LoopRange, RegionBranch};
use opweave::prelude::*;

/// Runs the first region if a number is not zero, and otherwise the second.
#[derive(Op)]
#[op(name = "imp.if", traits(recursive_effects, no_region_arguments))]
#[op(format = "$condition (`->` type($results)^)? $then `else` $otherwise attr-dict")]
pub struct If {
    /// What decides.
    #[operand(I64)]
    pub condition: Value,
    /// What the region yields.
    #[result]
    pub results: Vec<Type>,
    /// What runs if it is not zero.
    #[region(blocks = 1, terminator = Yield)]
    pub then: Region,
    /// What runs if it is.
    #[region(blocks = 1, terminator = Yield)]
    pub otherwise: Region,
}

/// Runs its body for each number from zero up to a count, and carries values from one run to the next.
#[derive(Op)]
#[op(name = "imp.repeat", traits(recursive_effects), verify)]
#[op(format = "$count (`with` $inits^ `:` type($inits) `->` type($results))? $body attr-dict")]
pub struct Repeat {
    /// How often. The body never runs if this is zero or less.
    #[operand(I64)]
    pub count: Value,
    /// What the carried values begin as.
    #[operand]
    pub inits: Vec<Value>,
    /// What they end as.
    #[result]
    pub results: Vec<Type>,
    /// Takes the number and the carried values, and yields the next ones.
    #[region(blocks = 1, terminator = Yield)]
    pub body: Region,
}

impl Verify for RepeatRef<'_> {
    fn verify(self) -> VerifyResult {
        ensure!(
            self,
            self.body().arguments().types().next() == Some(Type::I64),
            "needs an `i64` to count with"
        );
        Ok(())
    }
}

/// Ends a region, and hands values to the op around it.
#[derive(Op)]
#[op(name = "imp.yield", traits(pure, terminator, return_like), parent(If, Repeat))]
#[op(format = "attr-dict ($values^ `:` type($values))?")]
pub struct Yield {
    /// The values.
    #[operand]
    pub values: Vec<Value>,
}

#[op_interface]
impl<'ir> RegionBranch<'ir> for IfRef<'ir> {
    fn report_entries(self, known: Known<'_>, report: &mut dyn FnMut(Edge<'ir>)) {
        for (outcome, region) in [(true, self.then()), (false, self.otherwise())] {
            if known.may_be(self.condition(), outcome) {
                report(Edge::enter(*self, region));
            }
        }
    }

    fn is_resizable(self) -> bool {
        true
    }
}

#[op_interface]
impl<'ir> RegionBranch<'ir> for RepeatRef<'ir> {
    fn report_entries(self, known: Known<'_>, report: &mut dyn FnMut(Edge<'ir>)) {
        let runs = known.int(self.count()).map(|count| count.to_i64() > Some(0));
        if runs != Some(false) {
            report(Edge::enter(*self, self.body()).passing(self.inits(), self.body().arguments().slice(1..)));
        }
        if runs != Some(true) {
            report(Edge::leave(*self, *self).passing(self.inits(), self.results()));
        }
    }

    fn report_exits(self, exit: OpRef<'ir>, _: Known<'_>, report: &mut dyn FnMut(Edge<'ir>)) {
        report(Edge::enter(exit, self.body()).passing(exit.operands(), self.body().arguments().slice(1..)));
        report(Edge::leave(exit, *self).passing(exit.operands(), self.results()));
    }

    fn is_resizable(self) -> bool {
        true
    }
}

#[op_interface]
impl<'ir> LoopLike<'ir> for RepeatRef<'ir> {
    fn ranges(self) -> Vec<LoopRange> {
        let (variable, upper) = (self.body().arguments().at(0), self.count().into());
        vec![LoopRange {
            variable,
            lower: Mixed::Static(0),
            upper,
            step: Mixed::Static(1),
            is_unsigned: false,
        }]
    }

    fn initial_values(self) -> Values<'ir> {
        self.inits()
    }
}
