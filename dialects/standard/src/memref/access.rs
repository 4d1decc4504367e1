//! Reading and writing.

use opweave::prelude::*;

use super::rules::check_indices;
use crate::rules::same_shape;
use crate::syntax::Keywords;

/// Reads an element.
///
/// ```mlir
/// func.func @f(%m: memref<4x4xf32>, %i: index) -> f32 {
///   %0 = memref.load %m[%i, %i] : memref<4x4xf32>
///   return %0 : f32
/// }
/// ```
#[derive(Op)]
#[op(name = "memref.load", verify, format = "$memref `[` $indices `]` attr-dict `:` type($memref)")]
pub struct Load {
    /// The memory.
    #[operand(RankedMemRef, effects(read))]
    pub memref: Value,
    /// An index for each dimension.
    #[operand(Index)]
    pub indices: Vec<Value>,
    /// Whether the element is unlikely to be used again soon.
    #[attr(default = false)]
    pub nontemporal: Option<bool>,
    /// What the address is a multiple of.
    #[attr(PowerOfTwo, default)]
    pub alignment: Option<i64>,
    /// The element.
    #[result(from(memref, element_of))]
    pub result: Inferred,
}

impl Verify for LoadRef<'_> {
    fn verify(self) -> VerifyResult {
        check_indices(*self, self.memref(), self.indices())
    }
}

/// Writes an element.
///
/// ```mlir
/// func.func @f(%x: f32, %m: memref<4xf32>, %i: index) {
///   memref.store %x, %m[%i] : memref<4xf32>
///   return
/// }
/// ```
#[derive(Op)]
#[op(
    name = "memref.store",
    verify,
    format = "$value `,` $memref `[` $indices `]` attr-dict `:` type($memref)"
)]
pub struct Store {
    /// The element.
    #[operand(from(memref, element_of))]
    pub value: Value,
    /// The memory.
    #[operand(RankedMemRef, effects(write))]
    pub memref: Value,
    /// An index for each dimension.
    #[operand(Index)]
    pub indices: Vec<Value>,
    /// Whether the element is unlikely to be used again soon.
    #[attr(default = false)]
    pub nontemporal: Option<bool>,
    /// What the address is a multiple of.
    #[attr(PowerOfTwo, default)]
    pub alignment: Option<i64>,
}

impl Verify for StoreRef<'_> {
    fn verify(self) -> VerifyResult {
        check_indices(*self, self.memref(), self.indices())
    }
}

/// Copies all elements. The layouts and memory spaces may differ.
///
/// ```mlir
/// func.func @f(%a: memref<4xf32>, %b: memref<?xf32, 1>) {
///   memref.copy %a, %b : memref<4xf32> to memref<?xf32, 1>
///   return
/// }
/// ```
#[derive(Op)]
#[op(
    name = "memref.copy",
    checks(same_shape),
    verify,
    format = "$source `,` $target attr-dict `:` type($source) `to` type($target)"
)]
pub struct CopyOp {
    /// What is read.
    #[operand(AnyMemRef, effects(read))]
    pub source: Value,
    /// What is written.
    #[operand(AnyMemRef, effects(write))]
    pub target: Value,
}

impl Verify for CopyOpRef<'_> {
    fn verify(self) -> VerifyResult {
        let [from, to] =
            [self.source(), self.target()].map(|memref| self.type_as::<MemRefType>(memref).element);
        ensure!(self, from == to, "cannot copy `{}` elements to `{}` ones", self.show(from), self.show(to));
        Ok(())
    }
}

constraint! {
    Locality: Attr = "between 0 and 3", |ctx, attr| matches!(attr.to_i64(ctx), Some(0..=3));
}

/// Asks for an element to be brought into a cache.
///
/// ```mlir
/// func.func @f(%m: memref<4xf32>, %i: index) {
///   memref.prefetch %m[%i], read, locality<3>, data : memref<4xf32>
///   return
/// }
/// ```
#[derive(Op)]
#[op(
    name = "memref.prefetch",
    verify,
    format = "$memref `[` $indices `]` `,` custom<Keywords>($is_write, `read`, `write`) `,`
              `locality` `<` $locality `>` `,` custom<Keywords>($is_data, `instr`, `data`)
              attr-dict `:` type($memref)"
)]
pub struct Prefetch {
    /// The memory. It counts as written, so that the op is kept.
    #[operand(RankedMemRef, effects(write))]
    pub memref: Value,
    /// An index for each dimension.
    #[operand(Index)]
    pub indices: Vec<Value>,
    /// Whether the element is about to be written, and not read.
    #[attr(name = "isWrite")]
    pub is_write: bool,
    /// How much it is worth keeping, from 0 to 3.
    #[attr(Locality, name = "localityHint")]
    pub locality: i32,
    /// Whether it goes to the cache for data, and not that for instructions.
    #[attr(name = "isDataCache")]
    pub is_data: bool,
}

impl Verify for PrefetchRef<'_> {
    fn verify(self) -> VerifyResult {
        check_indices(*self, self.memref(), self.indices())
    }
}
