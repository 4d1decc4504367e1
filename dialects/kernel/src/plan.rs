//! Decides which threads share which loops of a compute construct.
//!
//! The outermost loop that asks for gangs gets them all, and the outermost that asks for workers or lanes gets all
//! threads of its gang. The loops inside those run in order, which OpenACC allows for any loop.

use std::collections::{HashMap, HashSet};

use opweave::effects::CallLikeRef;
use opweave::prelude::*;
use opweave_acc::{self as acc, DeviceType, LoopRef};
use opweave_standard::scf::ForRef;

use crate::implicit::{Firstprivate, firstprivate_scalars};
use crate::variables::{Access, accesses, is_copy, is_inside, original, root};

/// Over what the iterations of a loop are spread.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Spread {
    pub(crate) gangs: bool,
    /// The workers of a gang, and their lanes.
    pub(crate) lanes: bool,
}

/// How many gangs may run a construct.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gangs {
    /// One, whatever is asked: more would repeat a loop that writes shared memory, or see partial sums.
    One,
    /// As many as are asked for, but one by default, since the construct has work that gangs would race on.
    Asked,
    /// Any number.
    Any,
}

/// The values of one induction variable.
pub(crate) struct Range {
    pub(crate) variable: Value,
    /// The first value, the bound and the step.
    pub(crate) control: [Value; 3],
    pub(crate) is_inclusive: bool,
}

/// A loop whose iterations can be counted.
pub(crate) struct Nest<'ir> {
    /// Ops without effects that come before the loop proper.
    pub(crate) prelude: Vec<OpRef<'ir>>,
    pub(crate) ranges: Vec<Range>,
    pub(crate) body: RegionRef<'ir>,
}

impl<'ir> Nest<'ir> {
    pub(crate) fn of(op: LoopRef<'ir>) -> Option<Self> {
        if !op.is_container() {
            let ranges = op.body().arguments().iter().enumerate().map(|(dim, variable)| Range {
                variable,
                control: [op.lower(), op.upper(), op.step()].map(|values| values.at(dim)),
                is_inclusive: op.inclusive().is_some_and(|flags| flags[dim] != 0),
            });
            return Some(Self { prelude: Vec::new(), ranges: ranges.collect(), body: op.body() });
        }
        let mut prelude: Vec<_> = op.body().only_block().filter(|_| op.outputs().is_empty())?.ops().collect();
        let (_, inner) = (prelude.pop(), prelude.pop()?.cast::<ForRef<'_>>()?);
        let control = [inner.lower(), inner.upper(), inner.step()];
        let ranges = vec![Range { variable: inner.variable(), control, is_inclusive: false }];
        let is_plain = inner.inits().is_empty()
            && !inner.is_unsigned()
            && prelude.iter().all(|op| op.effects().is_empty());
        is_plain.then_some(Self { prelude, ranges, body: inner.body() })
    }
}

/// What a loop asks for, if its iterations may run at the same time.
fn wishes(op: OpRef<'_>) -> Option<Spread> {
    let (op, default) = (op.cast::<LoopRef<'_>>()?, DeviceType::None);
    let lanes = op.worker().contains(default) || op.vector().contains(default);
    let wishes = Spread { gangs: op.gang().contains(default), lanes };
    (op.independent().contains(default) && Nest::of(op).is_some()).then_some(wishes)
}

/// Whether `op` is a loop that names gangs, or that names no level and finds them all free.
pub(crate) fn may_take_gangs(op: OpRef<'_>) -> bool {
    let is_outermost = || !op.ancestors().any(|outer| outer != op && wishes(outer).is_some());
    wishes(op).is_some_and(|wished| wished.gangs || !wished.lanes && is_outermost())
}

/// The decisions for one construct.
pub(crate) struct Plan<'ir> {
    pub(crate) construct: OpRef<'ir>,
    /// The scalars that are firstprivate without a clause, and their roots.
    pub(crate) scalars: Vec<Firstprivate>,
    scalar_roots: HashSet<Value>,
    spreads: HashMap<Op, Spread>,
    /// The loops that are spread over lanes, and the ops around them.
    around_lanes: HashSet<Op>,
    /// The loop that does all the work: what is around it only prepares private values.
    pub(crate) sole_loop: Option<OpRef<'ir>>,
    pub(crate) gangs: Gangs,
}

impl<'ir> Plan<'ir> {
    pub(crate) fn new(construct: OpRef<'ir>) -> Self {
        let (spreads, around_lanes) = Default::default();
        let scalars = firstprivate_scalars(construct);
        let names = scalars.iter().flat_map(|scalar| &scalar.names);
        let scalar_roots = names.map(|&name| root(construct.ir(), name)).collect();
        let mut plan = Self {
            construct,
            scalars,
            scalar_roots,
            spreads,
            around_lanes,
            sole_loop: None,
            gangs: Gangs::One,
        };
        plan.sole_loop = plan.find_sole_loop();
        if !construct.is::<acc::Serial>() {
            construct.walk().for_each(|op| plan.spread_loop(op));
            plan.gangs = plan.count_gangs();
        }
        plan
    }

