//! Where control and values go in each op.

use opweave::interfaces::{Edge, Known, RegionBranch};
use opweave::prelude::*;
use opweave::semantics::Datum;

use super::{ConditionRef, ExecuteRegionRef, ForRef, IfRef, IndexSwitchRef, WhileRef, Yield};

#[op_interface]
impl<'ir> RegionBranch<'ir> for IfRef<'ir> {
    fn report_entries(self, known: Known<'_>, report: &mut dyn FnMut(Edge<'ir>)) {
        for (outcome, region) in [(true, self.then_region()), (false, self.else_region())] {
            if known.may_be(self.condition(), outcome) {
                report(Edge::enter(*self, region));
            }
        }
    }

    fn is_resizable(self) -> bool {
        true
    }

    fn prepare_for_values(op: Id<Self::Def>, ir: &mut Ir<'_>) {
        let (region, location) = (ir.get(op).else_region(), ir.op(op).location());
        if region.is_empty() {
            let block = ir.append_block(region.id(), &[]);
            Builder::at_end(ir, block).located(location).insert(Yield { values: Vec::new() });
        }
    }
}

#[op_interface]
impl<'ir> RegionBranch<'ir> for IndexSwitchRef<'ir> {
    fn report_entries(self, known: Known<'_>, report: &mut dyn FnMut(Edge<'ir>)) {
        let Some(flag) = known.int(self.flag()) else {
            return self.regions().iter().for_each(|region| report(Edge::enter(*self, region)));
        };
        let case = self.cases().iter().position(|&case| flag.to_i64() == Some(case));
        report(Edge::enter(*self, case.map_or(self.default_region(), |case| self.case_regions().at(case))));
    }

    fn is_resizable(self) -> bool {
        true
    }
}

#[op_interface]
impl<'ir> RegionBranch<'ir> for ExecuteRegionRef<'ir> {
    fn report_entries(self, _: Known<'_>, report: &mut dyn FnMut(Edge<'ir>)) {
        report(Edge::enter(*self, self.body()));
    }

    fn is_resizable(self) -> bool {
        true
    }
}

impl<'ir> ForRef<'ir> {
    /// Whether the body runs at all.
    fn begins(self, known: Known<'_>) -> Option<bool> {
        let (upper, lower) = (known.int(self.upper())?, known.int(self.lower())?);
        Some(if self.is_unsigned() { lower.cmp_unsigned(&upper) } else { lower.cmp_signed(&upper) }.is_lt())
    }

    /// Whether the body runs once more. The distance to the bound cannot overflow, unlike the next value.
    fn goes_on(self, known: Known<'_>) -> Option<bool> {
        let distance = known.int(self.upper())? - known.int(self.variable())?;
        let step = known.int(self.step())?;
        let is_positive = !step.is_zero() && (self.is_unsigned() || !step.is_negative());
        is_positive.then(|| step.cmp_unsigned(&distance).is_lt())
    }

    fn report_ways(
        self,
        from: OpRef<'ir>,
        values: Values<'ir>,
        runs_body: Option<bool>,
        report: &mut dyn FnMut(Edge<'ir>),
    ) {
        if runs_body != Some(true) {
            report(Edge::leave(from, *self).passing(values, self.results()));
        }
        if runs_body != Some(false) {
            report(Edge::enter(from, self.body()).passing(values, self.carried()));
        }
    }
}

#[op_interface]
impl<'ir> RegionBranch<'ir> for ForRef<'ir> {
    fn report_entries(self, known: Known<'_>, report: &mut dyn FnMut(Edge<'ir>)) {
        self.report_ways(*self, self.inits(), self.begins(known), report);
    }

    fn report_exits(self, exit: OpRef<'ir>, known: Known<'_>, report: &mut dyn FnMut(Edge<'ir>)) {
        if exit.has(Traits::RETURN_LIKE) {
            self.report_ways(exit, exit.operands(), self.goes_on(known), report);
        }
    }

    fn computed_argument(self, from: OpRef<'ir>, variable: Value, known: Known<'_>) -> Datum {
        let next = || Some(known.int(variable)? + known.int(self.step())?);
        if from == *self { known.datum(self.lower()) } else { next().into() }
    }

    fn is_resizable(self) -> bool {
        true
    }
}

#[op_interface]
impl<'ir> RegionBranch<'ir> for WhileRef<'ir> {
    fn report_entries(self, _: Known<'_>, report: &mut dyn FnMut(Edge<'ir>)) {
        report(Edge::enter(*self, self.before()).passing(self.inits(), self.before().arguments()));
    }

    fn report_exits(self, exit: OpRef<'ir>, known: Known<'_>, report: &mut dyn FnMut(Edge<'ir>)) {
        let Some(test) = exit.cast::<ConditionRef<'_>>() else {
            return report(
                Edge::enter(exit, self.before()).passing(exit.operands(), self.before().arguments()),
            );
        };
        if known.may_be(test.condition(), false) {
            report(Edge::leave(exit, *self).passing(test.values(), self.results()));
        }
        if known.may_be(test.condition(), true) {
            report(Edge::enter(exit, self.after()).passing(test.values(), self.after().arguments()));
        }
    }

    fn is_resizable(self) -> bool {
        true
    }
}
