//! `--sccp` and `--int-range-optimizations`, which replace values by what an analysis says that they are.

use crate::analysis::{Constants, IntRanges};
use crate::interfaces::InferRangeRef;
use crate::number::IntRange;
use crate::prelude::*;
use crate::rewrite::ConstantPool;
use crate::semantics::Datum;

/// Replaces the values that always hold one constant, on all the ways that control can take.
///
/// On a module it follows calls too. It leaves branches to `canonicalize`.
#[derive(Pass, Default)]
#[pass(name = "sccp")]
pub struct Sccp;

impl LocalPass for Sccp {
    const SEES_WHOLE_MODULE: bool = true;

    fn run_on_unit(&self, ir: &mut Ir<'_>, root: Op) -> PassResult {
        let constants = ir.op(root).analysis::<Constants>();
        let replacements = plan(ir.op(root), |value| match constants.datum(value.id()) {
            Datum::Unknown | Datum::Poison => None,
            datum => Some(Replacement::Constant(datum.clone())),
        });
        drop(constants);
        replace(ir, root, replacements);
        Ok(())
    }
}

/// Replaces the integers that their ranges decide: comparisons that cannot fail, and remainders, masks, minima and
/// maxima that change nothing.
///
/// On a module it follows calls too.
#[derive(Pass, Default)]
#[pass(name = "int-range-optimizations")]
pub struct IntRangeOptimizations;

impl LocalPass for IntRangeOptimizations {
    const SEES_WHOLE_MODULE: bool = true;

    fn run_on_unit(&self, ir: &mut Ir<'_>, root: Op) -> PassResult {
        let (ranges, mut operands) = (ir.op(root).analysis::<IntRanges>(), Vec::new());
        let replacements = plan(ir.op(root), |value| {
            if let Some(constant) = IntRange::as_constant(ranges.get(value.id())?) {
                return Some(Replacement::Constant(constant.into()));
            }
            let op = value.defined_by::<InferRangeRef<'_>>().filter(|op| op.results().len() == 1)?;
            operands.clear();
            operands.extend(op.operands().iter().map(|operand| ranges.get(operand)));
            let position = op.equal_operand(&operands)?;
            (op.type_of(op.operands().get(position)?) == value.ty()).then_some(Replacement::Operand(position))
        });
        drop(ranges);
        replace(ir, root, replacements);
        Ok(())
    }
}

enum Replacement {
    Constant(Datum),
    /// The operand at this position of the op that defines the value.
    Operand(usize),
}

/// What `choose` gives for the values in `root`, in the order of the text.
fn plan(
    root: OpRef<'_>,
    mut choose: impl FnMut(ValueRef<'_>) -> Option<Replacement>,
) -> Vec<(Value, Replacement)> {
    let mut replacements = Vec::new();
    for op in root.walk() {
        let mut consider = |value| {
            let replacement = choose(op.ir().value(value));
            replacements.extend(replacement.map(|replacement| (value, replacement)));
        };
        if op != root && !op.has(Traits::CONSTANT) {
            op.results().iter().for_each(&mut consider);
        }
        op.regions().iter().flat_map(RegionRef::blocks).flat_map(BlockRef::arguments).for_each(consider);
    }
    replacements
}

fn replace(ir: &mut Ir<'_>, root: Op, mut replacements: Vec<(Value, Replacement)>) {
    if replacements.is_empty() {
        return;
    }
    // From the first, so that each use moves once along a chain.
    for (value, replacement) in &replacements {
        if let (Replacement::Operand(position), Some(op)) = (replacement, ir.value(*value).defining_op()) {
            let operand = op.operands().at(*position);
            if !op.is_pinned() && ir.can_replace(*value, operand) {
                ir.replace_all_uses(*value, operand);
            }
        }
    }
    let is_constant = |op: &OpRef<'_>| op.has(Traits::CONSTANT) && !op.is_pinned();
    let constants: Vec<_> = ir.op(root).walk().filter(is_constant).map(OpRef::id).collect();
    let mut pool = ConstantPool::new(root);
    constants.iter().for_each(|&constant| _ = pool.add(ir, constant));
    // From the last, so that no constant is built for a value whose users all go.
    while let Some((value, replacement)) = replacements.pop() {
        if !ir.contains_value(value) {
            continue;
        }
        if let (Replacement::Constant(datum), false) = (replacement, ir.value(value).is_unused()) {
            replace_by_constant(ir, &mut pool, value, &datum);
        }
        if let Some(op) = ir.value(value).defining_op().filter(|op| op.is_dead()) {
            ir.erase(op.id());
        }
    }
    for constant in constants {
        if ir.contains(constant) && ir.op(constant).is_dead() {
            ir.erase(constant);
        }
    }
}

fn replace_by_constant(ir: &mut Ir<'_>, pool: &mut ConstantPool, value: Value, datum: &Datum) -> Option<()> {
    let (view, ty) = (ir.value(value), ir.type_of(value));
    require(!view.defining_op().is_some_and(OpRef::is_pinned))?;
    let place = view.defining_op().or_else(|| view.block()?.first_op())?.id();
    let constant = pool.get(ir, place, datum.to_attr(ir.ctx(), ty)?, ty)?;
    let maker = ir.value(constant).defining_op()?.id();
    if ir.type_of(constant) == ty && ir.can_replace(value, constant) {
        ir.replace_all_uses(value, constant);
        pool.add(ir, maker);
    } else if ir.op(maker).is_dead() {
        ir.erase(maker);
    }
    Some(())
}
