//! Whole vectors in memory.

use opweave::prelude::*;

use crate::shapes::{check_access, expect_indices, expect_type};

/// Reads a vector that lies along the trailing dimensions of a memref, or is one of its elements.
///
/// ```mlir
/// func.func @f(%m: memref<?xf32>, %i: index) {
///   %0 = vector.load %m[%i] : memref<?xf32>, vector<4xf32>
///   return
/// }
/// ```
#[derive(Op)]
#[op(
    name = "vector.load",
    verify,
    format = "$base `[` $indices `]` attr-dict `:` type($base) `,` type($result)"
)]
pub struct Load {
    /// The memory.
    #[operand(RankedMemRef, effects(read))]
    pub base: Value,
    /// Where the first lane is.
    #[operand(Index)]
    pub indices: Vec<Value>,
    /// Whether the data is not worth caching.
    #[attr(default = false)]
    pub nontemporal: Option<bool>,
    /// A number of bytes that divides the address.
    #[attr(PowerOfTwo, default)]
    pub alignment: Option<i64>,
    /// The vector.
    #[result(AnyVector)]
    pub result: Type,
}

impl Verify for LoadRef<'_> {
    fn verify(self) -> VerifyResult {
        check_whole_access(*self, self.base(), self.indices(), self.result())
    }
}

/// Writes a vector along the trailing dimensions of a memref, or as one of its elements.
///
/// ```mlir
/// func.func @f(%m: memref<?xf32>, %i: index, %v: vector<4xf32>) {
///   vector.store %v, %m[%i] : memref<?xf32>, vector<4xf32>
///   return
/// }
/// ```
#[derive(Op)]
#[op(
    name = "vector.store",
    verify,
    format = "$value `,` $base `[` $indices `]` attr-dict `:` type($base) `,` type($value)"
)]
pub struct Store {
    /// The vector.
    #[operand(AnyVector)]
    pub value: Value,
    /// The memory.
    #[operand(RankedMemRef, effects(write))]
    pub base: Value,
    /// Where the first lane goes.
    #[operand(Index)]
    pub indices: Vec<Value>,
    /// Whether the data is not worth caching.
    #[attr(default = false)]
    pub nontemporal: Option<bool>,
    /// A number of bytes that divides the address.
    #[attr(PowerOfTwo, default)]
    pub alignment: Option<i64>,
}

impl Verify for StoreRef<'_> {
    fn verify(self) -> VerifyResult {
        check_whole_access(*self, self.base(), self.indices(), self.value())
    }
}

/// Whether the elements along the last dimension are known to be neighbours.
fn has_unit_stride(ctx: &Context, memref: &MemRefType) -> bool {
    memref.layout.is_none()
        || memref.strides(ctx).is_some_and(|layout| layout.strides.last().is_none_or(|last| last.0 == 1))
}

/// Whether a `vector.load` or `vector.store` can reach all lanes of `vector` in `memref`.
pub(crate) fn fits_layout(ctx: &Context, memref: &MemRefType, vector: &VectorType) -> bool {
    vector.rank() <= memref.shape().len()
        && (has_unit_stride(ctx, memref) || vector.dims.iter().all(|&dim| dim == Dim::Fixed(1)))
}

fn check_whole_access(op: OpRef<'_>, base: Value, indices: Values<'_>, vector: Value) -> VerifyResult {
    let (ctx, memref) = (op.ctx(), op.type_as::<MemRefType>(base));
    ensure!(
        op,
        fits_layout(ctx, memref, op.type_as(vector)),
        "needs a memref of at least the vector's rank, whose last stride is 1"
    );
    if !memref.element.is::<VectorType>(ctx) {
        return check_access(op, base, indices, vector);
    }
    expect_type(op, "a vector", vector, memref.element)?;
    expect_indices(op, base, indices)
}
