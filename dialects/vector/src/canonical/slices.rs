//! Slices of constants, of other slices, and of what was just put there.

use opweave::prelude::*;

use super::replace;
use crate::shapes::dims_of;
use crate::*;

rules! {
    slice @ ExtractStridedSlice(insert @ InsertStridedSlice(part, _)) if is_same_box(slice, insert) => part;
    insert @ InsertStridedSlice(slice @ ExtractStridedSlice(whole), whole) if is_same_box(slice, insert) => whole;
    InsertStridedSlice(x: t, _): t => x;
    ScalableExtract(ScalableInsert(part: t, _, pos = at), pos = at): t => part;
}

canonical_forms!(slice_twice, slice_beside_insert);

/// Whether a slice is the very box that an insert writes.
fn is_same_box(slice: ExtractStridedSliceRef<'_>, insert: InsertStridedSliceRef<'_>) -> bool {
    slice.type_of(slice.result()) == insert.type_of(insert.value())
        && slice.all_offsets().eq(insert.offsets().iter())
}

fn slice_twice(id: Id<ExtractStridedSlice>, b: &mut Builder<'_, '_>) -> Rewrite {
    let outer = b.get(id);
    let inner = b.defined_by::<ExtractStridedSliceRef<'_>>(outer.source())?;
    let offsets = outer.all_offsets().zip(inner.all_offsets()).map(|(a, b)| a + b);
    let sides = offsets.zip(dims_of(b, outer.result()).iter().map(|dim| dim.size()));
    let slice =
        ExtractStridedSlice::of(inner.source(), sides.take(outer.offsets().len().max(inner.offsets().len())));
    replace(b, id, slice)
}

/// Looks through the inserts that write none of the slice's lanes.
fn slice_beside_insert(id: Id<ExtractStridedSlice>, b: &mut Builder<'_, '_>) -> Rewrite {
    let slice = b.get(id);
    let before = |&vector: &Value| {
        let insert = b.defined_by::<InsertStridedSliceRef<'_>>(vector)?;
        let written = insert.offsets().iter().zip(insert.sizes());
        let read = slice.all_offsets().zip(dims_of(b, slice.result()));
        let is_apart = |((start, size), (offset, dim)): ((i64, i64), (i64, &Dim))| {
            !dim.is_scalable() && (start + size <= offset || offset + dim.size() <= start)
        };
        written.zip(read).any(is_apart).then(|| insert.dest())
    };
    let source = super::end_of_chain(slice.source(), before)?;
    b.set(id, ExtractStridedSlice::SOURCE, source);
    Some(Changed)
}