    pub(crate) fn spread(&self, op: OpRef<'_>) -> Spread {
        self.spreads.get(&op.id()).copied().unwrap_or_default()
    }

    /// Whether all threads of a gang must enter `op`.
    pub(crate) fn needs_lanes(&self, op: OpRef<'_>) -> bool {
        self.around_lanes.contains(&op.id())
    }

    /// Whether `op` is the sole loop, and runs the same in shares as in one go.
    pub(crate) fn is_divisible(&self, op: OpRef<'_>) -> bool {
        // Independent iterations pass values on only through atomics.
        let carries = |access: &Access| {
            access.writes && self.is_private(access.root) && (access.is_atomic || wishes(op).is_none())
        };
        self.sole_loop == Some(op) && !accesses(op).iter().any(carries)
    }

    /// Whether each gang has its own of a variable, and the host never sees it.
    pub(crate) fn is_private(&self, root: Value) -> bool {
        match self.construct.ir().value(root).defining_op() {
            Some(op) if is_copy(op) => !op.is::<acc::Reduction>(),
            _ => is_inside(self.construct, root) || self.scalar_roots.contains(&root),
        }
    }

    fn find_sole_loop(&self) -> Option<OpRef<'ir>> {
        let ops = self.construct.region(0).ops();
        let sole = ops.clone().find(|op| op.cast().and_then(Nest::of).is_some())?;
        let written: HashSet<_> =
            accesses(sole).iter().filter(|access| access.writes).map(|access| access.root).collect();
        let is_harmless = |access: Access| {
            self.is_private(access.root) || !access.writes && !written.contains(&access.root)
        };
        let mut others = ops.filter(|&op| op != sole);
        others
            .all(|op| !op.walk().any(OpRef::is::<acc::Loop>) && accesses(op).into_iter().all(is_harmless))
            .then_some(sole)
    }

    fn spread_loop(&mut self, op: OpRef<'ir>) {
        let Some(wished) = wishes(op) else { return };
        let around = op.ancestors().take_while(|&outer| outer != self.construct);
        if around.clone().any(|outer| self.spread(outer).lanes) {
            return;
        }
        let inner: Vec<_> = op.walk().skip(1).filter_map(wishes).collect();
        let is_open = wished == Spread::default();
        let takes_gangs = (is_open || self.sole_loop == Some(op)) && !inner.iter().any(|inner| inner.gangs);
        let spread = Spread {
            gangs: (wished.gangs || takes_gangs) && !around.clone().any(|outer| self.spread(outer).gangs),
            lanes: wished.lanes || is_open && inner.iter().all(|&inner| inner == Spread::default()),
        };
        self.spreads.insert(op.id(), spread);
        if spread.lanes {
            self.around_lanes.extend(op.ancestors().map(OpRef::id));
        }
    }

    /// Whether the construct reads what a loop reduces into, or picks that as it runs. Gangs have their total only
    /// once they have all ended.
    fn needs_total_of(&self, op: LoopRef<'_>) -> bool {
        let ir = op.ir();
        let is_picked = |var| is_inside(self.construct, var) && root(ir, var) != var;
        if op.reduction().iter().any(|copy| is_picked(original(ir, copy))) {
            return true;
        }
        let totals = op.reduction().iter().map(|copy| root(ir, original(ir, copy)));
        let totals: Vec<_> =
            totals.filter(|&total| ir.defined_by::<acc::ReductionRef<'_>>(total).is_none()).collect();
        let leaves = self.construct.walk().filter(|other| other.regions().is_empty() && !totals.is_empty());
        leaves.flat_map(accesses).any(|access| !access.writes && totals.contains(&access.root))
    }

    fn count_gangs(&self) -> Gangs {
        if self.sole_loop.is_some_and(|sole| self.spread(sole).gangs) {
            return Gangs::Any;
        }
        // Each statement of `kernels` runs once, and after the one before.
        if self.construct.is::<acc::Kernels>() {
            return Gangs::One;
        }
        let mut walk = self.construct.walk();
        while let Some(op) = walk.next() {
            let may_loop = op.is::<acc::Loop>() || op.cast::<CallLikeRef<'_>>().is_some();
            if self.spread(op).gangs {
                if op.cast().is_some_and(|op| self.needs_total_of(op)) {
                    return Gangs::One;
                }
                walk.skip_contents();
            } else if may_loop && !op.walk().any(|inner| self.spread(inner).gangs) {
                // OpenACC says that each gang runs a `seq` loop, and atomics can count on that.
                let is_seq = op.cast::<LoopRef<'_>>().is_some_and(|op| op.seq().contains(DeviceType::None));
                let is_felt = |access: &Access| {
                    access.writes && !self.is_private(access.root) && !(is_seq && access.is_atomic)
                };
                if accesses(op).iter().any(is_felt) {
                    return Gangs::One;
                }
                walk.skip_contents();
            }
        }
        Gangs::Asked
    }
}
