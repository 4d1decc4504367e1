//! Checks what an op's traits promise, and the rules on its regions and successors.

use std::ops::{Range, RangeInclusive};

use super::VerifyResult;
use super::checks::Checks;
use super::hooks::Check;
use crate::diagnostic::count;
use crate::ensure;
use crate::ir::{BlockRef, OpRef, RegionRef};
use crate::schema::{FieldInfo, FieldKind, FieldSchema, Layout, OpSchema, Traits};
use crate::types::{TensorType, Type, VectorType};

/// The checks that an op with this schema needs before its regions are entered.
pub(super) fn checks_of(schema: &OpSchema, layout: &Layout) -> impl Iterator<Item = Check> {
    let has = |traits| schema.traits().contains(traits);
    let checks: [(bool, Check); 4] = [
        (has(Traits::TERMINATOR) || !layout.successors.is_empty(), check_terminator),
        (!schema.declaration.parents.is_empty(), check_parent),
        (!layout.regions.is_empty(), check_regions),
        (has(Traits::SYMBOL), check_symbol),
    ];
    checks.into_iter().filter_map(|(is_needed, check)| is_needed.then_some(check))
}

fn check_parent(op: OpRef<'_>) -> VerifyResult {
    let parents = op.schema().declaration.parents;
    if op.parent().is_some_and(|parent| parents.iter().any(|schema| std::ptr::eq(schema(), parent.schema())))
    {
        return Ok(());
    }
    let names: Vec<_> = parents.iter().map(|schema| format!("`{}`", schema().name())).collect();
    Err(op.error(format_args!("must be directly inside {}", names.join(" or "))))
}

fn check_terminator(op: OpRef<'_>) -> VerifyResult {
    let may_go_on = !op.has(Traits::TERMINATOR) && op.successors().is_empty();
    ensure!(op, may_go_on || op.next().is_none(), "must be the last operation of its block");
    let region = op.block().and_then(BlockRef::region);
    for (index, block) in op.successors().iter().enumerate() {
        ensure!(op, block.region() == region, "branches to a block of another region");
        if let Some(values) = op.successor_operands(index) {
            let other = format_args!("the arguments of successor {index}");
            op.expect_types("the branch operands", values, other, block.arguments().types())?;
        }
    }
    Ok(())
}

/// What a region field and its op's traits ask of each of its regions.
pub(super) struct RegionRule {
    name: &'static str,
    /// Among the op's regions.
    positions: Range<usize>,
    blocks: RangeInclusive<usize>,
    needs_ops: bool,
    terminator: Option<fn() -> &'static OpSchema>,
}

impl RegionRule {
    pub(super) fn of(op: &OpSchema, info: &FieldInfo) -> Option<Self> {
        let &FieldSchema { kind: FieldKind::Region(arity), name, min, max, terminator, .. } = info.schema
        else {
            return None;
        };
        let is_single =
            op.traits().intersects(Traits::SINGLE_BLOCK | Traits::GRAPH_REGION) || terminator.is_some();
        Some(Self {
            name,
            positions: arity.range_from(info.at.region),
            blocks: min as usize..=if is_single { 1 } else { max as usize },
            needs_ops: is_single && !op.traits().contains(Traits::NO_TERMINATOR),
            terminator,
        })
    }

    pub(super) fn names_terminator(&self) -> bool {
        self.terminator.is_some()
    }

    #[inline]
    fn check(&self, op: OpRef<'_>, region: RegionRef<'_>) -> VerifyResult {
        let (name, min, max) = (self.name, *self.blocks.start(), *self.blocks.end());
        let blocks =
            region.blocks().take(if max == u32::MAX as usize { min } else { min.max(max + 1) }).count();
        ensure!(op, blocks >= min, "needs at least {} in its region `{name}`", count(min, "block"));
        ensure!(op, blocks <= max, "takes at most {} in its region `{name}`", count(max, "block"));
        let Some(entry) = region.entry() else { return Ok(()) };
        ensure!(op, entry.branches().next().is_none(), "has a branch to the first block of a region");
        let takes_arguments = !op.has(Traits::NO_REGION_ARGUMENTS);
        ensure!(
            op,
            takes_arguments || entry.arguments().is_empty(),
            "takes no arguments in its region `{name}`"
        );
        ensure!(
            op,
            !self.needs_ops || entry.last_op().is_some(),
            "needs a terminator in its region `{name}`"
        );
        Ok(())
    }
}

