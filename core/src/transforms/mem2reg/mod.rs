//! `--mem2reg`
//!
//! A [`survey`] chooses the variables. A [`plan`] says what each holds where, and which blocks and ops must pass its
//! content on. Only then is the IR [rewritten](rewrite), so nothing is built that would be dead. Apart from one
//! numbering of the ops, the work for a variable grows with its uses and with what is built, not with its function.

mod frontiers;
mod joins;
mod plan;
mod points;
mod rewrite;
mod survey;

use self::plan::Plan;
use self::survey::{Obstacles, Survey};
use super::pins::Pins;
use crate::interfaces::{JumpRef, RegionBranchRef, VariableRef};
use crate::prelude::*;

/// A variable whose pointer is kept in another is freed by the round that promotes that one.
const MAX_ROUNDS: usize = 16;

/// Replaces variables in memory by the values that they hold.
///
/// Blocks get arguments for them, and ops such as `scf.if`, `scf.for` and `scf.while` get results.
#[derive(Pass, Default)]
#[pass(name = "mem2reg")]
pub struct Mem2Reg {
    /// Has no effect: blocks are left as they are.
    pub region_simplify: bool,
}

impl LocalPass for Mem2Reg {
    fn run_on_unit(&self, ir: &mut Ir<'_>, root: Op) -> PassResult {
        let mut obstacles = Obstacles { around_jumps: Default::default(), pins: Pins::around(ir.op(root)) };
        let mut candidates = Vec::new();
        for op in ir.op(root).walk().skip(1) {
            if !op.regions().is_empty() {
                obstacles.pins.see(op);
            } else if op.has(Traits::TERMINATOR) && op.cast::<JumpRef<'_>>().is_some() {
                op.ancestors().skip(1).all(|outer| obstacles.around_jumps.insert(outer.id()));
            } else if op.cast::<VariableRef<'_>>().is_some_and(VariableRef::is_promotable) {
                candidates.push(op.id());
            }
        }
        for _ in 0..MAX_ROUNDS {
            let mut survey = Survey::default();
            candidates.retain(|&op| !survey.admit(ir.op(op), &obstacles));
            if survey.variables.is_empty() {
                break;
            }
            for &op in survey.variables.iter().flat_map(|variable| &variable.carriers) {
                let carrier = ir.op(op).cast::<RegionBranchRef<'_>>().expect("it has channels").id();
                carrier.prepare_for_values(ir);
            }
            let plan = Plan::new(ir.op(root), survey);
            rewrite::apply(ir, &plan);
        }
        Ok(())
    }
}
