//! Adding elements around a tensor.

use opweave::prelude::*;
use opweave::types::DYNAMIC;
use opweave_standard::shapes::fits;

use super::Yield;
use super::make::check_element_body;
use crate::shapes::{RankedTensor, dims_of, keeps_elements};

/// A tensor with more elements before and after those of each dimension.
///
/// ```mlir
/// func.func @f(%t: tensor<4xf32>, %zero: f32) {
///   %padded = tensor.pad %t low[1] high[2] {
///   ^bb0(%i: index):
///     tensor.yield %zero : f32
///   } : tensor<4xf32> to tensor<7xf32>
///   return
/// }
/// ```
#[derive(Op)]
#[op(
    name = "tensor.pad",
    traits(recursive_effects),
    checks(keeps_elements),
    verify,
    format = "$source (`nofold` $nofold^)? `low` `` $low `high` `` $high $body attr-dict `:` type($source) `to` type($result)"
)]
pub struct Pad {
    /// The tensor.
    #[operand(RankedTensor)]
    pub source: Value,
    /// How many elements come before, in each dimension.
    #[operand(Index)]
    pub low: Vec<Mixed>,
    /// How many come after.
    #[operand(Index)]
    pub high: Vec<Mixed>,
    /// Whether the op stays even if it adds nothing.
    #[attr(unit)]
    pub nofold: bool,
    /// The larger tensor.
    #[result(RankedTensor, name = "padded")]
    pub result: Type,
    /// Takes the indices of a new element in the result, and yields it.
    #[region(blocks = 1, terminator = Yield)]
    pub body: Region,
}

impl PadRef<'_> {
    /// The new element, if it is the same everywhere and the body does nothing else.
    pub fn uniform_value(self) -> Option<Value> {
        let end = self.body().ops().next().filter(|first| first.is::<Yield>())?;
        Some(end.operands().at(0)).filter(|&value| !self.defines(value))
    }
}

/// The size of each dimension with its padding. `None` for one that is negative or too large.
pub(super) fn padded_dims(source: &[Dim], low: &[i64], high: &[i64]) -> impl Iterator<Item = Option<Dim>> {
    source.iter().zip(low).zip(high).map(|((dim, &low), &high)| match dim.fixed() {
        Some(size) if low != DYNAMIC && high != DYNAMIC => {
            size.checked_add(low)?.checked_add(high).filter(|&size| size >= 0).map(Dim::Fixed)
        }
        _ => Some(Dim::Dynamic),
    })
}

impl Verify for PadRef<'_> {
    fn verify(self) -> VerifyResult {
        let [source, result] = [self.source(), self.result()].map(|value| dims_of(self.ir(), value));
        let lengths = [result.len(), self.low().len(), self.high().len()];
        fits(*self, lengths == [source.len(); 3], "`low`, `high` and both types need one rank")?;
        let mut sizes = padded_dims(source, self.low().statics(), self.high().statics()).zip(result);
        let is_stated = sizes.all(|(padded, &stated)| padded == Some(stated) || padded == Some(Dim::Dynamic));
        fits(*self, is_stated, "the padding gives other sizes")
    }

    fn verify_regions(self) -> VerifyResult {
        check_element_body(*self)
    }
}
