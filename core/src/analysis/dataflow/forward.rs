//! The sparse forward solver.
//!
//! It finds reachable code and facts together. A fact that changes wakes only the ops that use its value and the
//! single values that it is passed to, so an op with many lanes is not gone over again for each of them.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::{FlowGraph, OUTSIDE, Point, Points, Role, Step};
use super::hops::{Hop, HopKind, Port, PortTable};
use super::{Lattice, grow};
use crate::analysis::Constants;
use crate::interfaces::Known;
use crate::ir::{Block, Ir, Op, OpRef, Value, ValueRef};
use crate::semantics::Datum;

/// An analysis that gives each value a fact, from the facts of the values that it is computed from.
///
/// ```
/// use opweave::analysis::dataflow::SparseForward;
/// use opweave::prelude::*;
///
/// /// Whether a value may depend on one that has no known origin.
/// struct Taint;
///
/// impl SparseForward for Taint {
///     type Fact = bool;
///
///     fn unknown(&self, _: ValueRef<'_>) -> bool {
///         true
///     }
///
///     fn transfer(&self, op: OpRef<'_>, operands: &[bool], results: &mut [bool]) {
///         if op.effects().is_empty() {
///             results.fill(operands.contains(&true));
///         }
///     }
/// }
///
/// let ctx = Context::new(&[]).allow_unregistered(true);
/// let ir = Ir::parse(&ctx, r#"
///     %input = "my.read"() : () -> i32
///     %wide = builtin.unrealized_conversion_cast %input : i32 to i64
///     %clean = builtin.unrealized_conversion_cast to i64"#)?;
/// let facts = Taint.solve(ir.root());
/// let is_tainted = ir.body().ops().map(|op| facts.get(op.results().at(0)) == Some(&true));
/// assert!(is_tainted.eq([true, true, false]));
/// # Ok::<(), Diagnostics>(())
/// ```
pub trait SparseForward: Sized {
    /// What is known of one value.
    type Fact: Lattice;

