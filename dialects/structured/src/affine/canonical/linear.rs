//! Digits that are known, and the conversions between digits and numbers that cancel.

use opweave::prelude::*;
use opweave_standard::shapes::with_constants;

use crate::affine::linear::inner_sizes;
use crate::affine::*;
use crate::folders;
use crate::shapes::folded_index;

fn same_sizes(ir: &Ir<'_>, a: &[Mixed], b: &[Mixed]) -> bool {
    a.iter().map(|size| size.folded(ir)).eq(b.iter().map(|size| size.folded(ir)))
}

folders! {
    DelinearizeIndexRef => |op| digits(op);
    LinearizeIndexRef => |op| number(op);
}

fn digits(op: DelinearizeIndexRef<'_>) -> Option<Folded> {
    let (ir, count) = (op.ir(), op.indices().len());
    let sizes = inner_sizes(op.basis(), count);
    if count == 1 {
        return Some(op.linear().into());
    }
    if let Some(inner) = op.defined_by::<LinearizeIndexRef<'_>>(op.linear()) {
        let cancels =
            inner.disjoint() && same_sizes(ir, &sizes, &inner_sizes(inner.basis(), inner.indices().len()));
        return cancels.then(|| inner.indices().iter().collect());
    }
    let (mut rest, mut digits) = (op.int_of(op.linear())?, Vec::new());
    for size in sizes.iter().rev() {
        let size = size.constant(ir).filter(|&size| size > 0)?;
        digits.push(rest.rem_euclid(size));
        rest = rest.div_euclid(size);
    }
    (count > 0).then(|| {
        [rest]
            .into_iter()
            .chain(digits.into_iter().rev())
            .map(|digit| folded_index(op.ctx(), digit.into()))
            .collect()
    })
}

fn number(op: LinearizeIndexRef<'_>) -> Option<Folded> {
    let (ir, first) = (op.ir(), op.indices().at(0));
    let sizes = inner_sizes(op.basis(), op.indices().len());
    if sizes.is_empty() {
        return Some(first.into());
    }
    if let Some(inner) =
        op.defined_by::<DelinearizeIndexRef<'_>>(first).filter(|inner| inner.indices() == op.indices())
    {
        return same_sizes(ir, &sizes, &inner_sizes(inner.basis(), inner.indices().len()))
            .then(|| inner.linear().into());
    }
    let step = |outer: i64, (size, index): (&Mixed, Value)| {
        outer.checked_mul(size.constant(ir)?)?.checked_add(op.int_of(index)?)
    };
    let number = sizes.iter().zip(op.indices().slice(1..)).try_fold(op.int_of(first)?, step)?;
    Some(Attr::int(op.ctx(), Type::INDEX, number).into())
}

canonical_forms!(state_sizes_of_digits, state_sizes_of_number, drop_leading_zero);

fn constant_sizes(ir: &Ir<'_>, basis: MixedList<'_>) -> Option<Vec<Mixed>> {
    basis.values().iter().any(|size| ir.int_of(size) > Some(0)).then(|| with_constants(ir, basis, 1))
}

fn state_sizes_of_digits(op: Id<DelinearizeIndex>, b: &mut Builder<'_, '_>) -> Rewrite {
    let basis = constant_sizes(b, b.get(op).basis())?;
    b.set(op, DelinearizeIndex::BASIS, basis);
    Some(Changed)
}

fn state_sizes_of_number(op: Id<LinearizeIndex>, b: &mut Builder<'_, '_>) -> Rewrite {
    let basis = constant_sizes(b, b.get(op).basis())?;
    b.set(op, LinearizeIndex::BASIS, basis);
    Some(Changed)
}

fn drop_leading_zero(op: Id<LinearizeIndex>, b: &mut Builder<'_, '_>) -> Rewrite {
    let indices = b.get(op).indices();
    require(indices.len() > 1 && b.int_of(indices.at(0))? == 0)?;
    let (basis, indices) = (inner_sizes(b.get(op).basis(), indices.len()), indices.slice(1..).to_vec());
    b.set(op, LinearizeIndex::INDICES, indices);
    b.set(op, LinearizeIndex::BASIS, basis);
    Some(Changed)
}
