//! Finds the places at which values are only passed on, and at which fewer could be.

use foldhash::HashSet;
use smallvec::{SmallVec, smallvec};

use crate::analysis::CallGraph;
use crate::effects::{CallLikeRef, CallableRef};
use crate::interfaces::{Destination, JumpRef, Known, PrunableSignatureRef, RegionBranchRef};
use crate::prelude::*;
use crate::transforms::pins::Pins;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// Its sources are the branches to a block.
    Block,
    /// Its sources pass their last operands.
    LastOperands,
}

/// Lists of values that are passed to lists of inputs. The same position in all of them is a lane.
pub(super) struct Junction<'ir> {
    pub(super) kind: Kind,
    pub(super) width: usize,
    pub(super) sources: SmallVec<[(OpRef<'ir>, Values<'ir>); 2]>,
    pub(super) inputs: SmallVec<[Values<'ir>; 2]>,
}

/// A function whose signature may change, with the positions of its junctions.
pub(super) struct Function {
    pub(super) op_and_calls: Vec<Op>,
    pub(super) parameters: usize,
    pub(super) results: Option<usize>,
    pub(super) result_count: usize,
}

pub(super) struct Junctions<'ir> {
    pub(super) pins: Pins,
    pub(super) all: Vec<Junction<'ir>>,
    pub(super) functions: Vec<Function>,
}

impl<'ir> Junctions<'ir> {
    pub(super) fn new(root: OpRef<'ir>) -> Self {
        // A jump passes values on an edge that no junction knows of.
        let mut jumped_to = HashSet::default();
        for jump in root.walk().filter_map(OpRef::cast::<JumpRef<'_>>) {
            jump.report_jumps(Known::NOTHING, &mut |edge| match edge.to {
                Destination::Block(block) => jumped_to.extend(block.parent().map(OpRef::id)),
                Destination::After(op) | Destination::Caller(op) => _ = jumped_to.insert(op.id()),
            });
        }
        let mut junctions = Self { pins: Pins::around(root), all: Vec::new(), functions: Vec::new() };
        for op in root.walk().filter(|op| !op.regions().is_empty()) {
            junctions.pins.see(op);
            for block in op.regions().iter().flat_map(|region| region.blocks().skip(1)) {
                junctions.add_block(block);
            }
            if op != root && !jumped_to.contains(&op.id()) {
                junctions.add_channels(op);
            }
        }
        if root.has(Traits::SYMBOL_TABLE) {
            let graph = root.analysis::<CallGraph>();
            for function in graph.functions() {
                junctions.add_function(root.ir().op(function), &graph, jumped_to.contains(&function));
            }
        }
        junctions
    }

    fn add_block(&mut self, block: BlockRef<'ir>) -> Option<()> {
        let width = Some(block.arguments().len()).filter(|&width| width > 0)?;
        let source = |(branch, position): (OpRef<'ir>, usize)| {
            let values = branch.successor_operands(position).filter(|values| values.len() == width)?;
            (!self.pins.holds(branch)).then_some((branch, values))
        };
        let sources = block.branches().map(source).collect::<Option<_>>()?;
        self.all.push(Junction { kind: Kind::Block, width, sources, inputs: smallvec![block.arguments()] });
        Some(())
    }

    fn add_channels(&mut self, op: OpRef<'ir>) -> Option<()> {
        let mut channels = op.cast::<RegionBranchRef<'_>>()?.channels()?;
        channels.retain(|channel| channel.width() > 0);
        require(!channels.is_empty() && !self.pins.holds(op))?;
        self.all.extend(channels.into_iter().map(|channel| Junction {
            kind: Kind::LastOperands,
            width: channel.width(),
            inputs: channel.destinations.iter().map(|&(_, inputs)| inputs).collect(),
            sources: channel.sources,
        }));
        Some(())
    }

    fn add_function(&mut self, op: OpRef<'ir>, graph: &CallGraph, has_early_return: bool) -> Option<()> {
        let can_change = |op: OpRef<'_>| op.cast::<PrunableSignatureRef<'_>>().is_some() && !op.is_pinned();
        let function = op.cast::<CallableRef<'_>>()?;
        let (body, result_count) = (function.callable_body()?, function.callable_type().results.len());
        require(can_change(op) && !graph.has_unknown_callers(op))?;
        let calls = || graph.calls_of(op.id()).iter().map(|&call| op.ir().op(call));
        let passed = |call: OpRef<'ir>| {
            let arguments = call.cast::<CallLikeRef<'_>>()?.call_arguments();
            let fits = arguments.len() == body.arguments().len() && call.results().len() == result_count;
            (fits && can_change(call) && call.regions().is_empty()).then_some((call, arguments))
        };
        let (width, sources) = (body.arguments().len(), calls().map(passed).collect::<Option<_>>()?);
        let parameters = self.all.len();
        self.all.push(Junction {
            kind: Kind::LastOperands,
            width,
            sources,
            inputs: smallvec![body.arguments()],
        });

        // An exit such as `ub.unreachable` returns nothing.
        let exits = body.blocks().filter_map(BlockRef::last_op).filter(|last| last.successors().is_empty());
        let may_return = |exit: &OpRef<'_>| exit.may_have(Traits::RETURN_LIKE) || !exit.operands().is_empty();
        let returned = |exit: OpRef<'ir>| {
            (exit.has(Traits::RETURN_LIKE) && exit.operands().len() == result_count)
                .then(|| (exit, exit.operands()))
        };
        let sources = exits.filter(may_return).map(returned).collect::<Option<_>>();
        let results = sources.filter(|_| !has_early_return).map(|sources| {
            let inputs = calls().map(OpRef::results).collect();
            self.all.push(Junction { kind: Kind::LastOperands, width: result_count, sources, inputs });
            parameters + 1
        });
        let op_and_calls = calls().chain([op]).map(OpRef::id).collect();
        self.functions.push(Function { op_and_calls, parameters, results, result_count });
        Some(())
    }
}