    /// The fact that holds for `value` whatever it is.
    fn unknown(&self, value: ValueRef<'_>) -> Self::Fact;

    /// Improves `results`, which begin as unknown, from a fact for each operand. It is not asked about an op whose
    /// results are passed to it along edges or by a function that is followed.
    fn transfer(&self, op: OpRef<'_>, operands: &[Self::Fact], results: &mut [Self::Fact]);

    /// The fact of a block argument that no value is passed to, such as an induction variable. `from` is the op of
    /// the [`Edge`](crate::interfaces::Edge) that leads there, if there is one. `fact_of` gives the facts so far.
    fn argument(
        &self,
        argument: ValueRef<'_>,
        from: Option<OpRef<'_>>,
        fact_of: &dyn Fn(Value) -> Self::Fact,
    ) -> Self::Fact {
        let _ = (from, fact_of);
        self.unknown(argument)
    }

    /// The constant that a fact implies. It may rule out more edges than [`Constants`] does alone.
    fn constant(&self, fact: &Self::Fact) -> Datum {
        let _ = fact;
        Datum::Unknown
    }

    /// Finds the facts of all values in `root`.
    fn solve(&self, root: OpRef<'_>) -> Facts<Self::Fact> {
        solve_forward(self, FlowGraph::new(root), root.ir(), Some(&root.analysis::<Constants>()))
    }
}

/// What a [`SparseForward`] analysis has found.
#[derive(Debug)]
pub struct Facts<F> {
    slots: PortTable<Slot<F>>,
    points: Points,
    /// For each step, zero unless it is reached, and then one more than the number of its hops that are linked.
    progress: Vec<u32>,
}

impl<F> Facts<F> {
    /// The fact of a value. One that is never computed may have none.
    #[inline]
    pub fn get(&self, value: Value) -> Option<&F> {
        self.slots[value.into()].fact.as_ref()
    }

    /// Whether control may get to an op.
    #[inline]
    pub fn reaches(&self, op: Op) -> bool {
        self.reaches_point(self.points.ops[op].run)
    }

    /// Whether control may get to a block.
    pub fn reaches_block(&self, block: Block) -> bool {
        self.reaches_point(self.points.blocks[block])
    }

    #[inline]
    pub(crate) fn reaches_point(&self, point: Point) -> bool {
        self.progress[point as usize] != 0
    }
}

#[derive(Clone, Debug)]
struct Slot<F> {
    fact: Option<F>,
    /// The latest link from it.
    link: LinkId,
    changes: u16,
    /// Whether the fact has been used since it last changed. If not, all that depends on it is still to be done.
    is_read: bool,
}

impl<F> Default for Slot<F> {
    fn default() -> Self {
        Self { fact: None, link: NO_LINK, changes: 0, is_read: false }
    }
}

/// One more than the position of a link.
type LinkId = u32;
const NO_LINK: LinkId = 0;

/// Work to do at a step when the fact of `from` changes.
#[derive(Clone, Copy)]
struct Link {
    point: Point,
    from: Port,
    /// The port to pass it to, or else the step is visited again.
    to: Option<Port>,
    goes_back: bool,
    earlier: LinkId,
}

struct Solver<'a, 'ir, A: SparseForward> {
    analysis: &'a A,
    ir: &'ir Ir<'ir>,
    graph: FlowGraph<'ir>,
    constants: Option<&'a Constants>,
    slots: PortTable<Slot<A::Fact>>,
    progress: Vec<u32>,
    links: Vec<Link>,
    /// Steps to visit and links to follow, the earliest first.
    pending: BinaryHeap<Reverse<(Point, LinkId)>>,
    /// The values that an op has just asked about.
    asked: RefCell<Vec<Value>>,
    // These two only save allocations.
    hops: Vec<Hop<'ir>>,
    facts: Vec<A::Fact>,
}

/// `constants` rule out edges, besides those of the analysis itself.
pub(crate) fn solve_forward<'ir, A: SparseForward>(
    analysis: &A,
    graph: FlowGraph<'ir>,
    ir: &'ir Ir<'ir>,
    constants: Option<&Constants>,
) -> Facts<A::Fact> {
    let mut solver = Solver {
        analysis,
        ir,
        constants,
        slots: PortTable::with_capacity(graph.steps.len()),
        progress: vec![0; graph.steps.len()],
        links: Vec::with_capacity(graph.steps.len() / 2),
        pending: BinaryHeap::with_capacity(32),
        asked: RefCell::default(),
        hops: Vec::new(),
        facts: Vec::new(),
        graph,
    };
    for entry in std::mem::take(&mut solver.graph.entries) {
        solver.arrive(OUTSIDE, Hop::new(HopKind::Unknown, entry));
    }
    while let Some(work @ Reverse((point, link))) = solver.pending.pop() {
        if solver.pending.peek() == Some(&work) {
            continue;
        }
        match link {
            NO_LINK => solver.visit_from(point),
            _ => solver.pass(solver.links[link as usize - 1]),
        }
    }
    Facts { slots: solver.slots, points: solver.graph.points, progress: solver.progress }
}

impl<'ir, A: SparseForward> Solver<'_, 'ir, A> {
    /// Visits a step, and the new ones that control goes on to for as long as nothing earlier is pending.
    fn visit_from(&mut self, mut point: Point) {
        loop {
            match self.graph.steps[point as usize] {
                Step::Run(op, Role::Opaque | Role::Unordered) if !op.results().is_empty() => {
                    self.transfer(op)
                }
                Step::Start(_) | Step::Run(..) | Step::After(_) => {}
                Step::Enter(_) | Step::Return(_) | Step::End(_) => return self.hop_from(point),
            }
            point += 1;
            if self.progress.get(point as usize) != Some(&0) {
                return;
            }
            if self.pending.peek().is_some_and(|&Reverse((earliest, _))| earliest < point) {
                return self.reach(point);
            }
            self.progress[point as usize] = 1;
        }
    }

    #[inline]
    fn reach(&mut self, point: Point) {
        if point != OUTSIDE && self.progress[point as usize] == 0 {
            self.progress[point as usize] = 1;
            self.pending.push(Reverse((point, NO_LINK)));
        }
    }

    fn transfer(&mut self, op: OpRef<'ir>) {
        let mut facts = std::mem::take(&mut self.facts);
        facts.extend(op.operands().iter().map(|operand| self.read(operand.into())));
        facts.extend(op.results().iter().map(|result| self.unknown(result)));
        let (operands, results) = facts.split_at_mut(op.operands().len());
        self.analysis.transfer(op, operands, results);
        for (result, fact) in op.results().iter().zip(facts.drain(op.operands().len()..)) {
            self.join(result.into(), fact, false);
        }
        facts.clear();
        self.facts = facts;
    }

