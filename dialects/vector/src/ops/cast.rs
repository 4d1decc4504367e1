//! The same lanes in another shape, order or type.

use opweave::prelude::*;
use opweave::types::Strides;

use crate::shapes::{are_distinct_below, dims_of, expect_same_elements, row_bits, vector_of};

macro_rules! casts {
    ($($(#[$doc:meta])* $op:ident = $name:literal, $source:expr => $result:expr;)*) => {$(
        $(#[$doc])*
        #[derive(Op)]
        #[op(name = $name, traits(pure, speculatable), verify, format = "$source attr-dict `:` type($source) `to` type($result)")]
        pub struct $op {
            /// What is converted.
            #[operand($source)]
            pub source: Value,
            /// What it becomes.
            #[result($result)]
            pub result: Type,
        }
    )*};
}

casts! {
    /// Repeats a scalar, or repeats a vector along new leading dimensions and along its dimensions of one lane.
    ///
    /// ```mlir
    /// %a = arith.constant dense<[[1], [2]]> : vector<2x1xi32>
    /// %0 = vector.broadcast %a : vector<2x1xi32> to vector<3x2x[4]xi32>
    /// ```
    Broadcast = "vector.broadcast", AnyType => AnyVector;
    /// Gives the lanes another shape, and keeps their row-major order.
    ///
    /// ```mlir
    /// %a = vector.step : vector<6xindex>
    /// %0 = vector.shape_cast %a : vector<6xindex> to vector<2x3xindex>
    /// ```
    ShapeCast = "vector.shape_cast", AnyVector => AnyVector;
    /// Reads the bits of each innermost row as lanes of another type.
    ///
    /// ```mlir
    /// %a = arith.constant dense<1.0> : vector<3x2xf32>
    /// %0 = vector.bitcast %a : vector<3x2xf32> to vector<3x8xi8>
    /// ```
    BitCast = "vector.bitcast", AnyVector => AnyVector;
    /// Views the trailing dimensions of a contiguous memref as the lanes of its elements, or the reverse.
    ///
    /// ```mlir
    /// func.func @f(%m: memref<2x3xf32>) {
    ///   %0 = vector.type_cast %m : memref<2x3xf32> to memref<vector<2x3xf32>>
    ///   return
    /// }
    /// ```
    TypeCast = "vector.type_cast", RankedMemRef => RankedMemRef;
}

impl Broadcast {
    /// Whether a value of the dimensions `from` can be repeated to fill the dimensions `to`.
    pub fn fits(from: &[Dim], to: &[Dim]) -> bool {
        let mut pairs = from.iter().rev().zip(to.iter().rev());
        from.len() <= to.len() && pairs.all(|(from, to)| from == to || *from == Dim::Fixed(1))
    }
}

impl Verify for BroadcastRef<'_> {
    fn verify(self) -> VerifyResult {
        expect_same_elements(*self, self.source(), self.result())?;
        let (source, result) = (self.type_of(self.source()), self.type_as::<VectorType>(self.result()));
        let fits = |source: &VectorType| Broadcast::fits(&source.dims, &result.dims);
        ensure!(
            self,
            source.get(self.ctx()).map_or(source == result.element, fits),
            "cannot repeat `{}` to fill `{}`",
            self.show(source),
            self.show(self.type_of(self.result()))
        );
        Ok(())
    }
}

impl Verify for ShapeCastRef<'_> {
    fn verify(self) -> VerifyResult {
        expect_same_elements(*self, self.source(), self.result())?;
        let sides = [self.source(), self.result()].map(|value| dims_of(self.ir(), value));
        let [Some(from), Some(to)] = sides.map(Dim::product) else {
            return Err(self.error("has more lanes than can be counted"));
        };
        ensure!(self, from == to, "cannot turn {from} lanes into {to}");
        let [from, to] = sides.map(|dims| dims.iter().filter(|dim| dim.is_scalable()).count());
        ensure!(self, from == to, "cannot change the number of scalable dimensions from {from} to {to}");
        Ok(())
    }
}

impl Verify for BitCastRef<'_> {
    fn verify(self) -> VerifyResult {
        let sides = [self.source(), self.result()];
        let [from, to] = sides.map(|value| {
            dims_of(self.ir(), value).split_last().map(|(row, outer)| (outer, row.is_scalable()))
        });
        ensure!(self, from == to, "can change only the size of the last dimension");
        if let [Some(from), Some(to)] = sides.map(|value| row_bits(self.ctx(), self.type_of(value))) {
            ensure!(self, from == to, "cannot turn rows of {from} bits into rows of {to}");
        }
        Ok(())
    }
}

impl Verify for TypeCastRef<'_> {
    fn verify(self) -> VerifyResult {
        let (ctx, sides) = (self.ctx(), [self.source(), self.result()]);
        let [from, to] = sides.map(|value| self.type_as::<MemRefType>(value));
        ensure!(self, !from.shape().contains(&Dim::Dynamic), "needs a static shape");
        let is_contiguous =
            |memref: &MemRefType| memref.strides(ctx) == Some(Strides::contiguous(memref.shape()));
        ensure!(self, is_contiguous(from), "needs a contiguous source");
        // `strided<[1]>` is the identity map.
        let is_plain = to.layout.is_none() || to.shape().len() == 1 && is_contiguous(to);
        ensure!(self, is_plain, "needs a result without a layout");
        ensure!(self, from.memory_space == to.memory_space, "cannot change the memory space");
        ensure!(self, from.element.element(ctx) == to.element.element(ctx), "cannot change the scalar type");
        let [from, to] = [from, to].map(|memref| {
            let lanes = memref.element.get::<VectorType>(ctx).into_iter().flat_map(|vector| &vector.dims);
            memref.shape().iter().chain(lanes)
        });
        ensure!(self, from.eq(to), "needs the same dimensions on both sides, those of the elements included");
        Ok(())
    }
}

/// Reorders the dimensions.
///
/// ```mlir
/// %a = arith.constant dense<1> : vector<2x[4]xi32>
/// %0 = vector.transpose %a, [1, 0] : vector<2x[4]xi32> to vector<[4]x2xi32>
/// ```
#[derive(Op)]
#[op(
    name = "vector.transpose",
    traits(pure, speculatable),
    format = "$source `,` $permutation attr-dict `:` type($source) `to` type($result)"
)]
pub struct Transpose {
    /// The vector.
    #[operand(AnyVector)]
    pub source: Value,
    /// For each dimension of the result, which of the source it is.
    #[attr]
    pub permutation: Vec<i64>,
    /// The same lanes.
    #[result(infer = transposed)]
    pub result: Inferred,
}

fn transposed(op: TransposeRef<'_>) -> Result<Type, Diagnostic> {
    let (source, order) = (op.type_as::<VectorType>(op.source()), op.permutation());
    let is_permutation =
        order.len() == source.rank() && are_distinct_below(order.len(), order.iter().copied());
    ensure!(op, is_permutation, "must name each of its {} dimensions once", source.rank());
    Ok(vector_of(op.ctx(), order.iter().map(|&dim| source.dims[dim as usize]), source.element))
}
