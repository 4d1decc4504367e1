//! Slices of constants, of other slices, and of what was just put there.

use opweave::prelude::*;

use super::casts::unchanged;
use super::lanes::are_one_splat;
use super::replace;
use crate::shapes::dims_of;
use crate::*;

canonical_forms!(slice_twice, slice_beside_insert);

/// Whether a slice is the very box that an insert writes.
fn is_same_box(slice: ExtractStridedSliceRef<'_>, insert: InsertStridedSliceRef<'_>) -> bool {
    slice.type_of(slice.result()) == insert.type_of(insert.value())
        && slice.all_offsets().eq(insert.offsets().iter())
}

#[op_interface]
impl<'ir> Fold<'ir> for ExtractStridedSliceRef<'ir> {
    fn fold(self) -> Option<Folded> {
        if let Some(insert) = self.defined_by(self.source()).filter(|&insert| is_same_box(self, insert)) {
            return Some(insert.value().into());
        }
        unchanged(*self)
    }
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

#[op_interface]
impl<'ir> Fold<'ir> for InsertStridedSliceRef<'ir> {
    fn fold(self) -> Option<Folded> {
        let slice = self.defined_by::<ExtractStridedSliceRef<'_>>(self.value());
        let puts_back = slice.is_some_and(|slice| slice.source() == self.dest() && is_same_box(slice, self));
        if puts_back || are_one_splat(self.ir(), self.value(), self.dest()) {
            return Some(self.dest().into());
        }
        unchanged(*self)
    }
}

#[op_interface]
impl<'ir> Fold<'ir> for ScalableExtractRef<'ir> {
    fn fold(self) -> Option<Folded> {
        let insert = self.defined_by::<ScalableInsertRef<'_>>(self.source()).filter(|insert| {
            insert.pos() == self.pos() && self.type_of(insert.value()) == self.type_of(self.result())
        });
        insert.map(|insert| insert.value().into())
    }
}
