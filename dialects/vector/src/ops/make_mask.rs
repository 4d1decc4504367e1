//! Masks whose lanes are on in a box that begins at the origin.

use opweave::diagnostic::count;
use opweave::prelude::*;
use opweave_standard::arith::MulIRef;

use crate::VScaleRef;
use crate::shapes::dims_of;

/// A mask that is on below a bound in each dimension.
///
/// ```mlir
/// %n = arith.constant 3 : index
/// %0 = vector.create_mask %n, %n : vector<4x[8]xi1>
/// ```
#[derive(Op)]
#[op(
    name = "vector.create_mask",
    traits(pure, speculatable),
    verify,
    format = "$bounds attr-dict `:` type($result)"
)]
pub struct CreateMask {
    /// One for each dimension, and one for a mask of rank 0. A bound may lie outside its dimension.
    #[operand(Index)]
    pub bounds: Vec<Value>,
    /// The mask.
    #[result(VectorOf(I1))]
    pub result: Type,
}

impl<'ir> CreateMaskRef<'ir> {
    /// Each bound as a [`ConstantMask`] would give it, if one could.
    pub fn constant_sizes(self) -> impl Iterator<Item = Option<i64>> + 'ir {
        self.bounds().iter().zip(bounded_dims(self.ir(), self.result())).map(move |(bound, &dim)| match dim {
            Dim::Scalable(size) if multiple_of_vscale(self.ir(), bound) >= Some(size) => Some(size),
            Dim::Scalable(_) => self.int_of(bound).filter(|&bound| bound <= 0).map(|_| 0),
            _ => Some(self.int_of(bound)?.clamp(0, dim.size())),
        })
    }
}

/// The factor, if a value is `vector.vscale` times one that is too small to overflow.
fn multiple_of_vscale(ir: &Ir<'_>, value: Value) -> Option<i64> {
    let is_vscale = |value| ir.defined_by::<VScaleRef<'_>>(value).is_some();
    let factor = match ir.defined_by::<MulIRef<'_>>(value) {
        Some(product) if is_vscale(product.lhs()) => ir.int_of(product.rhs()),
        Some(product) if is_vscale(product.rhs()) => ir.int_of(product.lhs()),
        _ => is_vscale(value).then_some(1),
    };
    factor.filter(|&factor| factor <= i64::from(u16::MAX))
}

impl Verify for CreateMaskRef<'_> {
    fn verify(self) -> VerifyResult {
        check_bound_count(*self, self.result(), self.bounds().len())
    }
}

/// A mask that is on below a constant bound in each dimension.
///
/// ```mlir
/// %0 = vector.constant_mask [3, 8] : vector<4x[8]xi1>
/// ```
#[derive(Op)]
#[op(
    name = "vector.constant_mask",
    traits(pure, speculatable),
    verify,
    format = "$sizes attr-dict `:` type($result)"
)]
pub struct ConstantMask {
    /// One for each dimension, and one for a mask of rank 0. A scalable dimension is on throughout, or off.
    #[attr(name = "mask_dim_sizes")]
    pub sizes: Vec<i64>,
    /// The mask.
    #[result(VectorOf(I1))]
    pub result: Type,
}

impl Verify for ConstantMaskRef<'_> {
    fn verify(self) -> VerifyResult {
        let sizes = self.sizes();
        check_bound_count(*self, self.result(), sizes.len())?;
        for (&size, dim) in sizes.iter().zip(bounded_dims(self.ir(), self.result())) {
            let whole = dim.size();
            ensure!(
                self,
                (0..=whole).contains(&size),
                "has the bound {size}, which is not from 0 to {whole}"
            );
            ensure!(self, !dim.is_scalable() || size % whole == 0, "cannot set part of a scalable dimension");
        }
        let is_empty = |size: &i64| *size == 0;
        ensure!(
            self,
            !sizes.iter().any(is_empty) || sizes.iter().all(is_empty),
            "needs all bounds to be 0 if one is"
        );
        Ok(())
    }
}

/// The dimension that each bound of a mask belongs to. Rank 0 counts as one lane.
pub(crate) fn bounded_dims<'c>(ir: &Ir<'c>, mask: Value) -> &'c [Dim] {
    Some(dims_of(ir, mask)).filter(|dims| !dims.is_empty()).unwrap_or(&[Dim::Fixed(1)])
}

fn check_bound_count(op: OpRef<'_>, mask: Value, found: usize) -> VerifyResult {
    let needed = bounded_dims(op.ir(), mask).len();
    ensure!(op, found == needed, "needs {}, but has {found}", count(needed, "bound"));
    Ok(())
}
