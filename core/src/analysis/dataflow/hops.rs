//! Where control goes from a step, other than to the next, and which values go with it.

use std::ops::{Index, IndexMut};

use super::graph::{FlowGraph, OUTSIDE, Point, Role, Step, body_of};
use crate::effects::CallLikeRef;
use crate::interfaces::{BranchRef, Destination, Edge, JumpRef, Known, RegionBranchRef};
use crate::ir::{BlockRef, OpRef, RegionRef, SideTable, Value, Values};
use crate::schema::Traits;

#[derive(Clone, Copy)]
pub(crate) struct Hop<'ir> {
    pub(crate) kind: HopKind,
    pub(crate) to: Point,
    /// It is taken only if this step is reached too: a return needs its call.
    pub(crate) needs: Option<Point>,
    /// The op whose [`Edge`] it is.
    pub(crate) from: Option<OpRef<'ir>>,
    /// What is passed, and what receives it.
    pub(crate) passes: Option<[Ports<'ir>; 2]>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum HopKind {
    /// Nothing happens on the way.
    Direct,
    /// Anything may happen on the way. To [`OUTSIDE`], control may go anywhere.
    Unknown,
    /// It only makes a step reachable. State and values get there by other hops.
    Wake,
}

/// What has a fact in a sparse analysis: a value, or a result of a function.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Port {
    /// For a function, the result of its first call.
    pub(crate) value: Value,
    pub(crate) is_of_function: bool,
}

impl From<Value> for Port {
    #[inline]
    fn from(value: Value) -> Self {
        Self { value, is_of_function: false }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Ports<'ir> {
    pub(crate) values: Values<'ir>,
    pub(crate) are_of_function: bool,
}

impl<'ir> Ports<'ir> {
    #[inline]
    pub(crate) fn iter(self) -> impl ExactSizeIterator<Item = Port> + use<'ir> {
        self.values.iter().map(move |value| Port { value, is_of_function: self.are_of_function })
    }
}

impl<'ir> From<Values<'ir>> for Ports<'ir> {
    #[inline]
    fn from(values: Values<'ir>) -> Self {
        Self { values, are_of_function: false }
    }
}

/// Something for each port. Facts may be large, so only those that are written to take room.
#[derive(Debug)]
pub(crate) struct PortTable<T> {
    positions: [SideTable<Value, u32>; 2],
    /// The first is the default.
    items: Vec<T>,
}

impl<T: Default> PortTable<T> {
    pub(crate) fn with_capacity(capacity: usize) -> Self {
        let mut items = Vec::with_capacity(capacity + 1);
        items.push(T::default());
        Self { positions: Default::default(), items }
    }
}

impl<T> Index<Port> for PortTable<T> {
    type Output = T;

    #[inline]
    fn index(&self, port: Port) -> &T {
        &self.items[self.positions[usize::from(port.is_of_function)][port.value] as usize]
    }
}

impl<T: Default> IndexMut<Port> for PortTable<T> {
    #[inline]
    fn index_mut(&mut self, port: Port) -> &mut T {
        let position = &mut self.positions[usize::from(port.is_of_function)][port.value];
        if *position == 0 {
            *position = self.items.len() as u32;
            self.items.push(T::default());
        }
        &mut self.items[*position as usize]
    }
}

impl<'ir> Hop<'ir> {
    pub(crate) fn new(kind: HopKind, to: Point) -> Self {
        Self {
            kind: if to == OUTSIDE { HopKind::Unknown } else { kind },
            to,
            needs: None,
            from: None,
            passes: None,
        }
    }

    /// Values of other types than their inputs are not passed, so nothing is known of those.
    fn passing(to: Point, values: impl Into<Ports<'ir>>, inputs: impl Into<Ports<'ir>>) -> Self {
        let passes: [Ports<'ir>; 2] = [values.into(), inputs.into()];
        let fits = to != OUTSIDE && passes[0].values.types().eq(passes[1].values.types());
        Self { passes: fits.then_some(passes), ..Self::new(HopKind::Direct, to) }
    }

    /// Each port that is passed, with the one that receives it.
    #[inline]
    pub(crate) fn lanes(self) -> impl Iterator<Item = (Port, Port)> + use<'ir> {
        self.passes.into_iter().flat_map(|[values, inputs]| values.iter().zip(inputs.iter()))
    }
}

impl<'ir> FlowGraph<'ir> {
    /// Replaces `hops` by those that control may take from a step.
    pub(crate) fn hops_from(&self, point: Point, known: Known<'_>, hops: &mut Vec<Hop<'ir>>) {
        hops.clear();
        match self.steps[point as usize] {
            Step::Enter(op) => self.enter(op, known, hops),
            Step::End(block) => self.end(block, known, hops),
            Step::Return(function) => self.return_from(function, hops),
            Step::Start(_) | Step::Run(..) | Step::After(_) => {}
        }
    }

    /// The ports that get a value where a hop leads, but none from the hop itself.
    #[inline]
    pub(crate) fn unpassed(&self, hop: Hop<'ir>) -> Option<Ports<'ir>> {
        let all: Ports<'_> = match self.steps[hop.to as usize] {
            _ if hop.kind == HopKind::Wake || hop.to == OUTSIDE => return None,
            Step::Start(block) => block.arguments().into(),
            Step::After(op) if matches!(self.role(op), Role::Branching | Role::Call) => op.results().into(),
            Step::Return(function) => self.ports_of(function)?,
            _ => return None,
        };
        let passed = hop.passes.map_or(0, |[_, inputs]| inputs.values.len());
        Some(Ports { values: all.values.slice(..all.values.len().saturating_sub(passed)), ..all })
    }