fn check_regions(op: OpRef<'_>) -> VerifyResult {
    Checks::of(op).regions.iter().try_for_each(|rule| {
        op.regions().slice(rule.positions.clone()).iter().try_for_each(|region| rule.check(op, region))
    })
}

/// Checks that each region ends in the op that its field names.
pub(super) fn check_region_terminators(op: OpRef<'_>) -> VerifyResult {
    for rule in &Checks::of(op).regions {
        let Some(expected) = rule.terminator.map(|terminator| terminator()) else { continue };
        let regions = op.regions().slice(rule.positions.clone());
        let mut last_ops = regions.iter().filter_map(|region| region.entry()?.last_op());
        if let Some(last) = last_ops.find(|last| !std::ptr::eq(last.schema(), expected)) {
            let error =
                op.error(format_args!("needs its region `{}` to end in `{}`", rule.name, expected.name()));
            return Err(error.note_at(
                op.ctx(),
                last.location(),
                format_args!("it ends in `{}`", last.name()),
            ));
        }
    }
    Ok(())
}

#[inline]
pub(super) fn check_block_end(block: BlockRef<'_>) -> VerifyResult {
    let Some(parent) = block.parent().filter(|_| block.terminator().is_none()) else { return Ok(()) };
    if parent.may_have(Traits::NO_TERMINATOR) && block.region().and_then(RegionRef::only_block).is_some() {
        return Ok(());
    }
    match block.last_op() {
        Some(last) => ensure!(last, last.may_have(Traits::TERMINATOR), "ends a block, but is no terminator"),
        None => return Err(parent.error("has a block without a terminator")),
    }
    Ok(())
}

fn check_symbol(op: OpRef<'_>) -> VerifyResult {
    if op.symbol_name().is_none() {
        return Ok(());
    }
    ensure!(op, op.visibility().is_some(), "needs the visibility `public`, `private` or `nested`");
    let is_in_table = op.parent().is_none_or(|parent| parent.may_have(Traits::SYMBOL_TABLE));
    ensure!(
        op,
        is_in_table,
        "defines a symbol, so it must be directly inside a symbol table such as a module"
    );
    Ok(())
}

pub(super) fn check_elementwise(op: OpRef<'_>) -> VerifyResult {
    let ctx = op.ctx();
    let types = || op.operands().types().chain(op.results().types());
    let first = types().next();
    if types().all(|ty| Some(ty) == first) {
        return Ok(());
    }
    let is_container = |ty: &Type| ty.is::<VectorType>(ctx) || ty.is::<TensorType>(ctx);
    if !op.operands().types().any(|ty| is_container(&ty)) {
        ensure!(
            op,
            !op.results().types().any(|ty| is_container(&ty)),
            "cannot make a vector or tensor from scalars"
        );
        return Ok(());
    }
    ensure!(
        op,
        op.results().types().all(|ty| is_container(&ty)),
        "cannot make a scalar from a vector or tensor"
    );
    for (index, a) in types().filter(is_container).enumerate() {
        for b in types().filter(is_container).take(index) {
            let agree = a.is::<VectorType>(ctx) == b.is::<VectorType>(ctx) && a.has_compatible_shape(ctx, b);
            ensure!(
                op,
                agree,
                "works element by element, but `{}` and `{}` differ in shape",
                op.show(b),
                op.show(a)
            );
        }
    }
    Ok(())
}
