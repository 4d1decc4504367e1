//! Combining the lanes along some dimensions.

use opweave::prelude::*;
use opweave::schema::Flags;
use opweave_standard::arith::FastMath;

use crate::CombiningKind;
use crate::shapes::{RankedVector, are_distinct_below, dims_of, expect_type, vector_of, vector_or_scalar};

/// Combines all lanes into one scalar.
///
/// ```mlir
/// %a = arith.constant dense<1.5> : vector<4xf32>
/// %0 = vector.reduction <add>, %a fastmath<reassoc> : vector<4xf32> into f32
/// ```
#[derive(Op)]
#[op(
    name = "vector.reduction",
    traits(pure, speculatable),
    verify,
    format = "$kind `,` $source (`,` $acc^)? (`fastmath` `` $fastmath^)? attr-dict
              `:` type($source) `into` type($result)"
)]
pub struct Reduction {
    /// How to combine.
    #[attr]
    pub kind: CombiningKind,
    /// A vector of rank 0 or 1.
    #[operand(AnyVector)]
    pub source: Value,
    /// The value to begin with.
    #[operand(same_as = result, default)]
    pub acc: Option<Value>,
    /// What may be assumed.
    #[attr(default)]
    pub fastmath: Flags<FastMath>,
    /// Of the type of a lane.
    #[result(from(source, element_of))]
    pub result: Inferred,
}

impl Verify for ReductionRef<'_> {
    fn verify(self) -> VerifyResult {
        ensure!(self, dims_of(self.ir(), self.source()).len() <= 1, "needs a vector of rank 0 or 1");
        self.kind().check(*self, self.result())
    }
}

/// Combines the lanes along some dimensions, which the result then lacks.
///
/// ```mlir
/// %a = arith.constant dense<1> : vector<2x3xi32>
/// %acc = arith.constant dense<0> : vector<2xi32>
/// %0 = vector.multi_reduction <add>, %a, %acc [1] : vector<2x3xi32> to vector<2xi32>
/// ```
#[derive(Op)]
#[op(
    name = "vector.multi_reduction",
    traits(pure, speculatable),
    verify,
    format = "$kind `,` $source `,` $acc attr-dict $dims `:` type($source) `to` type($result)"
)]
pub struct MultiReduction {
    /// How to combine.
    #[attr]
    pub kind: CombiningKind,
    /// The vector.
    #[operand(RankedVector)]
    pub source: Value,
    /// The values to begin with.
    #[operand]
    pub acc: Value,
    /// The dimensions to combine along.
    #[attr(name = "reduction_dims")]
    pub dims: Vec<i64>,
    /// A scalar, if no dimension is left.
    #[result(same_as = acc)]
    pub result: Inferred,
}

impl Verify for MultiReductionRef<'_> {
    fn verify(self) -> VerifyResult {
        let source = self.type_as::<VectorType>(self.source());
        let kept = dims_without(*self, source, self.dims())?;
        expect_type(*self, "a result", self.result(), vector_or_scalar(self.ctx(), kept, source.element))?;
        self.kind().check(*self, self.result())
    }
}

/// The running combination of the lanes along one dimension.
///
/// ```mlir
/// %a = arith.constant dense<1> : vector<2x3xi32>
/// %init = arith.constant dense<0> : vector<2xi32>
/// %0:2 = vector.scan <add>, %a, %init {inclusive = true, reduction_dim = 1} : vector<2x3xi32>, vector<2xi32>
/// ```
#[derive(Op)]
#[op(
    name = "vector.scan",
    traits(pure, speculatable),
    verify,
    format = "$kind `,` $source `,` $initial attr-dict `:` type($source) `,` type($initial)"
)]
pub struct Scan {
    /// How to combine.
    #[attr]
    pub kind: CombiningKind,
    /// The vector.
    #[operand(RankedVector)]
    pub source: Value,
    /// The values to begin with: the vector's shape without the dimension.
    #[operand]
    pub initial: Value,
    /// The dimension to run along.
    #[attr(name = "reduction_dim")]
    pub dim: i64,
    /// Whether each lane takes part in its own result.
    #[attr]
    pub inclusive: bool,
    /// The combination up to each lane.
    #[result(same_as = source, name = "dest")]
    pub running: Inferred,
    /// The last of those.
    #[result(same_as = initial, name = "accumulated_value")]
    pub last: Inferred,
}

impl Verify for ScanRef<'_> {
    fn verify(self) -> VerifyResult {
        let source = self.type_as::<VectorType>(self.source());
        let kept = dims_without(*self, source, &[self.dim()])?;
        expect_type(*self, "an initial value", self.initial(), vector_of(self.ctx(), kept, source.element))?;
        self.kind().check(*self, self.source())
    }
}

fn dims_without(
    op: OpRef<'_>,
    source: &VectorType,
    reduced: &[i64],
) -> Result<opweave::types::Dims, Diagnostic> {
    let rank = source.rank();
    let are_valid = are_distinct_below(rank, reduced.iter().copied());
    ensure!(op, are_valid, "needs distinct dimensions below {rank} to reduce, not {reduced:?}");
    let mut dims = source.dims.clone();
    reduced.iter().for_each(|&dim| dims[dim as usize] = Dim::Dynamic);
    dims.retain(|dim| *dim != Dim::Dynamic);
    Ok(dims)
}
