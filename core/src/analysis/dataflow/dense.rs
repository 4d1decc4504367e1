//! The dense solvers.
//!
//! A state is stored only where control may split or merge. Between two such steps lies a run of ops, through which
//! one state is carried in place.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use super::graph::{FlowGraph, OUTSIDE, Point, Role, Step};
use super::hops::HopKind;
use super::{Lattice, grow};
use crate::adjacency::Adjacency;
use crate::analysis::Constants;
use crate::ir::OpRef;

/// An analysis of what has happened when control gets to an op, such as what memory holds.
///
/// ```
/// use opweave::analysis::dataflow::DenseForward;
/// use opweave::prelude::*;
///
/// /// Whether a lock may be held.
/// struct Locked;
///
/// impl DenseForward for Locked {
///     type State = bool;
///
///     fn unknown(&self) -> bool {
///         true
///     }
///
///     fn transfer(&self, op: OpRef<'_>, is_locked: &mut bool) {
///         *is_locked = op.name() == "my.lock" || *is_locked && op.name() != "my.unlock";
///     }
/// }
///
/// let ctx = Context::new(&[]).allow_unregistered(true);
/// let ir = Ir::parse(&ctx, r#""my.unlock"() : () -> ()  "my.work"() : () -> ()  "my.lock"() : () -> ()"#)?;
/// let states = Locked.solve(ir.root());
/// assert!(ir.body().ops().map(|op| states.after(op).unwrap()).eq([false, false, true]));
/// # Ok::<(), Diagnostics>(())
/// ```
pub trait DenseForward {
    /// What is known between two ops. If it can grow for ever, it needs [`Lattice::widen`].
    type State: Lattice;

    /// The state after code that is not seen, as at the start of a public function.
    fn unknown(&self) -> Self::State;

    /// Turns the state before an op into that after its own effects. The solver goes through its regions afterwards,
    /// and through the function instead if it is a call that is followed.
    fn transfer(&self, op: OpRef<'_>, state: &mut Self::State);

    /// Finds the states at all ops in `root`.
    fn solve<'a>(&'a self, root: OpRef<'a>) -> States<'a, Self::State> {
        States::new(root, true, Box::new(|op, state| self.transfer(op, state))).settle(&self.unknown(), None)
    }
}

/// An analysis of what may still happen when control gets to an op, such as what memory will be read.
pub trait DenseBackward {
    /// What is known between two ops. If it can grow for ever, it needs [`Lattice::widen`].
    type State: Lattice;

    /// The state if nothing more happens. The solver begins with it, so a loop that never ends has states too.
    fn nothing(&self) -> Self::State;

    /// The state before code that is not seen, as at the end of a public function.
    fn unknown(&self) -> Self::State;

    /// Turns the state after the own effects of an op into that before it. The solver has gone through its regions
    /// already, and goes through the function instead if it is a call that is followed.
    fn transfer(&self, op: OpRef<'_>, state: &mut Self::State);

    /// Finds the states at all ops in `root`.
    fn solve<'a>(&'a self, root: OpRef<'a>) -> States<'a, Self::State> {
        let states = States::new(root, false, Box::new(|op, state| self.transfer(op, state)));
        states.settle(&self.unknown(), Some(&self.nothing()))
    }
}

type Transfer<'a, S> = Box<dyn Fn(OpRef<'_>, &mut S) + 'a>;

/// What a [`DenseForward`] or [`DenseBackward`] analysis has found.
pub struct States<'a, S> {
    root: OpRef<'a>,
    graph: FlowGraph<'a>,
    is_forward: bool,
    transfer: Transfer<'a, S>,
    /// For each step that is no op, the state if control gets there.
    stored: Vec<Option<S>>,
}

/// The way to the next step with a stored state, in the direction of the analysis.
#[derive(Clone, Copy)]
struct Way {
    to: Point,
    /// Whether it leads through the ops between the two steps.
    has_ops: bool,
}

impl<'a, S: Lattice> States<'a, S> {
    /// The state before an op, if control may get there. It takes time for each op up to the nearest branch; to ask
    /// about all, use [`for_each`](Self::for_each).
    pub fn before(&self, op: OpRef<'_>) -> Option<S> {
        self.at(self.graph.points.ops[op.id()].run)
    }

    /// The state after an op and its regions or callee, if control may get there.
    pub fn after(&self, op: OpRef<'_>) -> Option<S> {
        self.at(self.graph.points.ops[op.id()].after)
    }

