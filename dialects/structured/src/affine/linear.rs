//! Between one index and an index for each dimension of a shape.

use opweave::prelude::*;
use opweave::types::DYNAMIC;

use super::syntax::Parenthesized;

/// The digits of a number in a mixed base: its position in each dimension of a shape.
///
/// ```mlir
/// %n = arith.constant 13 : index
/// %0:2 = affine.delinearize_index %n into (8, 4) : index, index
/// ```
#[derive(Op)]
#[op(
    name = "affine.delinearize_index",
    traits(pure),
    verify,
    format = "$linear `into` custom<Parenthesized>($basis) attr-dict `:` type($indices)"
)]
pub struct DelinearizeIndex {
    /// The number.
    #[operand(Index)]
    pub linear: Value,
    /// The size of each dimension, outermost first. The first only bounds the number, and may be left out.
    #[operand(Index)]
    pub basis: Vec<Mixed>,
    /// The position in each.
    #[result(Index)]
    pub indices: Vec<Type>,
}

impl Verify for DelinearizeIndexRef<'_> {
    fn verify(self) -> VerifyResult {
        let is_positive = self.basis().statics().iter().all(|&size| size > 0 || size == DYNAMIC);
        ensure!(self, is_positive, "needs sizes above zero");
        check_basis(*self, self.basis(), self.indices())
    }
}

/// The number whose digits in a mixed base are given: the row-major position of an element.
///
/// ```mlir
/// %i = arith.constant 3 : index
/// %0 = affine.linearize_index disjoint [%i, %i] by (8, 4) : index
/// ```
#[derive(Op)]
#[op(
    name = "affine.linearize_index",
    traits(pure, speculatable),
    verify,
    format = "(`disjoint` $disjoint^)? ` ` `[` $indices `]` `by` custom<Parenthesized>($basis) attr-dict `:` type($linear)"
)]
pub struct LinearizeIndex {
    /// The position in each dimension, outermost first.
    #[operand(Index, min = 1)]
    pub indices: Vec<Value>,
    /// The size of each. The first has no effect on the number, and may be left out.
    #[operand(Index)]
    pub basis: Vec<Mixed>,
    /// Whether each position is known to lie below its size.
    #[prop(unit)]
    pub disjoint: bool,
    /// The number.
    #[result(Index, default)]
    pub linear: Inferred,
}

impl Verify for LinearizeIndexRef<'_> {
    fn verify(self) -> VerifyResult {
        check_basis(*self, self.basis(), self.indices())
    }
}

fn check_basis(op: OpRef<'_>, basis: MixedList<'_>, indices: Values<'_>) -> VerifyResult {
    let fits = matches!(indices.len().checked_sub(basis.len()), Some(0 | 1));
    ensure!(op, fits, "needs a size for each index, or for each but the first");
    Ok(())
}

/// The sizes of all dimensions but the outermost, for `count` indices.
pub(super) fn inner_sizes(basis: MixedList<'_>, count: usize) -> Vec<Mixed> {
    basis.iter().skip(usize::from(basis.len() == count)).collect()
}
