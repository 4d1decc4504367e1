//! `--sroa`

use std::collections::BTreeMap;

use super::variables::{PointerUse, collect_uses};
use crate::interfaces::{Access, Part, VariableAccessRef, VariableRef};
use crate::prelude::*;

/// Splits each variable that is used only part by part into one for each part that is used.
///
/// `mem2reg` can then turn those into values.
#[derive(Pass, Default)]
#[pass(name = "sroa")]
pub struct Sroa;

impl LocalPass for Sroa {
    fn run_on_unit(&self, ir: &mut Ir<'_>, root: Op) -> PassResult {
        let variables = ir.op(root).walk().skip(1).filter(|op| op.cast::<VariableRef<'_>>().is_some());
        let mut pending: Vec<_> = variables.map(OpRef::id).collect();
        while let Some(variable) = pending.pop() {
            split(ir, variable, &mut pending);
        }
        Ok(())
    }
}

fn part_of(access: Access) -> Option<Part> {
    match access {
        Access::Part(part) | Access::PartPointer(part, _) => Some(part),
        _ => None,
    }
}

/// Whether no use of the pointers that `uses` derive leaves what those point to.
fn stay_in_bounds(ir: &Ir<'_>, uses: &[PointerUse]) -> bool {
    let mut pending = uses.to_vec();
    while let Some(PointerUse { op, access, .. }) = pending.pop() {
        if let (Access::PartPointer(_, pointee), Some(pointer)) = (access, ir.op(op).results().first())
            && collect_uses(ir, pointer, pointee, &mut pending).is_none()
        {
            return false;
        }
    }
    true
}

/// Splits a variable if that is possible, and adds the new ones to `pending`.
fn split(ir: &mut Ir<'_>, op: Op, pending: &mut Vec<Op>) -> Option<()> {
    let variable = ir.op(op).cast::<VariableRef<'_>>().filter(|variable| !variable.is_pinned())?;
    let (handle, content_type, mut uses) = (variable.id(), variable.content_type()?, Vec::new());
    collect_uses(ir, variable.results().first()?, content_type, &mut uses)?;

    let (mut parts, mut users, mut needless) = (BTreeMap::new(), foldhash::HashSet::default(), vec![op]);
    for &PointerUse { op, access, .. } in &uses {
        require(users.insert(op))?;
        if matches!(access, Access::Alias | Access::Marker) {
            needless.push(op);
        } else {
            // A part as large as the whole would be split for ever.
            let part = part_of(access).filter(|part| part.ty != content_type)?;
            require(*parts.entry(part.index).or_insert(part) == part)?;
        }
    }
    require(!parts.is_empty() && stay_in_bounds(ir, &uses))?;

    let mut pointers = BTreeMap::new();
    for (index, part) in parts {
        pointers.insert(index, handle.build_part(&mut Builder::before(ir, op), part)?);
    }
    for PointerUse { op, operand, access } in uses {
        if let Some(part) = part_of(access) {
            let user = ir.op(op).cast::<VariableAccessRef<'_>>()?.id();
            user.use_part(&mut Builder::before(ir, op), operand, pointers[&part.index]);
        }
    }
    ir.erase_ops(&needless);
    pending
        .extend(pointers.into_values().filter_map(|pointer| ir.value(pointer).defining_op()).map(OpRef::id));
    Some(())
}
