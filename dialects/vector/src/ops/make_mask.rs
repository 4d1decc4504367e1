//! Masks whose lanes are on in a box that begins at the origin.

use opweave::diagnostic::count;
use opweave::prelude::*;

use crate::shapes::dims_of;

/// A mask that is on below a bound in each dimension.
///
/// ```mlir
/// %n = arith.constant 3 : index
/// %0 = vector.create_mask %n, %n : vector<4x[8]xi1>
/// ```
#[derive(Op)]
#[op(name = "vector.create_mask", traits(pure), verify, format = "$bounds attr-dict `:` type($result)")]
pub struct CreateMask {
    /// One for each dimension, and one for a mask of rank 0. A bound may lie outside its dimension.
    #[operand(Index)]
    pub bounds: Vec<Value>,
    /// The mask.
    #[result(VectorOf(I1))]
    pub result: Type,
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
#[op(name = "vector.constant_mask", traits(pure), verify, format = "$sizes attr-dict `:` type($result)")]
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
        for (&size, dim) in sizes.iter().zip(dims_of(self.ir(), self.result()).iter().chain([&Dim::Fixed(1)]))
        {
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

fn check_bound_count(op: OpRef<'_>, mask: Value, found: usize) -> VerifyResult {
    let needed = dims_of(op.ir(), mask).len().max(1);
    ensure!(op, found == needed, "needs {}, but has {found}", count(needed, "bound"));
    Ok(())
}
