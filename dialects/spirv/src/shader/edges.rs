//! Where control goes in the ops of structured control flow.

use opweave::interfaces::{Destination, Edge, Jump, Known, RegionBranch};
use opweave::prelude::*;
use opweave_standard::func::Func;

use super::{BreakIfRef, BreakRef, ContinueRef, IfRef, Loop, LoopRef, ReturnRef, Switch, SwitchRef, Yield};

fn report_yield<'ir>(exit: OpRef<'ir>, op: OpRef<'ir>, report: &mut dyn FnMut(Edge<'ir>)) {
    if exit.is::<Yield>() {
        report(Edge::leave(exit, op));
    }
}

#[op_interface]
impl<'ir> RegionBranch<'ir> for IfRef<'ir> {
    fn report_entries(self, known: Known<'_>, report: &mut dyn FnMut(Edge<'ir>)) {
        for (outcome, region) in [(true, self.then_region()), (false, self.else_region())] {
            if known.may_be(self.condition(), outcome) {
                report(Edge::enter(*self, region));
            }
        }
    }

    fn report_exits(self, exit: OpRef<'ir>, _: Known<'_>, report: &mut dyn FnMut(Edge<'ir>)) {
        report_yield(exit, *self, report);
    }
}

#[op_interface]
impl<'ir> RegionBranch<'ir> for SwitchRef<'ir> {
    fn report_entries(self, known: Known<'_>, report: &mut dyn FnMut(Edge<'ir>)) {
        let Some(selector) = known.int(self.selector()).and_then(|selector| selector.to_i64()) else {
            return self.regions().iter().for_each(|region| report(Edge::enter(*self, region)));
        };
        let case = self.cases().iter().position(|numbers| numbers.contains(&selector));
        report(Edge::enter(*self, case.map_or(self.default_region(), |case| self.case_regions().at(case))));
    }

    fn report_exits(self, exit: OpRef<'ir>, _: Known<'_>, report: &mut dyn FnMut(Edge<'ir>)) {
        report_yield(exit, *self, report);
    }
}

impl<'ir> LoopRef<'ir> {
    /// The edge from the end of one run of the body.
    fn continue_from(self, from: OpRef<'ir>) -> Edge<'ir> {
        Edge::enter(from, if self.continuing().is_empty() { self.body() } else { self.continuing() })
    }
}

#[op_interface]
impl<'ir> RegionBranch<'ir> for LoopRef<'ir> {
    fn report_entries(self, _: Known<'_>, report: &mut dyn FnMut(Edge<'ir>)) {
        report(Edge::enter(*self, self.body()));
    }

    fn report_exits(self, exit: OpRef<'ir>, known: Known<'_>, report: &mut dyn FnMut(Edge<'ir>)) {
        if exit.block() == self.body().entry() {
            return report(self.continue_from(exit));
        }
        let is_last = exit.cast::<BreakIfRef<'_>>().map_or(Some(false), |test| known.bit(test.condition()));
        if is_last != Some(false) {
            report(Edge::leave(exit, *self));
        }
        if is_last != Some(true) {
            report(Edge::enter(exit, self.body()));
        }
    }
}

#[op_interface]
impl<'ir> Jump<'ir> for BreakRef<'ir> {
    fn report_jumps(self, _: Known<'_>, report: &mut dyn FnMut(Edge<'ir>)) {
        let left = self.ancestors().find(|op| op.is::<Loop>() || op.is::<Switch>());
        left.into_iter().for_each(|left| report(Edge::leave(*self, left)));
    }
}

#[op_interface]
impl<'ir> Jump<'ir> for ContinueRef<'ir> {
    fn report_jumps(self, _: Known<'_>, report: &mut dyn FnMut(Edge<'ir>)) {
        let around = self.ancestors().find_map(OpRef::cast::<LoopRef<'_>>);
        around.into_iter().for_each(|around| report(around.continue_from(*self)));
    }
}

#[op_interface]
impl<'ir> Jump<'ir> for ReturnRef<'ir> {
    fn report_jumps(self, _: Known<'_>, report: &mut dyn FnMut(Edge<'ir>)) {
        if let Some(function) = self.ancestors().find(|op| op.is::<Func>()) {
            report(Edge { values: self.values(), ..Edge::new(*self, Destination::Caller(function)) });
        }
    }
}