    fn hop_from(&mut self, point: Point) {
        let mut hops = std::mem::take(&mut self.hops);
        self.graph.hops_from(point, Known::new(&|value| self.datum(value)), &mut hops);
        self.watch_asked(point);
        // Hops are only ever added, so their number tells whether there are new ones.
        if self.progress[point as usize] <= hops.len() as u32 {
            self.progress[point as usize] = hops.len() as u32 + 1;
            for hop in &hops {
                for (from, to) in hop.lanes() {
                    let link = self.link(point, from, Some(to), hop.to <= point);
                    self.pass(link);
                }
            }
        }
        hops.iter().for_each(|&hop| self.arrive(point, hop));
        self.hops = hops;
    }

    /// Gives facts to the ports that `hop` passes nothing to, and reaches its step.
    fn arrive(&mut self, point: Point, hop: Hop<'ir>) {
        let is_block = matches!(self.graph.steps[hop.to as usize], Step::Start(_)) && point != OUTSIDE;
        for port in self.graph.unpassed(hop).into_iter().flat_map(|ports| ports.iter()) {
            let fact = match is_block {
                true => self.analysis.argument(self.ir.value(port.value), hop.from, &|value| self.ask(value)),
                false => self.unknown(port.value),
            };
            self.watch_asked(point);
            self.join(port, fact, hop.to <= point);
        }
        if hop.needs.is_none_or(|other| self.progress[other as usize] != 0) {
            self.reach(hop.to);
        }
    }

    #[inline]
    fn unknown(&self, value: Value) -> A::Fact {
        self.analysis.unknown(self.ir.value(value))
    }

    /// A value that is used before it is computed lies outside the root or in a graph, and stays unknown.
    #[inline]
    fn read(&mut self, port: Port) -> A::Fact {
        let (slot, analysis, ir) = (&mut self.slots[port], self.analysis, self.ir);
        slot.is_read = true;
        slot.fact.get_or_insert_with(|| analysis.unknown(ir.value(port.value))).clone()
    }

    fn ask(&self, value: Value) -> A::Fact {
        let Some(fact) = &self.slots[value.into()].fact else { return self.unknown(value) };
        self.asked.borrow_mut().push(value);
        fact.clone()
    }

    fn datum(&self, value: Value) -> Datum {
        if let Some(datum) =
            self.constants.map(|all| all.datum(value)).filter(|datum| **datum != Datum::Unknown)
        {
            return datum.clone();
        }
        let fact = self.slots[value.into()].fact.as_ref();
        let datum = fact.map_or(Datum::Unknown, |fact| self.analysis.constant(fact));
        // A value that is not constant never becomes so, and need not be watched.
        if !matches!(datum, Datum::Unknown) {
            self.asked.borrow_mut().push(value);
        }
        datum
    }

    fn watch_asked(&mut self, point: Point) {
        while let Some(value) = self.asked.get_mut().pop() {
            self.slots[value.into()].is_read = true;
            self.link(point, value.into(), None, false);
        }
    }

    fn link(&mut self, point: Point, from: Port, to: Option<Port>, goes_back: bool) -> Link {
        let earlier = std::mem::replace(&mut self.slots[from].link, self.links.len() as LinkId + 1);
        let link = Link { point, from, to, goes_back, earlier };
        self.links.push(link);
        link
    }

    fn pass(&mut self, link: Link) {
        let fact = self.read(link.from);
        link.to.into_iter().for_each(|to| self.join(to, fact.clone(), link.goes_back));
    }

    #[inline]
    fn join(&mut self, port: Port, new: A::Fact, goes_back: bool) {
        let slot = &mut self.slots[port];
        let Some(old) = &slot.fact else { return slot.fact = Some(new) };
        if let Some(grown) = grow(old, &new, slot.changes, goes_back) {
            self.change(port, grown);
        }
    }

    fn change(&mut self, port: Port, grown: A::Fact) {
        let is_given_up = self.slots[port].changes >= A::Fact::MAX_CHANGES;
        let fact = if is_given_up { grown.join(&self.unknown(port.value)) } else { grown };
        let slot = &mut self.slots[port];
        slot.fact = Some(fact);
        if !std::mem::take(&mut slot.is_read) {
            return;
        }
        slot.changes = slot.changes.saturating_add(1);
        let mut id = slot.link;
        while id != NO_LINK {
            let link = self.links[id as usize - 1];
            self.pending.push(Reverse((link.point, if link.to.is_some() { id } else { NO_LINK })));
            id = link.earlier;
        }
        for user in self.ir.value(port.value).users().filter(|_| !port.is_of_function) {
            let point = self.graph.points.ops[user.id()].run;
            if self.progress[point as usize] != 0 && !user.results().is_empty() {
                self.pending.push(Reverse((point, NO_LINK)));
            }
        }
    }
}
