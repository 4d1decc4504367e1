//! Boxes of lanes, taken from a vector or put into one.

use opweave::prelude::*;
use opweave::schema::ArrayView;

use crate::shapes::{RankedVector, Row, ScalableRow, dims_of, expect_same_elements, vector_of};

/// A box of lanes. Trailing dimensions that have no offset are taken whole.
///
/// ```mlir
/// %a = arith.constant dense<1> : vector<4x8xi32>
/// %0 = vector.extract_strided_slice %a {offsets = [1], sizes = [2], strides = [1]}
///   : vector<4x8xi32> to vector<2x8xi32>
/// ```
#[derive(Op)]
#[op(
    name = "vector.extract_strided_slice",
    traits(pure, speculatable),
    format = "$source attr-dict `:` type($source) `to` type($result)"
)]
pub struct ExtractStridedSlice {
    /// The vector.
    #[operand(RankedVector)]
    pub source: Value,
    /// Where the box begins.
    #[attr]
    pub offsets: ArrayOf<i64>,
    /// Its extent, for each offset.
    #[attr]
    pub sizes: ArrayOf<i64>,
    /// A 1 for each offset.
    #[attr]
    pub strides: ArrayOf<i64>,
    /// The box.
    #[result(infer = slice_type)]
    pub result: Inferred,
}

impl ExtractStridedSlice {
    /// Takes the box with an offset and a size for each leading dimension.
    pub fn of(source: Value, sides: impl IntoIterator<Item = (i64, i64)>) -> Self {
        let (offsets, sizes): (Vec<_>, Vec<_>) = sides.into_iter().unzip();
        let strides = ArrayOf(vec![1; offsets.len()]);
        Self::new(source, ArrayOf(offsets), ArrayOf(sizes), strides)
    }
}

fn slice_type(op: ExtractStridedSliceRef<'_>) -> Result<Type, Diagnostic> {
    let (source, sliced) = (op.type_as::<VectorType>(op.source()), op.offsets().len());
    ensure!(op, op.sizes().len() == sliced, "needs a size for each offset");
    ensure!(op, sliced <= source.rank(), "has more offsets than dimensions");
    check_strides(*op, op.strides(), sliced)?;
    let part = op.sizes().iter().zip(&source.dims).map(|(size, whole)| match whole {
        Dim::Scalable(_) => Dim::Scalable(size),
        _ => Dim::Fixed(size),
    });
    check_box(*op, op.offsets().iter(), part.clone(), &source.dims)?;
    Ok(vector_of(op.ctx(), part.chain(source.dims[sliced..].iter().copied()), source.element))
}

/// Replaces a box of lanes, which lies in the trailing dimensions.
///
/// ```mlir
/// %a = arith.constant dense<1> : vector<4x8xi32>
/// %b = arith.constant dense<2> : vector<3xi32>
/// %0 = vector.insert_strided_slice %b, %a {offsets = [1, 5], strides = [1]} : vector<3xi32> into vector<4x8xi32>
/// ```
#[derive(Op)]
#[op(
    name = "vector.insert_strided_slice",
    traits(pure, speculatable),
    verify,
    format = "$value `,` $dest attr-dict `:` type($value) `into` type($dest)"
)]
pub struct InsertStridedSlice {
    /// What is put in.
    #[operand(RankedVector)]
    pub value: Value,
    /// The vector.
    #[operand(RankedVector)]
    pub dest: Value,
    /// Where the box begins, in each dimension of the vector.
    #[attr]
    pub offsets: ArrayOf<i64>,
    /// A 1 for each dimension of the value.
    #[attr]
    pub strides: ArrayOf<i64>,
    /// The changed vector.
    #[result(same_as = dest)]
    pub result: Inferred,
}

