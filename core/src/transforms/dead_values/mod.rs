//! `--remove-dead-values`
//!
//! Everything is dead until an op that must stay is found to need it, so values that only keep each other alive go too.

mod junctions;
mod needs;

use foldhash::{HashMap, HashSet};

use self::junctions::{Junctions, Kind};
use self::needs::Needs;
use crate::interfaces::PrunableSignatureRef;
use crate::prelude::*;

/// Removes the ops, block arguments and results of ops with regions that nothing with an effect depends on.
///
/// On a module it also removes such parameters and results of the functions whose callers are all known.
#[derive(Pass, Default)]
#[pass(name = "remove-dead-values")]
pub struct RemoveDeadValues {
    /// Has no effect: ops with regions always lose their dead values.
    pub canonicalize: bool,
}

impl LocalPass for RemoveDeadValues {
    const SEES_WHOLE_MODULE: bool = true;

    fn run_on_unit(&self, ir: &mut Ir<'_>, root: Op) -> PassResult {
        Removal::plan(ir.op(root)).apply(ir);
        Ok(())
    }
}

/// Whether each of some values stays.
type Mask = Vec<bool>;

#[derive(Default)]
struct Removal {
    ops: Vec<Op>,
    /// Ops that pass on their last operands.
    operands: Vec<(Op, Mask)>,
    branches: Vec<Op>,
    /// The arguments of each of `blocks`.
    arguments: HashMap<Block, Mask>,
    blocks: Vec<Block>,
    results: Vec<(Op, Mask)>,
    /// Functions and calls, with their parameters and results.
    signatures: Vec<(Op, Mask, Mask)>,
}

impl Removal {
    fn plan(root: OpRef<'_>) -> Self {
        let (ir, junctions) = (root.ir(), Junctions::new(root));
        let (needs, mut removal) = (Needs::new(root, &junctions), Self::default());
        let mut walk = root.walk();
        while let Some(op) = walk.next() {
            if !needs.op(op) {
                removal.ops.push(op.id());
                walk.skip_contents();
            }
        }
        let mut seen = HashSet::default();
        for (position, junction) in junctions.all.iter().enumerate() {
            let mask = needs.lanes(position);
            if !mask.contains(&false) {
                continue;
            }
            for &(source, _) in junction.sources.iter().filter(|&&(source, _)| needs.op(source)) {
                match junction.kind {
                    Kind::Block => removal.branches.extend(seen.insert(source.id()).then(|| source.id())),
                    Kind::LastOperands => removal.operands.push((source.id(), mask.to_vec())),
                }
            }
            for first in junction.inputs.iter().map(|inputs| ir.value(inputs.at(0))) {
                let whole = |skipped| [&vec![true; skipped], mask].concat();
                match first.def() {
                    ValueDef::Result(op, skipped) => removal.results.push((op.id(), whole(skipped))),
                    ValueDef::Argument(block, skipped) => {
                        removal.blocks.push(block.id());
                        removal.arguments.insert(block.id(), whole(skipped));
                    }
                }
            }
        }
        for function in &junctions.functions {
            let results =
                function.results.map_or(vec![true; function.result_count], |at| needs.lanes(at).to_vec());
            let parameters = needs.lanes(function.parameters);
            if parameters.contains(&false) || results.contains(&false) {
                let ops = function.op_and_calls.iter();
                removal.signatures.extend(ops.map(|&op| (op, parameters.to_vec(), results.clone())));
            }
        }
        removal
    }

    /// Uses go before what they use.
    fn apply(self, ir: &mut Ir<'_>) {
        for (op, parameters, results) in self.signatures {
            let handle = ir.op(op).cast::<PrunableSignatureRef<'_>>().expect("it was checked").id();
            handle.prune_signature(ir, &parameters, &results);
        }
        for (op, mask) in self.operands {
            let operands = ir.op(op).operands();
            let mut values = operands.slice(operands.len() - mask.len()..).to_vec();
            retain(&mut values, &mask);
            ir.replace_last_operands(op, mask.len(), &values);
        }
        for branch in self.branches {
            let masks: Vec<_> =
                ir.op(branch).successors().iter().map(|block| self.arguments.get(&block.id())).collect();
            ir.update_successor_operands(branch, |position, values| {
                masks[position].inspect(|mask| retain(values, mask));
            });
        }
        ir.erase_ops(&self.ops);
        for block in self.blocks {
            if ir.contains_block(block) {
                ir.retain_arguments(block, |position| self.arguments[&block][position]);
            }
        }
        for (op, mask) in self.results {
            if ir.contains(op) {
                ir.resize_results(op, |position| mask[position], &[]);
            }
        }
    }
}

fn retain(values: &mut Vec<Value>, mask: &[bool]) {
    let mut mask = mask.iter();
    values.retain(|_| mask.next() == Some(&true));
}
