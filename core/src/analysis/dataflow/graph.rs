//! All that an op holds as one list of steps, on which the solvers work.
//!
//! Control goes from a step to the next unless it *hops*. Blocks are in reverse post-order and regions lie inside
//! their ops, so a solver that always takes the earliest step sees definitions before uses, and finishes a loop before
//! it goes on. Its result then depends neither on handles nor on the order of uses.

use foldhash::HashMap;

use super::order::BlockOrder;
use crate::analysis::CallGraph;
use crate::effects::{CallLikeRef, CallableRef};
use crate::interfaces::RegionBranchRef;
use crate::ir::{Block, BlockRef, Op, OpRef, RegionRef, SideTable, Values};
use crate::schema::Traits;

/// The position of a step.
pub(crate) type Point = u32;

/// The point of what lies outside the root. The step there is never reached.
pub(crate) const OUTSIDE: Point = 0;

#[derive(Clone, Copy)]
pub(crate) enum Step<'ir> {
    /// A block gets its arguments.
    Start(BlockRef<'ir>),
    /// An op has its own effects.
    Run(OpRef<'ir>, Role),
    /// Control hops into the regions or the callee of the op that has just run.
    Enter(OpRef<'ir>),
    /// Control hops from a function to its callers.
    Return(OpRef<'ir>),
    /// Control is back from the regions or the callee.
    After(OpRef<'ir>),
    /// Control hops from the end of a block.
    End(BlockRef<'ir>),
}

/// How control goes through an op.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// It computes its results. Nothing is known of when its regions run.
    Opaque,
    /// It computes its results, and meanwhile may run its regions any number of times, in any order.
    Unordered,
    /// Its edges are followed, and give its results.
    Branching,
    /// It is a call that is followed.
    Call,
    /// It defines a function whose returns are all known.
    Function,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct OpPoints {
    pub(crate) run: Point,
    /// Where it has finished.
    pub(crate) after: Point,
}

/// Where ops and blocks are among the steps.
#[derive(Debug, Default)]
pub(crate) struct Points {
    pub(crate) ops: SideTable<Op, OpPoints>,
    pub(crate) blocks: SideTable<Block, Point>,
}

/// The calls of one function that are followed.
pub(crate) struct Callers<'ir> {
    /// At least one.
    pub(crate) calls: Vec<OpRef<'ir>>,
    pub(crate) are_all: bool,
}

pub(crate) struct FlowGraph<'ir> {
    pub(crate) steps: Vec<Step<'ir>>,
    pub(crate) points: Points,
    /// The steps that code which is not seen may hop to.
    pub(crate) entries: Vec<Point>,
    pub(crate) callers: HashMap<Op, Callers<'ir>>,
    pub(crate) callees: HashMap<Op, OpRef<'ir>>,
}

enum Task<'ir> {
    Block(BlockRef<'ir>),
    /// An op and those after it.
    Ops(OpRef<'ir>),
    Step(Step<'ir>),
}

impl<'ir> FlowGraph<'ir> {
    pub(crate) fn new(root: OpRef<'ir>) -> Self {
        let mut graph = Self {
            steps: Vec::with_capacity(256),
            points: Points::default(),
            entries: vec![OUTSIDE + 1],
            callers: HashMap::default(),
            callees: HashMap::default(),
        };
        graph.steps.push(Step::After(root));
        let calls = root.has(Traits::SYMBOL_TABLE).then(|| root.analysis::<CallGraph>());
        graph.list_steps(root, calls.as_deref());
        calls.iter().for_each(|calls| graph.follow_calls(root, calls));
        graph.find_entries();
        graph
    }

    fn list_steps(&mut self, root: OpRef<'ir>, calls: Option<&CallGraph>) {
        let (mut tasks, mut order) = (vec![Task::Ops(root)], BlockOrder::default());
        while let Some(task) = tasks.pop() {
            let first = match task {
                Task::Step(step) => {
                    self.push(step);
                    continue;
                }
                Task::Block(block) => {
                    self.push(Step::Start(block));
                    tasks.push(Task::Step(Step::End(block)));
                    block.first_op()
                }
                Task::Ops(op) => Some(op),
            };
            for op in std::iter::successors(first, |&op| op.next().filter(|_| op != root)) {
                let is_call = || calls.is_some_and(|calls| calls.callee(op.id()).is_some());
                if op.regions().is_empty() && op != root && !is_call() {
                    self.push(Step::Run(op, Role::Opaque));
                    continue;
                }
                let role = role_of(op);
                self.push(Step::Run(op, role));
                self.push(Step::Enter(op));
                tasks.extend(op.next().filter(|_| op != root).map(Task::Ops));
                tasks.push(Task::Step(Step::After(op)));
                tasks.extend((role == Role::Function).then_some(Task::Step(Step::Return(op))));
                for region in op.regions().iter().rev() {
                    order.backwards(region, |block| tasks.push(Task::Block(block)));
                }
                break;
            }
        }
    }

    #[inline]
    fn push(&mut self, step: Step<'ir>) {
        let point = self.steps.len() as Point;
        match step {
            Step::Start(block) => self.points.blocks[block.id()] = point,
            Step::Run(op, _) => self.points.ops[op.id()] = OpPoints { run: point, after: point + 1 },
            Step::After(op) => self.points.ops[op.id()].after = point,
            Step::End(block) if block.last_op().is_some_and(|last| !last.is_registered()) => {
                self.distrust_ops_around(block);
            }
            _ => {}
        }
        self.steps.push(step);
    }

    /// An unregistered op that ends a block may leave any op around it, up to its function.
    #[cold]
    fn distrust_ops_around(&mut self, block: BlockRef<'ir>) {
        for op in block.parent().into_iter().flat_map(OpRef::ancestors) {
            if self.points.ops[op.id()].run == OUTSIDE {
                break;
            }
            self.set_role(op, Role::Opaque);
            if op.has(Traits::ISOLATED) {
                break;
            }
        }
    }

    fn follow_calls(&mut self, root: OpRef<'ir>, graph: &CallGraph) {
        let ir = root.ir();
        for function in graph.functions().map(|function| ir.op(function)) {
            let all = graph.calls_of(function.id());
            if all.is_empty() || self.role(function) != Role::Function {
                continue;
            }
            let calls: Vec<_> =
                all.iter().map(|&call| ir.op(call)).filter(|&call| fits(call, function)).collect();
            for &call in &calls {
                self.set_role(call, Role::Call);
                self.callees.insert(call.id(), function);
            }
            if !calls.is_empty() {
                let are_all = calls.len() == all.len() && !graph.has_unknown_callers(function);
                self.callers.insert(function.id(), Callers { calls, are_all });
            }
        }
    }

    /// A function or another isolated op may be used whether or not control gets to its definition.
    fn find_entries(&mut self) {
        for &step in &self.steps {
            let Step::Enter(op) = step else { continue };
            let is_entered = match self.role(op) {
                Role::Function => self.callers.get(&op.id()).is_none_or(|callers| !callers.are_all),
                Role::Opaque => op.has(Traits::ISOLATED),
                _ => false,
            };
            if is_entered {
                let blocks = op.regions().iter().filter_map(RegionRef::entry);
                self.entries.extend(blocks.map(|block| self.points.blocks[block.id()]));
            }
        }
    }

    fn set_role(&mut self, op: OpRef<'ir>, role: Role) {
        self.steps[self.points.ops[op.id()].run as usize] = Step::Run(op, role);
    }

    #[inline]
    pub(crate) fn role(&self, op: OpRef<'_>) -> Role {
        match self.steps[self.points.ops[op.id()].run as usize] {
            Step::Run(_, role) => role,
            _ => Role::Opaque,
        }
    }

    /// The results of a function have no values of their own, so they go by those of its first call.
    pub(crate) fn results_of(&self, function: OpRef<'_>) -> Option<Values<'ir>> {
        Some(self.callers.get(&function.id())?.calls[0].results())
    }
}

fn role_of(op: OpRef<'_>) -> Role {
    if let Some(op) = op.cast::<RegionBranchRef<'_>>() {
        if op.is_sequential() { Role::Branching } else { Role::Opaque }
    } else if op.regions().len() == 1 && op.results().is_empty() && body_of(op).is_some() {
        Role::Function
    } else if op.has(Traits::RECURSIVE_EFFECTS) || op.regions().is_empty() {
        Role::Unordered
    } else {
        Role::Opaque
    }
}

pub(crate) fn body_of(function: OpRef<'_>) -> Option<BlockRef<'_>> {
    function.cast::<CallableRef<'_>>()?.callable_body()?.entry()
}

/// Whether values pass between a call and its function as they are. A symbol in a constant must mean the same in both.
fn fits(call: OpRef<'_>, function: OpRef<'_>) -> bool {
    let table = call.ancestors().skip(1).find(|outer| outer.may_have(Traits::SYMBOL_TABLE));
    let (Some(view), Some(callable), Some(body)) =
        (call.cast::<CallLikeRef<'_>>(), function.cast::<CallableRef<'_>>(), body_of(function))
    else {
        return false;
    };
    table == function.parent()
        && call.regions().is_empty()
        && call.successors().is_empty()
        && view.call_arguments().types().eq(body.arguments().types())
        && call.results().types().eq(callable.callable_type().results.iter().copied())
}
