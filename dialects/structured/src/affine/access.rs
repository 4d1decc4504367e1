//! Reading and writing memory at affine indices.

use opweave::effects::{Effects, MemoryEffects};
use opweave::prelude::*;
use opweave::text::AffineIndices;
use opweave_standard::syntax::Keywords;

use super::scope::{Role, check_count, check_role, index_rules};
use crate::shapes::{dims_of, expect_same_elements};

constraint! {
    Lanes: Type = "a vector of rank 1 or more", |ctx, ty| ty.get::<VectorType>(ctx).is_some_and(|vector| vector.rank() > 0);
    Locality: Attr = "from 0 to 3", |ctx, attr| matches!(attr.to_i64(ctx), Some(0..=3));
}

/// An element of a memref.
#[derive(Group, Clone, Debug, PartialEq)]
pub struct Place {
    /// The memory.
    #[operand(RankedMemRef)]
    pub memref: Value,
    /// The dimensions of the map, and then its symbols.
    #[operand(Index)]
    pub indices: Vec<Value>,
    /// Gives an index for each dimension of the memref.
    #[attr]
    pub map: AffineMap,
}

impl PlaceRef<'_> {
    fn check(self, op: OpRef<'_>) -> VerifyResult {
        check_place(op, self.memref(), self.map(), self.indices())?;
        let mut symbols = self.indices().iter().skip(self.map().dims as usize);
        symbols.try_for_each(|symbol| check_role(op, symbol, symbol_role(op)))
    }

    /// What the operand of `op` at `index` must be. The indices come last.
    fn role(self, op: OpRef<'_>, index: usize) -> Option<Role> {
        let position = (index + self.indices().len()).checked_sub(op.operands().len())?;
        Some(if position < self.map().dims as usize { Role::Dim } else { symbol_role(op) })
    }
}

/// As in MLIR, the symbols of a mere hint may vary like dimensions.
fn symbol_role(op: OpRef<'_>) -> Role {
    if op.is::<Prefetch>() { Role::Dim } else { Role::Symbol }
}

pub(super) fn check_place(
    op: OpRef<'_>,
    memref: Value,
    map: &AffineMap,
    indices: Values<'_>,
) -> VerifyResult {
    let (rank, found) = (dims_of(op.ir(), memref).len(), map.results.len());
    ensure!(
        op,
        found == rank,
        "needs an index for each dimension of `{}`, but has {found}",
        op.show(op.type_of(memref))
    );
    check_count(op, indices, map.dims, map.symbols)?;
    indices.iter().try_for_each(|index| check_role(op, index, Role::Dim))
}

/// Reads one element.
///
/// ```mlir
/// func.func @f(%m: memref<8x8xf32>, %i: index) {
///   %0 = affine.load %m[%i + 1, 0] : memref<8x8xf32>
///   return
/// }
/// ```
#[derive(Op)]
#[op(
    name = "affine.load",
    verify,
    format = "$memref `[` custom<AffineIndices>($map, $indices) `]` attr-dict `:` type($memref)"
)]
pub struct Load {
    /// Where it lies.
    #[group]
    pub place: Place,
    /// The element.
    #[result(from(memref, element_of))]
    pub result: Inferred,
}

/// Writes one element.
///
/// ```mlir
/// func.func @f(%x: f32, %m: memref<8xf32>, %n: index) {
///   affine.store %x, %m[symbol(%n) - 1] : memref<8xf32>
///   return
/// }
/// ```
#[derive(Op)]
#[op(
    name = "affine.store",
    verify,
    format = "$value `,` $memref `[` custom<AffineIndices>($map, $indices) `]` attr-dict `:` type($memref)"
)]
pub struct Store {
    /// The element.
    #[operand(from(memref, element_of))]
    pub value: Value,
    /// Where it goes.
    #[group]
    pub place: Place,
}

/// Reads neighbouring elements as a vector.
///
/// ```mlir
/// func.func @f(%m: memref<8xf32>, %i: index) {
///   %0 = affine.vector_load %m[%i * 4] : memref<8xf32>, vector<4xf32>
///   return
/// }
/// ```
#[derive(Op)]
#[op(
    name = "affine.vector_load",
    verify,
    format = "$memref `[` custom<AffineIndices>($map, $indices) `]` attr-dict `:` type($memref) `,` type($result)"
)]
pub struct VectorLoad {
    /// Where the first lies.
    #[group]
    pub place: Place,
    /// The elements.
    #[result(Lanes)]
    pub result: Type,
}

/// Writes a vector to neighbouring elements.
///
/// ```mlir
/// func.func @f(%v: vector<4xf32>, %m: memref<8xf32>, %i: index) {
///   affine.vector_store %v, %m[%i * 4] : memref<8xf32>, vector<4xf32>
///   return
/// }
/// ```
#[derive(Op)]
#[op(
    name = "affine.vector_store",
    verify,
    format = "$value `,` $memref `[` custom<AffineIndices>($map, $indices) `]` attr-dict `:` type($memref) `,` type($value)"
)]
pub struct VectorStore {
    /// The elements.
    #[operand(Lanes)]
    pub value: Value,
    /// Where the first goes.
    #[group]
    pub place: Place,
}

/// Says that an element will soon be needed.
///
/// ```mlir
/// func.func @f(%m: memref<8xf32>, %i: index) {
///   affine.prefetch %m[%i + 4], read, locality<3>, data : memref<8xf32>
///   return
/// }
/// ```
#[derive(Op)]
#[op(
    name = "affine.prefetch",
    verify,
    format = "$memref `[` custom<AffineIndices>($map, $indices) `]` `,` custom<Keywords>($is_write, `read`, `write`) `,`
              `locality` `<` $locality `>` `,` custom<Keywords>($is_data, `instr`, `data`) attr-dict `:` type($memref)"
)]
pub struct Prefetch {
    /// Where it lies.
    #[group]
    pub place: Place,
    /// Whether it will be written.
    #[attr(name = "isWrite")]
    pub is_write: bool,
    /// How long it should stay in the cache, from 0 to 3.
    #[attr(Locality, name = "localityHint")]
    pub locality: i32,
    /// Whether it is data, and no code.
    #[attr(name = "isDataCache")]
    pub is_data: bool,
}

macro_rules! accesses {
    ($($view:ident $effects:expr, $value:expr;)*) => {$(
        impl Verify for $view<'_> {
            fn verify(self) -> VerifyResult {
                let vector: fn(Self) -> Option<Value> = $value;
                vector(self).map_or(Ok(()), |vector| expect_same_elements(*self, self.place().memref(), vector))?;
                self.place().check(*self)
            }
        }

        #[op_interface]
        impl<'ir> MemoryEffects<'ir> for $view<'ir> {
            fn report_effects(self, report: &mut dyn FnMut(Effects, Option<Value>)) {
                report($effects, Some(self.place().memref()));
            }
        }

        index_rules!($view => |op, index| op.place().role(*op, index););
    )*};
}

accesses! {
    LoadRef Effects::READ, |_| None;
    StoreRef Effects::WRITE, |_| None;
    VectorLoadRef Effects::READ, |op| Some(op.result());
    VectorStoreRef Effects::WRITE, |op| Some(op.value());
    PrefetchRef Effects::all(), |_| None;
}
