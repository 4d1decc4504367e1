//! Changes the IR as a plan says.

use foldhash::{HashMap, HashSet};
use smallvec::SmallVec;

use super::plan::{Content, Place, Plan};
use super::points::UNREACHED;
use crate::interfaces::{Access, VariableAccessRef, VariableRef};
use crate::prelude::*;
use crate::transforms::variables::PointerUse;

pub(super) fn apply(ir: &mut Ir<'_>, plan: &Plan) {
    let mut rewriter = Rewriter {
        plan,
        initial: vec![None; plan.variables.len()],
        written: vec![None; plan.uses.len()],
        received: vec![SmallVec::new(); plan.lanes.len()],
        rebuilt: HashMap::default(),
    };
    rewriter.add_inputs(ir);
    rewriter.replace_reads(ir);
    rewriter.pass_values(ir);
    let users = plan.uses.iter().map(|found| found.op);
    ir.erase_ops(&plan.variables.iter().map(|variable| variable.op).chain(users).collect::<Vec<_>>());
}

/// The values of the contents, as far as they have been built.
struct Rewriter<'p> {
    plan: &'p Plan,
    initial: Vec<Option<Value>>,
    written: Vec<Option<Value>>,
    /// For each lane, a value at each destination.
    received: Vec<SmallVec<[Value; 2]>>,
    /// The op that has taken the place of each that got more results.
    rebuilt: HashMap<Op, Op>,
}

impl Rewriter<'_> {
    fn add_inputs(&mut self, ir: &mut Ir<'_>) {
        let plan = self.plan;
        for junction in plan.junctions.iter().filter(|junction| !junction.lanes.is_empty()) {
            let variable = |lane: u32| &plan.variables[plan.lanes[lane as usize].variable];
            for &place in &junction.destinations {
                match place {
                    Place::Start(block) => {
                        for &lane in &junction.lanes {
                            let location = ir.op(variable(lane).op).location();
                            self.received[lane as usize].push(ir.add_argument(
                                block,
                                variable(lane).ty,
                                location,
                            ));
                        }
                    }
                    Place::After(op) => {
                        let types: Vec<_> = junction.lanes.iter().map(|&lane| variable(lane).ty).collect();
                        let (count, new) =
                            (ir.op(op).results().len(), ir.resize_results(op, |_| true, &types));
                        self.rebuilt.insert(op, new);
                        for (&lane, result) in junction.lanes.iter().zip(ir.op(new).results().slice(count..))
                        {
                            self.received[lane as usize].push(result);
                        }
                    }
                }
            }
        }
    }

    fn value_before(&mut self, ir: &mut Ir<'_>, variable: usize, op: Op) -> Value {
        match self.plan.content_before(variable, op) {
            Content::Written(position) => {
                self.written[position as usize].expect("a write comes before its reads")
            }
            Content::Passed { lane, destination } => self.received[lane as usize][destination as usize],
            Content::Initial => *self.initial[variable].get_or_insert_with(|| {
                let op = self.plan.variables[variable].op;
                let handle = ir.op(op).cast::<VariableRef<'_>>().expect("it was surveyed").id();
                handle.build_initial(&mut Builder::before(ir, op))
            }),
        }
    }

    /// Goes through the uses of all variables in the order of dominance, so what a store writes is final when it is met.
    fn replace_reads(&mut self, ir: &mut Ir<'_>) {
        let plan = self.plan;
        let mut order = Vec::with_capacity(plan.uses.len());
        for (variable, uses) in plan.variables.iter().map(|variable| variable.uses.clone()).enumerate() {
            order.extend(
                uses.map(|position| (plan.points.ops[plan.uses[position].op].start, position, variable)),
            );
        }
        order.sort_unstable_by_key(|&(point, position, _)| (point == UNREACHED, point, position));
        for (_, position, variable) in order {
            let PointerUse { op, operand, access } = plan.uses[position];
            let user = ir.op(op).cast::<VariableAccessRef<'_>>().expect("it was surveyed");
            match access {
                // The operand may have been replaced since the survey.
                Access::Store(_) => {
                    if let Some(Access::Store(value)) = user.access(operand, plan.variables[variable].ty) {
                        self.written[position] = Some(value);
                    }
                }
                Access::Load if !user.is_unused() => {
                    let (result, content) = (user.results().at(0), self.value_before(ir, variable, op));
                    ir.replace_keeping_valid(result, content);
                }
                Access::Read | Access::Update => {
                    let (user, content) = (user.id(), self.value_before(ir, variable, op));
                    self.written[position] =
                        Some(user.promote(&mut Builder::before(ir, op), operand, content));
                }
                _ => {}
            }
        }
    }

    fn pass_values(&mut self, ir: &mut Ir<'_>) {
        let (plan, mut branches, mut seen) = (self.plan, Vec::new(), HashSet::default());
        for junction in plan.junctions.iter().filter(|junction| !junction.lanes.is_empty()) {
            for &source in &junction.sources {
                let values = self.values_for(ir, &junction.lanes, source);
                ir.replace_last_operands(self.rebuilt.get(&source).copied().unwrap_or(source), 0, &values);
            }
            if let (None, Place::Start(block)) = (junction.carrier, junction.destinations[0]) {
                let all = ir.block(block).branches().map(|(branch, _)| branch.id());
                branches.extend(all.filter(|&branch| seen.insert(branch)));
            }
        }
        for branch in branches {
            let mut added = SmallVec::<[_; 2]>::new();
            for position in 0..ir.op(branch).successors().len() {
                let junction = plan.junction_of.get(&ir.op(branch).successors().at(position).id());
                let lanes = junction.map_or(&[][..], |&junction| &plan.junctions[junction].lanes);
                added.push(self.values_for(ir, lanes, branch));
            }
            ir.update_successor_operands(branch, |position, values| values.extend(&added[position]));
        }
    }

    fn values_for(&mut self, ir: &mut Ir<'_>, lanes: &[u32], source: Op) -> SmallVec<[Value; 4]> {
        lanes
            .iter()
            .map(|&lane| self.value_before(ir, self.plan.lanes[lane as usize].variable, source))
            .collect()
    }
}
