//! Views of a part of a memref.

use opweave::prelude::*;
use opweave::types::{Extent, Strides};

use super::rules::{Strided, fits, same_element, same_space, source_and_result, unfit};
use crate::interfaces::ViewLike;
use crate::shapes::{DimFlags, check_lists, first_out_of_bounds, kept, skip_units};

/// Some elements of each dimension, evenly spaced. The result may leave out dimensions of size one.
///
/// ```mlir
/// func.func @f(%m: memref<8x8xf32>, %i: index) {
///   %subview = memref.subview %m[%i, 0] [1, 4] [1, 2] : memref<8x8xf32> to memref<4xf32, strided<[2], offset: ?>>
///   return
/// }
/// ```
#[derive(Op)]
#[op(
    name = "memref.subview",
    traits(pure, speculatable),
    checks(same_space, same_element),
    verify,
    format = "$source `` $offsets $sizes $strides attr-dict `:` type($source) `to` type($result)"
)]
pub struct SubView {
    /// The memref.
    #[operand(Strided)]
    pub source: Value,
    /// The first index in each dimension.
    #[operand(Index)]
    pub offsets: Vec<Mixed>,
    /// How many indices of it are taken.
    #[operand(Index)]
    pub sizes: Vec<Mixed>,
    /// The distance between those.
    #[operand(Index)]
    pub strides: Vec<Mixed>,
    /// The view.
    #[result(Strided, name = "subview")]
    pub result: Type,
}

impl SubView {
    /// The view that leaves out the flagged dimensions, which have size one. `None` unless `source` is a memref
    /// with strides.
    pub fn dropping(ir: &Ir<'_>, source: Value, lists: [Vec<Mixed>; 3], dropped: &[bool]) -> Option<Self> {
        let (ctx, [offsets, sizes, strides]) = (ir.ctx(), lists);
        let memref = ir.type_of(source).get::<MemRefType>(ctx)?;
        let statics = |list: &[Mixed]| list.iter().map(|item| item.dim().size()).collect::<Vec<_>>();
        let mut layout = layout_of_part(memref.strides(ctx)?, &statics(&offsets), &statics(&strides));
        layout.strides = kept(layout.strides, dropped).collect();
        let dims = Some(kept(&sizes, dropped).map(|size| size.dim()).collect());
        let result = ctx.ty(MemRefType { dims, layout: Some(layout.to_attr(ctx)), ..*memref });
        Some(Self { source, offsets, sizes, strides, result })
    }
}

fn layout_of_part(mut layout: Strides, offsets: &[i64], steps: &[i64]) -> Strides {
    for ((stride, &offset), &step) in layout.strides.iter_mut().zip(offsets).zip(steps) {
        layout.offset = layout.offset + *stride * Extent(offset);
        *stride = *stride * Extent(step);
    }
    layout
}

impl SubViewRef<'_> {
    /// The layout that the view would have with all dimensions.
    fn full_layout(self) -> Option<Strides> {
        let source = self.type_as::<MemRefType>(self.source()).strides(self.ctx())?;
        Some(layout_of_part(source, self.offsets().statics(), self.strides().statics()))
    }

    /// Which dimensions of the source the result leaves out. Its sizes and strides are those of the others.
    /// `None` if there is no such choice.
    pub fn dropped_dims(self) -> Option<DimFlags> {
        let (result, full) = (self.type_as::<MemRefType>(self.result()), self.full_layout()?);
        let wanted = result.strides(self.ctx())?.strides;
        let wanted = result.shape().iter().map(|dim| dim.size()).zip(wanted);
        skip_units(self.sizes().statics().iter().copied().zip(full.strides), wanted, |&(size, _)| size == 1)
    }
}

impl Verify for SubViewRef<'_> {
    fn verify(self) -> VerifyResult {
        let (ctx, [source, result]) = (self.ctx(), source_and_result(*self));
        let (rank, sizes) = (source.shape().len(), self.sizes().statics());
        check_lists(*self, [self.offsets(), self.sizes(), self.strides()], rank, rank)?;
        let by_size =
            skip_units(sizes.iter().copied(), result.shape().iter().map(|dim| dim.size()), |&size| size == 1);
        fits(*self, by_size.is_some(), "its dimensions must be the given sizes, less some that are one")?;
        if let Some((full, stated)) = self.full_layout().zip(result.strides(ctx)) {
            // The stride of a dimension of size one is never used, so it may be that of any such dimension.
            let by_stride = || {
                let mut wanted = stated.strides.iter().peekable();
                let mut spare = rank - stated.strides.len();
                let mut all = sizes.iter().zip(&full.strides);
                all.all(|(&size, stride)| {
                    wanted.next_if_eq(&stride).is_some()
                        || size == 1 && spare.checked_sub(1).inspect(|&left| spare = left).is_some()
                })
            };
            if full.offset != stated.offset || self.dropped_dims().is_none() && !by_stride() {
                let full = self.show(full.to_attr(ctx));
                return Err(unfit(*self, format_args!("with all dimensions, its layout is `{full}`")));
            }
        }
        let lists = [self.offsets(), self.sizes(), self.strides()].map(MixedList::statics);
        match first_out_of_bounds(source.shape(), lists) {
            Some(dim) => Err(self.error(format_args!(
                "reaches beyond dimension {dim} of `{}`",
                self.show(self.type_of(self.source()))
            ))),
            None => Ok(()),
        }
    }
}

#[op_interface]
impl<'ir> ViewLike<'ir> for SubViewRef<'ir> {}
