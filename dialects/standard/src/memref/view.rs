//! Views whose layout is given outright.

use opweave::prelude::*;
use opweave::types::{Extent, Strides};

use super::rules::{
    Contiguous, Row, Strided, check_sizes, fits, same_element, same_space, source_and_result, unfit,
};
use crate::interfaces::ViewLike;
use crate::shapes::check_lists;

constraint! {
    Bytes: Type = "a memref of `i8` of rank 1 with the default layout", |ctx, ty| {
        Row.accepts(ctx, ty) && ty.element(ctx) == Type::I8
    };
    RankedContiguous: Type = "a ranked memref with the default layout", |ctx, ty| {
        RankedMemRef.accepts(ctx, ty) && Contiguous.accepts(ctx, ty)
    };
}

/// Bytes as elements of any type, in the default layout.
///
/// ```mlir
/// func.func @f(%bytes: memref<2048xi8>, %shift: index, %n: index) {
///   %view = memref.view %bytes[%shift][%n] : memref<2048xi8> to memref<?x4xf32>
///   return
/// }
/// ```
#[derive(Op)]
#[op(
    name = "memref.view",
    traits(pure, speculatable),
    checks(same_space),
    verify,
    format = "$source `[` $byte_shift `]` `` `[` $sizes `]` attr-dict `:` type($source) `to` type($result)"
)]
pub struct View {
    /// The bytes.
    #[operand(Bytes)]
    pub source: Value,
    /// Where among them the view begins.
    #[operand(Index)]
    pub byte_shift: Value,
    /// The size of each dynamic dimension.
    #[operand(Index)]
    pub sizes: Vec<Value>,
    /// The view.
    #[result(RankedContiguous, name = "view")]
    pub result: Type,
}

impl Verify for ViewRef<'_> {
    fn verify(self) -> VerifyResult {
        check_sizes(*self, self.sizes().len())
    }
}

#[op_interface]
impl<'ir> ViewLike<'ir> for ViewRef<'ir> {}

/// The memory of a memref with a new offset, sizes and strides. The old ones play no part.
///
/// ```mlir
/// func.func @f(%m: memref<*xf32>, %n: index) {
///   %reinterpret_cast = memref.reinterpret_cast %m to offset: [0], sizes: [%n, 4], strides: [4, 1]
///       : memref<*xf32> to memref<?x4xf32>
///   return
/// }
/// ```
#[derive(Op)]
#[op(
    name = "memref.reinterpret_cast",
    traits(pure, speculatable),
    checks(same_space, same_element),
    verify,
    format = "$source `to` `offset` `` `:` $offsets `` `,` `sizes` `` `:` $sizes `` `,` `strides` `` `:` $strides
              attr-dict `:` type($source) `to` type($result)"
)]
pub struct ReinterpretCast {
    /// The memref.
    #[operand(AnyMemRef)]
    pub source: Value,
    /// One item: the position of the first element.
    #[operand(Index)]
    pub offsets: Vec<Mixed>,
    /// The size of each dimension.
    #[operand(Index)]
    pub sizes: Vec<Mixed>,
    /// The stride of each dimension.
    #[operand(Index)]
    pub strides: Vec<Mixed>,
    /// Each number that its type states is given as that constant.
    #[result(Strided, name = "reinterpret_cast")]
    pub result: Type,
}

impl Verify for ReinterpretCastRef<'_> {
    fn verify(self) -> VerifyResult {
        let result = self.type_as::<MemRefType>(self.result());
        check_lists(*self, [self.offsets(), self.sizes(), self.strides()], 1, result.shape().len())?;
        let agree = |stated: Extent, &given: &i64| stated.known().is_none_or(|stated| stated == given);
        let mut sizes = result.shape().iter().zip(self.sizes().statics());
        fits(*self, sizes.all(|(&dim, size)| agree(dim.into(), size)), "the type states other sizes")?;
        let Some(Strides { offset, strides }) = result.strides(self.ctx()) else { return Ok(()) };
        fits(*self, agree(offset, &self.offsets().statics()[0]), "the type states another offset")?;
        let mut strides = strides.into_iter().zip(self.strides().statics());
        fits(*self, strides.all(|(stated, stride)| agree(stated, stride)), "the type states other strides")
    }
}

#[op_interface]
impl<'ir> ViewLike<'ir> for ReinterpretCastRef<'ir> {}

/// The same elements, with the dimensions in another order.
///
/// ```mlir
/// %alloc = memref.alloc() : memref<2x3xf32>
/// %transpose = memref.transpose %alloc (i, j) -> (j, i) : memref<2x3xf32> to memref<3x2xf32, strided<[1, 3]>>
/// ```
#[derive(Op)]
#[op(
    name = "memref.transpose",
    traits(pure, speculatable),
    checks(same_space, same_element),
    verify,
    format = "$source custom<BareMap>($permutation) attr-dict `:` type($source) `to` type($result)"
)]
pub struct Transpose {
    /// The memref.
    #[operand(Strided)]
    pub source: Value,
    /// For each dimension of the result, that of the source.
    #[attr]
    pub permutation: AffineMap,
    /// The view.
    #[result(Strided, name = "transpose")]
    pub result: Type,
}

impl Verify for TransposeRef<'_> {
    fn verify(self) -> VerifyResult {
        let (ctx, map, [source, result]) = (self.ctx(), self.permutation(), source_and_result(*self));
        let order = || map.results.iter().filter_map(|dim| Some(dim.as_dim()? as usize));
        let rank = source.shape().len();
        let mut unseen = smallvec::SmallVec::<[bool; 16]>::from_elem(true, rank);
        let is_permutation = [map.dims as usize, map.results.len(), order().count()] == [rank; 3]
            && order().all(|dim| std::mem::take(&mut unseen[dim]));
        ensure!(self, is_permutation, "needs a permutation of the {rank} dimensions of its source");
        fits(
            *self,
            order().map(|dim| &source.shape()[dim]).eq(result.shape()),
            "the sizes are not those of the permutation",
        )?;
        let Some((from, to)) = source.strides(ctx).zip(result.strides(ctx)) else { return Ok(()) };
        let expected =
            Strides { offset: from.offset, strides: order().map(|dim| from.strides[dim]).collect() };
        // A dynamic stride may leave gaps. At rank 1, MLIR takes the identity only as `strided<[1]>`.
        let may_be_default = rank != 1 && !to.strides.contains(&Extent::DYNAMIC);
        match expected == to && (may_be_default || result.layout.is_some()) {
            true => Ok(()),
            false => {
                Err(unfit(*self, format_args!("the layout must be `{}`", self.show(expected.to_attr(ctx)))))
            }
        }
    }
}

#[op_interface]
impl<'ir> ViewLike<'ir> for TransposeRef<'ir> {}

/// An affine map without `affine_map<>` around it.
#[derive(Directive)]
struct BareMap {
    map: AttrField<AffineMap>,
}

impl DirectiveSyntax for BareMap {
    fn parse(&self, p: &mut OpParser<'_, '_>) -> ParseResult {
        AffineMap::parse_contents(p).map(|contents| p.set(self.map, contents))
    }

    fn print(&self, p: &mut Printer<'_>, op: OpRef<'_>) {
        op.get(self.map).print_contents(p);
    }
}
