//! The sparse backward solver.

use std::collections::BinaryHeap;
use std::ops::Range;

use foldhash::HashMap;

use super::graph::{FlowGraph, OUTSIDE, Point, Role, Step};
use super::hops::{Hop, Port, PortTable};
use super::{Lattice, grow};
use crate::analysis::Constants;
use crate::interfaces::Known;
use crate::ir::{Ir, OpRef, Value, ValueRef};

/// An analysis that gives each value a fact about how it is used, from the facts of what is computed from it.
///
/// ```
/// use opweave::analysis::dataflow::SparseBackward;
/// use opweave::prelude::*;
///
/// /// Whether an op with effects may depend on a value.
/// struct Needed;
///
/// impl SparseBackward for Needed {
///     type Fact = bool;
///
///     fn unused(&self, _: ValueRef<'_>) -> bool {
///         false
///     }
///
///     fn unknown(&self, _: ValueRef<'_>) -> bool {
///         true
///     }
///
///     fn transfer(&self, op: OpRef<'_>, results: &[bool], operands: &mut [bool]) {
///         if op.is_removable() {
///             operands.fill(results.contains(&true));
///         }
///     }
/// }
///
/// let ctx = Context::new(&[]).allow_unregistered(true);
/// let ir = Ir::parse(&ctx, r#"
///     %a, %b = "my.read"() : () -> (i32, i32)
///     %wide = builtin.unrealized_conversion_cast %a : i32 to i64
///     "my.write"(%b) : (i32) -> ()"#)?;
/// let (demands, read) = (Needed.solve(ir.root()), ir.body().first_op().unwrap());
/// assert!(read.results().iter().map(|value| demands.get(value) == Some(&true)).eq([false, true]));
/// # Ok::<(), Diagnostics>(())
/// ```
pub trait SparseBackward: Sized {
    /// What is known of the uses of one value.
    type Fact: Lattice;