    pub(crate) fn ports_of(&self, function: OpRef<'_>) -> Option<Ports<'ir>> {
        self.results_of(function).map(|values| Ports { values, are_of_function: true })
    }

    fn start_of(&self, block: BlockRef<'_>) -> Point {
        self.points.blocks[block.id()]
    }

    fn after(&self, op: OpRef<'_>) -> Point {
        self.points.ops[op.id()].after
    }

    fn enter(&self, op: OpRef<'ir>, known: Known<'_>, hops: &mut Vec<Hop<'ir>>) {
        let after = self.after(op);
        let starts = op.regions().iter().filter_map(RegionRef::entry).map(|block| self.start_of(block));
        let everywhere = |kind| starts.chain([after]).map(move |to| Hop::new(kind, to));
        match self.role(op) {
            Role::Opaque => return hops.extend(everywhere(HopKind::Unknown)),
            Role::Unordered => return hops.extend(everywhere(HopKind::Direct)),
            Role::Function => return hops.push(Hop::new(HopKind::Direct, after)),
            Role::Branching => {
                let view = op.cast::<RegionBranchRef<'_>>().expect("it has the role");
                view.report_entries(known, &mut |edge| hops.push(self.hop_along(edge)));
            }
            Role::Call => {
                let function = self.callees[&op.id()];
                let (call, body) =
                    op.cast::<CallLikeRef<'_>>().zip(body_of(function)).expect("it has the role");
                hops.push(Hop::passing(self.start_of(body), call.call_arguments(), body.arguments()));
                hops.push(Hop { needs: Some(self.after(function) - 1), ..Hop::new(HopKind::Wake, after) });
            }
        }
        // In a graph, what follows an op does not wait for it.
        if op.block().and_then(BlockRef::region).is_some_and(RegionRef::is_graph) {
            hops.push(Hop::new(HopKind::Wake, after));
        }
    }

    fn end(&self, block: BlockRef<'ir>, known: Known<'_>, hops: &mut Vec<Hop<'ir>>) {
        let (Some(parent), exit) = (block.parent(), block.last_op()) else { return };
        if let Some(branch) = exit.filter(|exit| !exit.successors().is_empty()) {
            let taken = branch.cast::<BranchRef<'_>>().and_then(|branch| branch.successor_taken(known));
            for position in taken.map_or(0..branch.successors().len(), |taken| taken..taken + 1) {
                let next = branch.successors().at(position);
                let values = branch.successor_operands(position).unwrap_or(branch.operands().slice(..0));
                hops.push(Hop::passing(self.start_of(next), values, next.arguments()));
            }
            return hops.extend((!branch.is_registered()).then(|| Hop::new(HopKind::Unknown, OUTSIDE)));
        }
        if let Some(jump) = exit.and_then(OpRef::cast::<JumpRef<'_>>) {
            return jump.report_jumps(known, &mut |edge| hops.push(self.hop_along(edge)));
        }
        match self.role(parent) {
            Role::Function => {
                let returned = exit.filter(|exit| exit.has(Traits::RETURN_LIKE)).map(OpRef::operands);
                hops.push(self.hop_to_callers(parent, returned));
            }
            Role::Unordered => hops.push(Hop::new(HopKind::Direct, self.points.ops[parent.id()].run + 1)),
            Role::Branching => {
                if let Some((view, exit)) = parent.cast::<RegionBranchRef<'_>>().zip(block.terminator()) {
                    view.report_exits(exit, known, &mut |edge| hops.push(self.hop_along(edge)));
                }
                if hops.is_empty() {
                    let starts =
                        parent.regions().iter().filter_map(RegionRef::entry).map(|to| self.start_of(to));
                    hops.extend(starts.chain([self.after(parent)]).map(|to| Hop::new(HopKind::Unknown, to)));
                }
            }
            Role::Opaque | Role::Call => hops.push(Hop::new(HopKind::Unknown, OUTSIDE)),
        }
    }

    fn hop_along(&self, edge: Edge<'ir>) -> Hop<'ir> {
        let to = match edge.to {
            Destination::Block(block) => self.start_of(block),
            Destination::After(op) => self.after(op),
            Destination::Caller(function) => return self.hop_to_callers(function, Some(edge.values)),
        };
        Hop { from: Some(edge.from), ..Hop::passing(to, edge.values, edge.inputs) }
    }

    fn hop_to_callers(&self, function: OpRef<'_>, returned: Option<Values<'ir>>) -> Hop<'ir> {
        let Some(results) = self.ports_of(function) else { return Hop::new(HopKind::Unknown, OUTSIDE) };
        let to = self.after(function) - 1;
        returned.map_or(Hop::new(HopKind::Unknown, to), |values| Hop::passing(to, values, results))
    }

    fn return_from(&self, function: OpRef<'_>, hops: &mut Vec<Hop<'ir>>) {
        let Some((callers, results)) = self.callers.get(&function.id()).zip(self.ports_of(function)) else {
            return;
        };
        for &call in &callers.calls {
            let after = self.after(call);
            hops.push(Hop { needs: Some(after - 1), ..Hop::passing(after, results, call.results()) });
        }
        hops.extend((!callers.are_all).then(|| Hop::new(HopKind::Unknown, OUTSIDE)));
    }
}
