//! The arithmetic and the rules of shapes that ops on memrefs and on tensors share.

use std::ops::Range;

use opweave::diagnostic::count;
use opweave::prelude::*;
use opweave::schema::ArrayView;
use opweave::types::DYNAMIC;
use smallvec::SmallVec;

/// An error that says why the result cannot come from the first operand.
#[cold]
pub fn unfit(op: OpRef<'_>, why: impl std::fmt::Display) -> Diagnostic {
    let [source, result] = [op.operands().at(0), op.results().at(0)].map(|value| op.show(op.type_of(value)));
    op.error(format_args!("cannot make `{result}` from `{source}`: {why}"))
}

/// Fails with [`unfit`] unless a condition holds.
#[inline]
pub fn fits(op: OpRef<'_>, condition: bool, why: &str) -> VerifyResult {
    if condition { Ok(()) } else { Err(unfit(op, why)) }
}

/// There is an index for each dimension of `shaped`.
#[inline]
pub fn check_indices(op: OpRef<'_>, shaped: Value, indices: Values<'_>) -> VerifyResult {
    let ty = op.type_of(shaped);
    let rank = ty.dims(op.ctx()).unwrap_or_default().len();
    ensure!(
        op,
        indices.len() == rank,
        "needs an index for each dimension of `{}`, but has {}",
        op.show(ty),
        indices.len()
    );
    Ok(())
}

/// There is a size for each dynamic dimension of the result.
pub fn check_sizes(op: OpRef<'_>, sizes: usize) -> VerifyResult {
    let ty = op.type_of(op.results().at(0));
    let dynamic = ty.dims(op.ctx()).unwrap_or_default().iter().filter(|&&dim| dim == Dim::Dynamic).count();
    ensure!(op, sizes == dynamic, "needs {} for `{}`, but has {sizes}", count(dynamic, "size"), op.show(ty));
    Ok(())
}

/// A flag for each dimension.
pub type DimFlags = SmallVec<[bool; 16]>;

/// The items whose flag is not set.
pub fn kept<T>(items: impl IntoIterator<Item = T>, dropped: &[bool]) -> impl Iterator<Item = T> {
    items.into_iter().enumerate().filter(|&(dim, _)| dropped.get(dim) != Some(&true)).map(|(_, item)| item)
}

/// Flags the items of `all` that must go to leave `wanted`, if each of those `is_unit`.
pub fn skip_units<T: PartialEq>(
    all: impl Iterator<Item = T>,
    wanted: impl Iterator<Item = T>,
    is_unit: impl Fn(&T) -> bool,
) -> Option<DimFlags> {
    let mut wanted = wanted.peekable();
    let flags = all.map(|item| {
        if wanted.next_if_eq(&item).is_some() { Some(false) } else { is_unit(&item).then_some(true) }
    });
    flags.collect::<Option<_>>().filter(|_| wanted.next().is_none())
}

/// The first dimension in which constant offsets, sizes and strides reach too far.
pub fn first_out_of_bounds(shape: &[Dim], [offsets, sizes, strides]: [&[i64]; 3]) -> Option<usize> {
    (0..shape.len()).find(|&dim| {
        let Some(end) = shape[dim].fixed().filter(|_| offsets[dim] != DYNAMIC) else { return false };
        let [offset, size, stride] = [offsets[dim], sizes[dim], strides[dim]].map(i128::from);
        let has_last = sizes[dim] != DYNAMIC && strides[dim] != DYNAMIC;
        offset >= end.into() || has_last && offset + (size - 1) * stride >= end.into()
    })
}

/// Checks the lengths of offsets, sizes and strides, and that no offset or size is negative.
pub fn check_lists(op: OpRef<'_>, lists: [MixedList<'_>; 3], offsets: usize, rank: usize) -> VerifyResult {
    for ((list, noun), length) in lists.iter().zip(["offset", "size", "stride"]).zip([offsets, rank, rank]) {
        ensure!(op, list.len() == length, "needs {}, but has {}", count(length, noun), list.len());
    }
    let mut numbers = lists[..2].iter().flat_map(|list| list.statics());
    ensure!(op, numbers.all(|&number| number >= 0 || number == DYNAMIC), "takes no negative offset or size");
    Ok(())
}

