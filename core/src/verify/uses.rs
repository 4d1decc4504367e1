//! Isolation and dominance, for the operands that are not plainly defined before their use.

use super::VerifyResult;
use crate::diagnostic::Diagnostic;
use crate::dominance::Dominance;
use crate::ir::{BlockRef, OpRef, Value};
use crate::schema::Traits;

pub(super) fn check(ops: &[OpRef<'_>]) -> Vec<Diagnostic> {
    let mut dominance = Dominance::default();
    let check_op = |&op: &OpRef<'_>| {
        let mut operands = op.operands().iter().enumerate();
        operands.try_for_each(|(index, value)| check_use(&mut dominance, op, index, value)).err()
    };
    ops.iter().filter_map(check_op).collect()
}

fn check_use(dominance: &mut Dominance, op: OpRef<'_>, index: usize, value: Value) -> VerifyResult {
    let (definition, block) = (op.ir().value(value), op.block());
    let home = definition.block();
    let with_definition =
        |error: Diagnostic| error.note_at(op.ctx(), definition.location(), "the value is defined here");
    let region = home.and_then(BlockRef::region);
    let mut crossed = op
        .ancestors()
        .take_while(|inner| inner.block().and_then(BlockRef::region) != region)
        .filter_map(OpRef::parent);
    if let Some(wall) = crossed.find(|outer| outer.has(Traits::ISOLATED)) {
        let is_inside =
            home.and_then(BlockRef::parent).is_some_and(|owner| owner.ancestors().any(|outer| outer == wall));
        if !is_inside {
            let text =
                format_args!("uses a value from outside the `{}` around it, which is isolated", wall.name());
            return Err(with_definition(op.error(text)));
        }
    }
    if dominance.value_dominates(value, op) || block.is_some_and(|block| !dominance.is_reachable(block)) {
        return Ok(());
    }
    Err(with_definition(op.error(format_args!("uses operand {index} where it is not certain to be defined"))))
}
