//! Checks what accessors rely on: counts, segments, and the presence and kind of attributes.

use super::VerifyResult;
use super::checks::Checks;
use crate::attrs::Attr;
use crate::diagnostic::count;
use crate::ensure;
use crate::ir::OpRef;
use crate::schema::{Arity, Field, FieldKind, Groups, Layout, SideArrays};

pub(super) fn check(op: OpRef<'_>, checks: &Checks) -> VerifyResult {
    let layout = checks.layout;
    let counts = [op.operands().len(), op.results().len(), op.regions().len(), op.successors().len()];
    if checks.fixed_counts != Some(counts) {
        check_counts(op, layout)?;
    }
    let mut has_side_arrays = false;
    for (property, &word) in layout.properties.iter().zip(op.property_words()) {
        has_side_arrays |= property.is_side_array;
        let (name, codec) = (&property.name, property.codec);
        match Attr::from_word(word) {
            None => {
                ensure!(op, !property.is_required, "needs the attribute `{name}`: {}", (codec.describe)())
            }
            Some(attr) => ensure!(
                op,
                (codec.accepts)(op.ctx(), attr),
                "attribute `{name}` must be {}, not `{}`",
                (codec.describe)(),
                op.show(attr)
            ),
        }
    }
    if has_side_arrays { check_side_arrays(op, layout) } else { Ok(()) }
}

#[inline(never)]
fn check_counts(op: OpRef<'_>, layout: &Layout) -> VerifyResult {
    check_groups(op, &layout.operands, op.operand_ends(), op.operands().len(), "operand")?;
    check_groups(op, &layout.results, op.result_ends(), op.results().len(), "result")?;
    check_count(op, layout, &layout.regions, op.regions().len(), "region")?;
    check_count(op, layout, &layout.successors, op.successors().len(), "successor")
}

#[inline(always)]
fn check_groups(op: OpRef<'_>, groups: &Groups, ends: &[u32], total: usize, noun: &str) -> VerifyResult {
    if ends.is_empty() {
        ensure!(
            op,
            total == groups.fields.len(),
            "takes {}, but has {total}",
            count(groups.fields.len(), noun)
        );
        return Ok(());
    }
    let (mut start, mut sum, mut common_size) = (0, 0, None);
    for ((&end, &arity), &field) in ends.iter().zip(&groups.arities).zip(&groups.fields) {
        let size = end.wrapping_sub(std::mem::replace(&mut start, end)) as i32;
        let (fits, allowed) = match arity {
            Arity::One => (size == 1, "exactly one"),
            Arity::Optional => (size == 0 || size == 1, "at most one"),
            Arity::Many | Arity::Nested | Arity::Mixed => (size >= 0, "a natural number"),
        };
        let name = || op.schema().layout().field(field).schema.name;
        ensure!(op, fits, "has {size} values for the {noun} `{}`, which takes {allowed}", name());
        if groups.sizes_name.is_none() && arity != Arity::One {
            let common = *common_size.get_or_insert(size);
            ensure!(op, size == common, "needs {noun} lists of one length, but has {common} and {size}");
        }
        sum += size as usize;
    }
    match groups.sizes_name {
        _ if sum == total => Ok(()),
        Some(name) => {
            Err(op.error(format_args!("has {}, but `{name}` adds up to {sum}", count(total, noun))))
        }
        None if total < sum => {
            Err(op.error(format_args!("takes at least {}, but has {total}", count(sum, noun))))
        }
        None => Err(op.error(format_args!("cannot share {} evenly among its lists", count(total, noun)))),
    }
}

#[inline(always)]
fn check_count(op: OpRef<'_>, layout: &Layout, fields: &[Field], total: usize, noun: &str) -> VerifyResult {
    if total == fields.len() {
        return Ok(());
    }
    let last = fields.last().map(|&field| layout.field(field).schema.kind);
    if matches!(last, Some(FieldKind::Region(Arity::Many) | FieldKind::Successor(Arity::Many))) {
        ensure!(
            op,
            total >= fields.len() - 1,
            "takes at least {}, but has {total}",
            count(fields.len() - 1, noun)
        );
        return Ok(());
    }
    Err(op.error(format_args!("takes {}, but has {total}", count(fields.len(), noun))))
}

fn check_side_arrays(op: OpRef<'_>, layout: &Layout) -> VerifyResult {
    for info in &layout.fields {
        let verdict = match info.schema.kind {
            FieldKind::Operand(Arity::Nested) => op.segments(info.at).check(0),
            FieldKind::Operand(Arity::Mixed) => op.mixed(info.at).check(),
            FieldKind::Keyed(shape) if !SideArrays::is_absent(op, info.at, shape) => {
                SideArrays::of(op, info.at, shape).check_shape()
            }
            FieldKind::Successor(Arity::Many) => info.source.map_or(Ok(()), |source| {
                let (lists, blocks) =
                    (op.segments(layout.field(source).at).len(), op.field_successors(info.at).len());
                let mismatch =
                    || format!("has {} but {} of operands", count(blocks, "block"), count(lists, "list"));
                if lists == blocks { Ok(()) } else { Err(mismatch()) }
            }),
            _ => Ok(()),
        };
        verdict.map_err(|why| op.error(format_args!("field `{}` {why}", info.schema.name)))?;
    }
    Ok(())
}