impl Verify for InsertStridedSliceRef<'_> {
    fn verify(self) -> VerifyResult {
        expect_same_elements(*self, self.value(), self.dest())?;
        let (part, whole) = (dims_of(self.ir(), self.value()), dims_of(self.ir(), self.dest()));
        ensure!(self, self.offsets().len() == whole.len(), "needs an offset for each dimension of `dest`");
        ensure!(self, part.len() <= whole.len(), "cannot insert a vector of higher rank");
        check_strides(*self, self.strides(), part.len())?;
        let leading = whole.len() - part.len();
        let is_inside = |(offset, dim): (i64, &Dim)| (0..dim.size()).contains(&offset);
        ensure!(self, self.offsets().iter().zip(whole).all(is_inside), "has an offset outside `dest`");
        check_box(*self, self.offsets().iter().skip(leading), part.iter().copied(), &whole[leading..])
    }
}

fn check_strides(op: OpRef<'_>, strides: ArrayView<'_, i64>, rank: usize) -> VerifyResult {
    let are_ones = strides.len() == rank && strides.iter().all(|stride| stride == 1);
    ensure!(op, are_ones, "needs the strides {:?}", vec![1; rank]);
    Ok(())
}

fn check_box(
    op: OpRef<'_>,
    offsets: impl Iterator<Item = i64>,
    part: impl Iterator<Item = Dim>,
    whole: &[Dim],
) -> VerifyResult {
    for ((offset, part), &whole) in offsets.zip(part).zip(whole) {
        let (size, limit) = (part.size(), whole.size());
        let fits = offset >= 0 && size > 0 && size <= limit - offset;
        ensure!(op, fits, "cannot fit {size} lanes from offset {offset} into a dimension of {limit}");
        let is_fixed = !part.is_scalable() && !whole.is_scalable();
        ensure!(op, is_fixed || part == whole, "must take a scalable dimension whole");
    }
    Ok(())
}

/// A run of lanes of a scalable vector.
///
/// ```mlir
/// %a = vector.step : vector<[8]xindex>
/// %0 = vector.scalable.extract %a[4] : vector<4xindex> from vector<[8]xindex>
/// ```
#[derive(Op)]
#[op(
    name = "vector.scalable.extract",
    traits(pure, speculatable),
    verify,
    format = "$source `[` $pos `]` attr-dict `:` type($result) `from` type($source)"
)]
pub struct ScalableExtract {
    /// The vector.
    #[operand(ScalableRow)]
    pub source: Value,
    /// The first lane: a multiple of the run's length, which scales if the run does.
    #[attr]
    pub pos: i64,
    /// The run.
    #[result(Row)]
    pub result: Type,
}

impl Verify for ScalableExtractRef<'_> {
    fn verify(self) -> VerifyResult {
        check_run(*self, self.result(), self.source(), self.pos())
    }
}

/// Replaces a run of lanes of a scalable vector.
///
/// ```mlir
/// %a = vector.step : vector<[8]xindex>
/// %b = vector.step : vector<2xindex>
/// %0 = vector.scalable.insert %b, %a[6] : vector<2xindex> into vector<[8]xindex>
/// ```
#[derive(Op)]
#[op(
    name = "vector.scalable.insert",
    traits(pure, speculatable),
    verify,
    format = "$value `,` $dest `[` $pos `]` attr-dict `:` type($value) `into` type($dest)"
)]
pub struct ScalableInsert {
    /// The run.
    #[operand(Row)]
    pub value: Value,
    /// The vector.
    #[operand(ScalableRow)]
    pub dest: Value,
    /// The first lane: a multiple of the run's length, which scales if the run does.
    #[attr]
    pub pos: i64,
    /// The changed vector.
    #[result(same_as = dest)]
    pub result: Inferred,
}

impl Verify for ScalableInsertRef<'_> {
    fn verify(self) -> VerifyResult {
        check_run(*self, self.value(), self.dest(), self.pos())
    }
}

fn check_run(op: OpRef<'_>, run: Value, whole: Value, position: i64) -> VerifyResult {
    let length = dims_of(op.ir(), run)[0].size() as u64;
    ensure!(op, (position as u64).is_multiple_of(length), "needs a position that is a multiple of {length}");
    expect_same_elements(op, run, whole)
}
