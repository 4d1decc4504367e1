//! Where control goes in the constructs that have a region.
//!
//! None is sequential: a region may run on many threads, later than what follows it, or on copies of the data. So
//! passes carry constants into one, but nothing that they know about memory.

use opweave::interfaces::{Edge, Known, RegionBranch};
use opweave::prelude::*;

use crate::{KernelsRef, LoopRef, ParallelRef, SerialRef, Terminator, Yield};

fn end_of<'ir>(construct: OpRef<'ir>, exit: OpRef<'ir>) -> Option<Edge<'ir>> {
    let edge = Edge::leave(exit, construct).passing(exit.operands(), construct.results());
    (exit.is::<Yield>() || exit.is::<Terminator>() || exit.has(Traits::RETURN_LIKE)).then_some(edge)
}

macro_rules! compute_constructs {
    ($($view:ident)*) => {$(
        #[op_interface]
        impl<'ir> RegionBranch<'ir> for $view<'ir> {
            fn report_entries(self, _: Known<'_>, report: &mut dyn FnMut(Edge<'ir>)) {
                report(Edge::enter(*self, self.body()));
            }

            fn report_exits(self, exit: OpRef<'ir>, _: Known<'_>, report: &mut dyn FnMut(Edge<'ir>)) {
                end_of(*self, exit).into_iter().for_each(report);
            }

            fn is_sequential(self) -> bool {
                false
            }
        }
    )*};
}

compute_constructs!(ParallelRef KernelsRef SerialRef);

/// With induction variables the body runs any number of times; without, it runs once and holds the looping.
#[op_interface]
impl<'ir> RegionBranch<'ir> for LoopRef<'ir> {
    fn report_entries(self, _: Known<'_>, report: &mut dyn FnMut(Edge<'ir>)) {
        report(Edge::enter(*self, self.body()));
        if !self.is_container() {
            report(Edge::leave(*self, *self));
        }
    }

    fn report_exits(self, exit: OpRef<'ir>, _: Known<'_>, report: &mut dyn FnMut(Edge<'ir>)) {
        let Some(end) = end_of(*self, exit) else { return };
        report(end);
        if !self.is_container() {
            report(Edge::enter(exit, self.body()));
        }
    }

    fn is_sequential(self) -> bool {
        false
    }
}
