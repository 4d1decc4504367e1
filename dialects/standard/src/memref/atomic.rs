//! Reading, changing and writing an element in one step.

use opweave::prelude::*;

use super::rules::check_indices;

constraint! {
    Numbers: Type = "a ranked memref of signless integers or floats", |ctx, ty| {
        RankedMemRef.accepts(ctx, ty) && AnyOf(SignlessInteger, Float).accepts(ctx, ty.element(ctx))
    };
}

/// How an element and a value give the new element.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(integer = 64)]
pub enum AtomicKind {
    /// `arith.addf`
    Addf,
    /// `arith.addi`
    Addi,
    /// `arith.andi`
    Andi,
    /// The value itself.
    Assign,
    /// `arith.maximumf`
    Maximumf,
    /// `arith.maxnumf`
    Maxnumf,
    /// `arith.maxsi`
    Maxs,
    /// `arith.maxui`
    Maxu,
    /// `arith.minimumf`
    Minimumf,
    /// `arith.minnumf`
    Minnumf,
    /// `arith.minsi`
    Mins,
    /// `arith.minui`
    Minu,
    /// `arith.mulf`
    Mulf,
    /// `arith.muli`
    Muli,
    /// `arith.ori`
    Ori,
    /// `arith.xori`
    Xori,
}

/// Combines an element with a value, atomically.
///
/// ```mlir
/// func.func @f(%x: f32, %m: memref<4xf32>, %i: index) -> f32 {
///   %0 = memref.atomic_rmw addf %x, %m[%i] : (f32, memref<4xf32>) -> f32
///   return %0 : f32
/// }
/// ```
#[derive(Op)]
#[op(
    name = "memref.atomic_rmw",
    verify,
    format = "$kind $value `,` $memref `[` $indices `]` attr-dict
              `:` `(` type($value) `,` type($memref) `)` `->` type($result)"
)]
pub struct AtomicRmw {
    /// How the two are combined.
    #[attr]
    pub kind: AtomicKind,
    /// The value.
    #[operand(from(memref, element_of))]
    pub value: Value,
    /// The memory.
    #[operand(Numbers, effects(read, write))]
    pub memref: Value,
    /// An index for each dimension.
    #[operand(Index)]
    pub indices: Vec<Value>,
    /// The element as it was.
    #[result(same_as = value)]
    pub result: Inferred,
}

impl Verify for AtomicRmwRef<'_> {
    fn verify(self) -> VerifyResult {
        use AtomicKind::{Addf, Assign, Maximumf, Maxnumf, Minimumf, Minnumf, Mulf};
        check_indices(*self, self.memref(), self.indices())?;
        let ty = self.type_of(self.value());
        match self.kind() {
            Addf | Maximumf | Minimumf | Mulf => {
                ensure!(self, ty.is_float(), "needs a float for this kind, not `{}`", self.show(ty))
            }
            // MLIR takes the last two on any type.
            Assign | Maxnumf | Minnumf => {}
            _ => ensure!(self, ty.is_integer(), "needs an integer for this kind, not `{}`", self.show(ty)),
        }
        Ok(())
    }
}

/// Replaces an element by what a region makes of it, atomically.
///
/// ```mlir
/// func.func @f(%m: memref<4xf32>, %i: index) {
///   %0 = memref.generic_atomic_rmw %m[%i] : memref<4xf32> {
///   ^bb0(%old: f32):
///     %new = arith.mulf %old, %old : f32
///     memref.atomic_yield %new : f32
///   }
///   return
/// }
/// ```
#[derive(Op)]
#[op(
    name = "memref.generic_atomic_rmw",
    traits(single_block),
    verify,
    format = "$memref `[` $indices `]` `:` type($memref) $body attr-dict"
)]
pub struct GenericAtomicRmw {
    /// The memory.
    #[operand(Numbers, effects(read, write))]
    pub memref: Value,
    /// An index for each dimension.
    #[operand(Index)]
    pub indices: Vec<Value>,
    /// The element as it was.
    #[result(from(memref, element_of))]
    pub result: Inferred,
    /// Takes the element and yields the new one. It may run more than once, so it has no effects.
    #[region(blocks = 1)]
    pub body: Region,
}

impl Verify for GenericAtomicRmwRef<'_> {
    fn verify(self) -> VerifyResult {
        self.expect_types(
            "a body with the arguments",
            self.body().arguments(),
            "its results",
            self.results().types(),
        )?;
        for op in self.body().ops().flat_map(OpRef::walk_post_order).filter(|op| op.is_registered()) {
            let mut has_effects = false;
            op.own_effects(|_, _| has_effects = true);
            ensure!(op, !has_effects, "may have effects, so it cannot be inside `{}`", self.name());
        }
        Ok(())
    }

    fn verify_regions(self) -> VerifyResult {
        crate::rules::expect_terminator::<AtomicYield>(*self, self.body(), "its body").map(drop)
    }
}

/// Ends a `memref.generic_atomic_rmw`.
///
/// ```mlir
/// %alloc = memref.alloc() : memref<i32>
/// %0 = memref.generic_atomic_rmw %alloc[] : memref<i32> {
/// ^bb0(%old: i32):
///   memref.atomic_yield %old : i32
/// }
/// ```
#[derive(Op)]
#[op(
    name = "memref.atomic_yield",
    traits(pure, terminator, return_like),
    parent(GenericAtomicRmw),
    verify,
    format = "$value attr-dict `:` type($value)"
)]
pub struct AtomicYield {
    /// The new element.
    #[operand]
    pub value: Value,
}

impl Verify for AtomicYieldRef<'_> {
    fn verify(self) -> VerifyResult {
        let elements = self.parent().into_iter().flat_map(|parent| parent.results().types());
        self.expect_types("the operand", self.operands(), "the elements", elements)
    }
}
