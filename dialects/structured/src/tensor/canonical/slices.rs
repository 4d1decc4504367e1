//! Slices that are the whole or nothing, slices that cancel, and constants in slices.

use opweave::prelude::*;
use opweave_standard::shapes::{first_out_of_bounds, kept, with_constants};

use super::{cast_to, moved_splat, retype};
use crate::folders;
use crate::shapes::{dims_of, with_dims};
use crate::tensor::*;

impl SliceRef<'_> {
    fn is_same(self, ir: &Ir<'_>, other: Self) -> bool {
        let items =
            |slice: Self| slice.lists().into_iter().flat_map(MixedList::iter).map(|item| item.folded(ir));
        items(self).eq(items(other))
    }

    /// Whether `part`, which is this slice of `whole`, is all of that, in the same type.
    fn is_whole(self, ir: &Ir<'_>, whole: Value, part: Value) -> bool {
        let is_size = |(dim, size): (usize, Mixed)| {
            let asked = size.as_value().and_then(|size| ir.defined_by::<DimOpRef<'_>>(size));
            size_of(ir, whole, dim) == Some(size)
                || asked.is_some_and(|asked| {
                    asked.source() == whole && ir.int_of(asked.index()) == Some(dim as i64)
                })
        };
        ir.type_of(whole) == ir.type_of(part)
            && self.offsets().is_all(ir, 0)
            && self.strides().is_all(ir, 1)
            && self.sizes().iter().enumerate().all(is_size)
    }

    /// The slice with its constants stated, of `whole` without a cast, and the type of the part then. `None` if nothing
    /// changes, or if the slice would be seen to reach too far.
    fn stated(
        self,
        ir: &Ir<'_>,
        whole: Value,
        part: Value,
        looks_through: bool,
    ) -> Option<(Slice, Value, Type)> {
        let precise = uncast(ir, whole).filter(|_| looks_through).unwrap_or(whole);
        let has_constant =
            self.lists().iter().any(|list| list.values().iter().any(|value| ir.int_of(value) >= Some(0)));
        require(precise != whole || has_constant)?;
        let lists = self.lists().map(|list| with_constants(ir, list, 0));
        let statics =
            lists.each_ref().map(|list| list.iter().map(|item| item.dim().size()).collect::<Vec<_>>());
        require(first_out_of_bounds(dims_of(ir, precise), statics.each_ref().map(Vec::as_slice)).is_none())?;
        let [offsets, sizes, strides] = lists;
        let dims =
            kept(&sizes, &self.dropped_dims(dims_of(ir, part))?).map(|size| size.dim()).collect::<Vec<_>>();
        Some((Slice { offsets, sizes, strides }, precise, with_dims(ir.ctx(), ir.type_of(part), dims)))
    }
}

folders! {
    ExtractSliceRef => |op| {
        let inserted = || {
            let insert = op.defined_by::<InsertSliceRef<'_>>(op.source())?;
            let is_same = op.type_of(insert.source()) == op.type_of(op.result()) && insert.slice().is_same(op.ir(), op.slice());
            is_same.then(|| insert.source())
        };
        let whole = op.slice().is_whole(op.ir(), op.source(), op.result()).then(|| op.source());
        whole.or_else(inserted).map(Folded::from).or_else(|| moved_splat(*op))
    };
    InsertSliceRef => |op| {
        let puts_back = op.defined_by::<ExtractSliceRef<'_>>(op.source()).is_some_and(|extract| {
            extract.source() == op.destination() && extract.slice().is_same(op.ir(), op.slice())
        });
        let unchanged = (puts_back || op.slice().sizes().statics().contains(&0)).then(|| op.destination());
        unchanged.or_else(|| op.slice().is_whole(op.ir(), op.destination(), op.source()).then(|| op.source())).map(Folded::from)
    };
}

rules! {
    op @ Pad(x: t, low = low, high = high): t if !op.nofold() && low.is_all(ir, 0) && high.is_all(ir, 0) => x;
}

canonical_forms!(
    state_extracted,
    state_inserted,
    state_inserted_in_parallel,
    overwrite_slice,
    slice_of_empty
);

fn state_extracted(op: Id<ExtractSlice>, b: &mut Builder<'_, '_>) -> Rewrite {
    let (view, result) = (b.get(op), b.get(op).result());
    let (slice, source, ty) = view.slice().stated(b, view.source(), result, true)?;
    b.set(op, ExtractSlice::SOURCE, source);
    b.set(op, ExtractSlice::SLICE, slice);
    retype(b, result, ty)
}

fn state_inserted(op: Id<InsertSlice>, b: &mut Builder<'_, '_>) -> Rewrite {
    let (view, source, result) = (b.get(op), b.get(op).source(), b.get(op).result());
    let (slice, destination, ty) = view.slice().stated(b, view.destination(), source, true)?;
    let (source, whole) = (cast_to(b, source, ty), b.type_of(destination));
    b.set(op, InsertSlice::SOURCE, source);
    b.set(op, InsertSlice::DESTINATION, destination);
    b.set(op, InsertSlice::SLICE, slice);
    retype(b, result, whole)
}

fn state_inserted_in_parallel(op: Id<ParallelInsertSlice>, b: &mut Builder<'_, '_>) -> Rewrite {
    let (view, source) = (b.get(op), b.get(op).source());
    let (slice, _, ty) = view.slice().stated(b, view.destination(), source, false)?;
    // The op around it can hold no cast.
    b.go_before(view.parent().filter(|parent| parent.is_registered())?.id());
    let source = cast_to(b, source, ty);
    b.set(op, ParallelInsertSlice::SOURCE, source);
    b.set(op, ParallelInsertSlice::SLICE, slice);
    Some(Changed)
}

fn overwrite_slice(op: Id<InsertSlice>, b: &mut Builder<'_, '_>) -> Rewrite {
    let earlier = b.defined_by::<InsertSliceRef<'_>>(b.get(op).destination())?;
    let destination = earlier.slice().is_same(b, b.get(op).slice()).then(|| earlier.destination())?;
    b.set(op, InsertSlice::DESTINATION, destination);
    Some(Changed)
}

fn slice_of_empty(op: Id<ExtractSlice>, b: &mut Builder<'_, '_>) -> Rewrite {
    let view = b.get(op);
    require(b.defined_by::<EmptyRef<'_>>(view.source()).is_some() && b.value(view.source()).has_one_use())?;
    let empty = Empty { sizes: view.slice().sizes().values().to_vec(), result: b.type_of(view.result()) };
    b.replace_with(op, empty);
    Some(Changed)
}