    /// Shows `visit` each op that control may get to, with the state that its transfer function gets.
    pub fn for_each(&self, mut visit: impl FnMut(OpRef<'a>, &S)) {
        for (point, state) in (0..).zip(&self.stored) {
            if let (Some(ops), Some(state)) = (self.ops_from(point), state) {
                self.carry(ops, state.clone(), &mut visit);
            }
        }
    }

    fn new(root: OpRef<'a>, is_forward: bool, transfer: Transfer<'a, S>) -> Self {
        let graph = FlowGraph::new(root);
        Self { root, is_forward, transfer, stored: vec![None; graph.steps.len()], graph }
    }

    fn is_op(&self, point: Point) -> bool {
        matches!(self.graph.steps.get(point as usize), Some(Step::Run(..)))
    }

    /// The first step that is no op, from `point` on or back.
    fn nearest_stored(&self, point: Point, goes_on: bool) -> Point {
        let mut points =
            std::iter::successors(Some(point), |&at| at.checked_add_signed(if goes_on { 1 } else { -1 }));
        points.find(|&at| !self.is_op(at)).unwrap_or(OUTSIDE)
    }

    /// The ops that the analysis goes through from a step that is none, unless it hops from there.
    fn ops_from(&self, point: Point) -> Option<Range<Point>> {
        match (self.graph.steps[point as usize], self.is_forward) {
            (Step::After(op), _) if op == self.root => None,
            (Step::Start(_) | Step::After(_), true) => Some(point + 1..self.nearest_stored(point + 1, true)),
            (Step::Enter(op), _) if op == self.root => None,
            (Step::Enter(_) | Step::End(_), false) => Some(self.nearest_stored(point - 1, false) + 1..point),
            _ => None,
        }
    }

    fn carry(&self, mut ops: Range<Point>, mut state: S, visit: &mut dyn FnMut(OpRef<'a>, &S)) -> S {
        while let Some(point) = if self.is_forward { ops.next() } else { ops.next_back() } {
            let Step::Run(op, role) = self.graph.steps[point as usize] else { continue };
            visit(op, &state);
            if !matches!(role, Role::Call | Role::Function) {
                (self.transfer)(op, &mut state);
            }
        }
        state
    }

    fn at(&self, point: Point) -> Option<S> {
        let start = self.nearest_stored(point, !self.is_forward);
        let ops = if self.is_forward { start + 1..point } else { point..start };
        Some(self.carry(ops, self.stored[start as usize].clone()?, &mut |_, _| {}))
    }

    /// The ways between the steps that control may get to, and the steps at which the state is unknown.
    fn ways(&self, constants: &Constants) -> (Adjacency<Way>, Vec<Point>) {
        let (mut ways, mut hops) = (Vec::new(), Vec::new());
        let mut unknown = match self.is_forward {
            true => self.graph.entries.iter().map(|&entry| self.nearest_stored(entry, true)).collect(),
            false => vec![self.graph.points.ops[self.root.id()].after],
        };
        for point in (0..self.stored.len() as Point).filter(|&point| constants.facts().reaches_point(point)) {
            if let Some(ops) = self.ops_from(point) {
                let to = if self.is_forward { ops.end } else { ops.start - 1 };
                ways.push((point, Way { to, has_ops: true }));
            }
            constants.live_hops(&self.graph, point, &mut hops);
            for hop in &hops {
                let (from, to) = if self.is_forward { (point, hop.to) } else { (hop.to, point) };
                match hop.kind {
                    HopKind::Direct => ways.push((from, Way { to, has_ops: false })),
                    HopKind::Unknown if to != OUTSIDE => unknown.push(to),
                    HopKind::Unknown | HopKind::Wake => {}
                }
            }
        }
        (Adjacency::new(self.stored.len(), &ways), unknown)
    }

    fn settle(mut self, unknown: &S, nothing: Option<&S>) -> Self {
        let constants = self.root.analysis::<Constants>();
        let (ways, unknown_points) = self.ways(&constants);
        for point in 0..self.stored.len() as Point {
            if !self.is_op(point) && constants.facts().reaches_point(point) {
                self.stored[point as usize] = nothing.cloned();
            }
        }
        unknown_points.into_iter().for_each(|point| self.stored[point as usize] = Some(unknown.clone()));

        // The rank of a step is its place in the direction of the analysis, and the other way round.
        let is_forward = self.is_forward;
        let rank = |point: Point| if is_forward { point } else { !point };
        let mut is_pending: Vec<_> = self.stored.iter().map(Option::is_some).collect();
        let first = (0..).zip(&is_pending).filter(|&(_, &is_pending)| is_pending);
        let mut pending: BinaryHeap<_> = first.map(|(point, _)| Reverse(rank(point))).collect();
        let mut changes = vec![0_u16; self.stored.len()];
        while let Some(Reverse(earliest)) = pending.pop() {
            let point = rank(earliest);
            is_pending[point as usize] = false;
            for &Way { to, has_ops } in ways.from(point as usize) {
                let Some(state) = self.stored[point as usize].clone() else { continue };
                let ops = has_ops.then(|| self.ops_from(point)).flatten().unwrap_or_default();
                let state = self.carry(ops, state, &mut |_, _| {});
                let grown = match &self.stored[to as usize] {
                    Some(old) => grow(old, &state, changes[to as usize], rank(to) <= earliest),
                    None => Some(state),
                };
                if grown.is_some() {
                    self.stored[to as usize] = grown;
                    if !std::mem::replace(&mut is_pending[to as usize], true) {
                        changes[to as usize] = changes[to as usize].saturating_add(1);
                        pending.push(Reverse(rank(to)));
                    }
                }
            }
        }
        self
    }
}