    /// The fact of a value that has no use.
    fn unused(&self, value: ValueRef<'_>) -> Self::Fact;

    /// The fact that holds for `value` however it is used.
    fn unknown(&self, value: ValueRef<'_>) -> Self::Fact;

    /// Improves `operands`, which begin as unknown, from a fact for each result. What it says of an operand that is
    /// passed along an edge or to a function that is followed does not count: that gets the fact of its receiver.
    fn transfer(&self, op: OpRef<'_>, results: &[Self::Fact], operands: &mut [Self::Fact]);

    /// Finds the facts of all values in `root`.
    fn solve(&self, root: OpRef<'_>) -> Demands<Self::Fact> {
        let graph = FlowGraph::new(root);
        let mut solver = Solver {
            analysis: self,
            ir: root.ir(),
            slots: PortTable::with_capacity(graph.steps.len()),
            graph,
            sources: HashMap::default(),
            passed: HashMap::default(),
            pending: BinaryHeap::new(),
        };
        solver.connect(&root.analysis::<Constants>());
        root.results().iter().for_each(|result| solver.give_up(result.into()));
        solver.settle();
        Demands(solver.slots)
    }
}

/// What a [`SparseBackward`] analysis has found.
#[derive(Debug)]
pub struct Demands<F>(PortTable<Slot<F>>);

impl<F> Demands<F> {
    /// The fact of a value. One that no reachable op uses has none.
    pub fn get(&self, value: Value) -> Option<&F> {
        self.0[value.into()].fact.as_ref()
    }
}

#[derive(Clone, Debug)]
struct Slot<F> {
    fact: Option<F>,
    changes: u16,
    /// Whether its new fact is still to be handed on.
    is_pending: bool,
}

impl<F> Default for Slot<F> {
    fn default() -> Self {
        Self { fact: None, changes: 0, is_pending: false }
    }
}

/// The ports that are passed to one.
#[derive(Default)]
struct Sources {
    /// The step at which it receives them.
    point: Point,
    /// Each with whether control goes back from it.
    ports: Vec<(Port, bool)>,
}

struct Solver<'a, 'ir, A: SparseBackward> {
    analysis: &'a A,
    ir: &'ir Ir<'ir>,
    graph: FlowGraph<'ir>,
    slots: PortTable<Slot<A::Fact>>,
    sources: HashMap<Port, Sources>,
    /// For the step of an op, the positions of the operands that it passes on.
    passed: HashMap<Point, Vec<Range<usize>>>,
    /// Ops to visit and ports to hand on, the latest first.
    pending: BinaryHeap<(Point, Option<Port>)>,
}

impl<'ir, A: SparseBackward> Solver<'_, 'ir, A> {
    fn connect(&mut self, constants: &Constants) {
        let (mut hops, mut escaping) = (Vec::new(), Vec::new());
        for point in
            (0..self.graph.steps.len() as Point).filter(|&point| constants.facts().reaches_point(point))
        {
            let step = self.graph.steps[point as usize];
            self.graph.hops_from(point, Known::NOTHING, &mut hops);
            match step {
                Step::Run(op, _) if !op.operands().is_empty() => self.pending.push((point, None)),
                Step::Enter(op) => self.note_passed(op, &hops),
                Step::End(block) => block.last_op().into_iter().for_each(|op| self.note_passed(op, &hops)),
                Step::Return(function) if hops.iter().any(|hop| hop.to == OUTSIDE) => {
                    escaping.extend(self.graph.ports_of(function));
                }
                _ => {}
            }
            constants.live_hops(&self.graph, point, &mut hops);
            for hop in &hops {
                for (from, to) in hop.lanes() {
                    let sources = self.sources.entry(to).or_default();
                    sources.point = hop.to;
                    sources.ports.push((from, hop.to <= point));
                }
            }
        }
        escaping.into_iter().flat_map(|ports| ports.iter()).for_each(|port| self.give_up(port));
    }

    fn note_passed(&mut self, op: OpRef<'ir>, hops: &[Hop<'ir>]) {
        let lists = hops.iter().filter_map(|hop| hop.passes);
        let ranges = lists.filter_map(|[values, _]| values.values.range_in(op.operands()));
        self.passed.entry(self.graph.points.ops[op.id()].run).or_default().extend(ranges);
    }

    fn settle(&mut self) {
        while let Some(work @ (point, port)) = self.pending.pop() {
            match (port, self.graph.steps[point as usize]) {
                _ if self.pending.peek() == Some(&work) => {}
                (Some(port), _) => self.hand_on(port),
                (None, Step::Run(op, _)) => self.transfer(point, op),
                (None, _) => {}
            }
        }
    }

    fn read(&mut self, port: Port) -> A::Fact {
        let slot = &mut self.slots[port];
        slot.is_pending = false;
        slot.fact.clone().unwrap_or_else(|| self.analysis.unused(self.ir.value(port.value)))
    }

    fn hand_on(&mut self, port: Port) {
        let fact = self.read(port);
        for position in 0..self.sources[&port].ports.len() {
            let (source, goes_back) = self.sources[&port].ports[position];
            self.join(source, &fact, goes_back);
        }
    }

    fn transfer(&mut self, point: Point, op: OpRef<'ir>) {
        let results: Vec<_> = op.results().iter().map(|result| self.read(result.into())).collect();
        let mut facts: Vec<_> =
            op.operands().iter().map(|operand| self.analysis.unknown(self.ir.value(operand))).collect();
        self.analysis.transfer(op, &results, &mut facts);
        let mut is_passed = vec![false; facts.len()];
        self.passed.get(&point).into_iter().flatten().for_each(|range| is_passed[range.clone()].fill(true));
        for ((operand, fact), is_passed) in op.operands().iter().zip(facts).zip(is_passed) {
            if !is_passed {
                self.join(operand.into(), &fact, false);
            }
        }
    }

    fn give_up(&mut self, port: Port) {
        self.join(port, &self.analysis.unknown(self.ir.value(port.value)), false);
    }

    fn join(&mut self, port: Port, new: &A::Fact, goes_back: bool) {
        let (slot, value) = (&mut self.slots[port], self.ir.value(port.value));
        let grown = match &slot.fact {
            None => new.clone(),
            Some(old) => match grow(old, new, slot.changes, goes_back) {
                Some(grown) if slot.changes >= A::Fact::MAX_CHANGES => {
                    grown.join(&self.analysis.unknown(value))
                }
                Some(grown) => grown,
                None => return,
            },
        };
        slot.fact = Some(grown);
        if !std::mem::replace(&mut slot.is_pending, true) {
            slot.changes = slot.changes.saturating_add(1);
        }
        self.pending.extend(self.sources.get(&port).map(|sources| (sources.point, Some(port))));
        // The results of a call reach its operands through the function.
        let maker =
            value.defining_op().filter(|&op| !port.is_of_function && self.graph.role(op) != Role::Call);
        self.pending.extend(maker.map(|op| (self.graph.points.ops[op.id()].run, None)));
    }
}
