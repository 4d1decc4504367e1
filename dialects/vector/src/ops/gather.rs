//! Reads and writes in which each lane has a place of its own.

use opweave::prelude::*;

use crate::shapes::{BUFFER, RankedVector, check_access, dims_of};

/// Reads each lane that is on from an offset of its own.
///
/// ```mlir
/// func.func @f(%m: memref<?xf32>, %i: index, %at: vector<4xi32>, %on: vector<4xi1>, %v: vector<4xf32>) {
///   %0 = vector.gather %m[%i] [%at], %on, %v
///     : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
///   return
/// }
/// ```
#[derive(Op)]
#[op(
    name = "vector.gather",
    verify,
    format = "$base `[` $indices `]` `[` $offsets `]` `,` $mask `,` $passthru attr-dict
              `:` type($base) `,` type($offsets) `,` type($mask) `,` type($passthru) `into` type($result)"
)]
pub struct Gather {
    /// A memref or a tensor.
    #[operand(BUFFER, effects(read))]
    pub base: Value,
    /// The element that the offsets count from.
    #[operand(Index)]
    pub indices: Vec<Value>,
    /// One for each lane.
    #[operand(VectorOf(IntOrIndex))]
    pub offsets: Value,
    /// Which lanes are read.
    #[operand(from(passthru, bool_like))]
    pub mask: Value,
    /// What the other lanes hold.
    #[operand(RankedVector)]
    pub passthru: Value,
    /// A number of bytes that divides each address.
    #[attr(PowerOfTwo, default)]
    pub alignment: Option<i64>,
    /// Of the passthru's type.
    #[result(same_as = passthru)]
    pub result: Inferred,
}

impl Verify for GatherRef<'_> {
    fn verify(self) -> VerifyResult {
        check_access(*self, self.base(), self.indices(), self.result())?;
        check_offsets(*self, self.offsets(), self.result())
    }
}

/// Writes each lane that is on to an offset of its own.
///
/// ```mlir
/// func.func @f(%m: memref<?xf32>, %i: index, %at: vector<4xi32>, %on: vector<4xi1>, %v: vector<4xf32>) {
///   vector.scatter %m[%i] [%at], %on, %v : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
///   return
/// }
/// ```
#[derive(Op)]
#[op(
    name = "vector.scatter",
    verify,
    format = "$base `[` $indices `]` `[` $offsets `]` `,` $mask `,` $value attr-dict
              `:` type($base) `,` type($offsets) `,` type($mask) `,` type($value) (`->` type($result)^)?"
)]
pub struct Scatter {
    /// A memref or a tensor.
    #[operand(BUFFER, effects(write))]
    pub base: Value,
    /// The element that the offsets count from.
    #[operand(Index)]
    pub indices: Vec<Value>,
    /// One for each lane.
    #[operand(VectorOf(IntOrIndex))]
    pub offsets: Value,
    /// Which lanes are written.
    #[operand(from(value, bool_like))]
    pub mask: Value,
    /// The vector.
    #[operand(RankedVector)]
    pub value: Value,
    /// A number of bytes that divides each address.
    #[attr(PowerOfTwo, default)]
    pub alignment: Option<i64>,
    /// The changed tensor.
    #[result(AnyTensor, same_as = base, default)]
    pub result: Option<Type>,
}

impl Verify for ScatterRef<'_> {
    fn verify(self) -> VerifyResult {
        check_access(*self, self.base(), self.indices(), self.value())?;
        check_offsets(*self, self.offsets(), self.value())
    }
}

fn check_offsets(op: OpRef<'_>, offsets: Value, vector: Value) -> VerifyResult {
    ensure!(op, dims_of(op.ir(), offsets) == dims_of(op.ir(), vector), "needs an offset for each lane");
    Ok(())
}