/// For each dimension of the lower rank, those of the higher rank that it stands for: `[[0, 1], [2]]`.
pub type Reassociation = ArrayOf<ArrayOf<i64>>;

/// The view of a [`Reassociation`].
pub type ReassociationView<'ir> = ArrayView<'ir, ArrayOf<i64>>;

/// The dimensions of each group of a valid reassociation.
pub fn groups(reassociation: ReassociationView<'_>) -> impl Iterator<Item = Range<usize>> + Clone {
    reassociation.iter().scan(0, |start, group| {
        *start += group.len();
        Some(*start - group.len()..*start)
    })
}

/// The size of the dimension that `dims` are merged into. `None` if it overflows.
pub fn merged(dims: &[Dim]) -> Option<Dim> {
    if dims.contains(&Dim::Dynamic) { Some(Dim::Dynamic) } else { Dim::product(dims).map(Dim::Fixed) }
}

/// Checks that the groups of the dimensions `many` make the dimensions `few`.
pub fn check_groups(op: OpRef<'_>, lists: ReassociationView<'_>, few: &[Dim], many: &[Dim]) -> VerifyResult {
    fits(op, few.len() <= many.len(), "the rank changes in the wrong direction")?;
    fits(op, lists.len() == few.len(), "it needs a group for each dimension of the lower rank")?;
    if few.is_empty() {
        return fits(
            op,
            many.iter().all(|&dim| dim == Dim::Fixed(1)),
            "rank zero goes only with sizes of one",
        );
    }
    let is_in_order = lists.iter().flat_map(|group| group.iter()).eq(0..many.len() as i64);
    fits(op, is_in_order, "the groups must list each dimension of the higher rank, in order")?;
    match groups(lists).zip(few).position(|(group, &dim)| merged(&many[group]) != Some(dim)) {
        Some(group) => {
            Err(unfit(op, format_args!("the sizes of group {group} do not multiply to the size beside it")))
        }
        None => Ok(()),
    }
}

/// The items, with constants in the place of the values that have one of at least `least`.
pub fn with_constants(ir: &Ir<'_>, list: MixedList<'_>, least: i64) -> Vec<Mixed> {
    list.iter()
        .map(|item| item.constant(ir).filter(|&number| number >= least).map_or(item, Mixed::Static))
        .collect()
}

/// Whether the number of elements gives all of these sizes.
pub fn has_one_solution(dims: &[Dim]) -> bool {
    let unknown = dims.iter().filter(|&&dim| dim == Dim::Dynamic).count();
    unknown == 0 || unknown == 1 && !dims.contains(&Dim::Fixed(0))
}

fn reassociation(groups: impl IntoIterator<Item = Range<usize>>) -> Reassociation {
    groups.into_iter().map(|group| group.map(|dim| dim as i64).collect()).collect()
}

/// Groups of groups, as groups of what those hold.
pub fn compose(coarse: ReassociationView<'_>, fine: ReassociationView<'_>) -> Reassociation {
    let starts: Vec<_> = [0].into_iter().chain(groups(fine).map(|group| group.end)).collect();
    reassociation(groups(coarse).map(|group| starts[group.start]..starts[group.end]))
}

/// The groups that merge static sizes into fewer, if there are any.
pub fn groups_between(many: &[Dim], few: &[Dim]) -> Option<Reassociation> {
    let (mut found, mut start) = (Vec::new(), 0);
    for (left, &size) in (0..few.len()).rev().zip(few) {
        let mut ends = if left == 0 { many.len().max(start + 1) } else { start + 1 }..=many.len();
        let end = ends.find(|&end| merged(&many[start..end]) == Some(size))?;
        found.push(std::mem::replace(&mut start, end)..end);
    }
    (!few.is_empty() || merged(many) == Some(Dim::Fixed(1))).then(|| reassociation(found))
}
