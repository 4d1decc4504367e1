//! Finds what is done with a variable, for `mem2reg` and `sroa`.

use crate::interfaces::{Access, VariableAccessRef};
use crate::prelude::*;

/// One use of the pointer to a variable, or of an alias.
#[derive(Clone, Copy)]
pub(super) struct PointerUse {
    pub(super) op: Op,
    pub(super) operand: usize,
    pub(super) access: Access,
}

/// Adds each use of `pointer` and of its aliases to `uses`. Gives `None` if one of them may do anything.
pub(super) fn collect_uses(
    ir: &Ir<'_>,
    pointer: Value,
    content_type: Type,
    uses: &mut Vec<PointerUse>,
) -> Option<()> {
    let mut pointers = smallvec::SmallVec::<[Value; 4]>::from_elem(pointer, 1);
    while let Some(pointer) = pointers.pop() {
        for operand in ir.value(pointer).uses() {
            let op = operand.user;
            require(op.regions().is_empty() && !op.has(Traits::TERMINATOR) && !op.is_pinned())?;
            let access = op.cast::<VariableAccessRef<'_>>()?.access(operand.index, content_type)?;
            if access == Access::Alias {
                pointers.push(op.results().first()?);
            }
            uses.push(PointerUse { op: op.id(), operand: operand.index, access });
        }
    }
    Some(())
}
