//! Reading and replacing evenly spaced parts of a tensor.

use opweave::prelude::*;
use opweave_standard::interfaces::ParallelCombining;
use opweave_standard::scf::InParallel;
use opweave_standard::shapes::{DimFlags, check_lists, first_out_of_bounds, skip_units};

use crate::destination::destinations;
use crate::shapes::{RankedTensor, dims_of, expect_same_elements};

/// Which elements of a tensor an op takes.
#[derive(Group, Clone, Debug, PartialEq)]
pub struct Slice {
    /// The first index in each dimension.
    #[operand(Index)]
    pub offsets: Vec<Mixed>,
    /// How many indices of it are taken.
    #[operand(Index)]
    pub sizes: Vec<Mixed>,
    /// The distance between those.
    #[operand(Index)]
    pub strides: Vec<Mixed>,
}

impl<'ir> SliceRef<'ir> {
    /// The offsets, the sizes and the strides.
    pub fn lists(self) -> [MixedList<'ir>; 3] {
        [self.offsets(), self.sizes(), self.strides()]
    }

    /// Which dimensions of size one a part with these `dims` leaves out. `None` if it cannot be this slice.
    pub fn dropped_dims(self, dims: &[Dim]) -> Option<DimFlags> {
        skip_units(self.sizes().statics().iter().copied(), dims.iter().map(|dim| dim.size()), |&size| {
            size == 1
        })
    }

    fn check(self, op: OpRef<'_>, whole: Value, part: Value) -> VerifyResult {
        let (dims, shown) = (dims_of(op.ir(), whole), |value| op.show(op.type_of(value)));
        check_lists(op, self.lists(), dims.len(), dims.len())?;
        let fits = self.dropped_dims(dims_of(op.ir(), part)).is_some();
        ensure!(op, fits, "needs the given sizes, less some that are one, as those of `{}`", shown(part));
        expect_same_elements(op, whole, part)?;
        match first_out_of_bounds(dims, self.lists().map(MixedList::statics)) {
            Some(dim) => Err(op.error(format_args!("reaches beyond dimension {dim} of `{}`", shown(whole)))),
            None => Ok(()),
        }
    }
}

/// Some elements of each dimension, evenly spaced. The result may leave out dimensions of size one.
///
/// ```mlir
/// func.func @f(%t: tensor<8x8xf32>, %i: index) {
///   %extracted_slice = tensor.extract_slice %t[%i, 0] [1, 4] [1, 2] : tensor<8x8xf32> to tensor<4xf32>
///   return
/// }
/// ```
#[derive(Op)]
#[op(
    name = "tensor.extract_slice",
    traits(pure),
    verify,
    format = "$source `` $offsets $sizes $strides attr-dict `:` type($source) `to` type($result)"
)]
pub struct ExtractSlice {
    /// The tensor.
    #[operand(RankedTensor)]
    pub source: Value,
    /// The elements to take.
    #[group]
    pub slice: Slice,
    /// Those elements.
    #[result(RankedTensor, name = "extracted_slice")]
    pub result: Type,
}

impl Verify for ExtractSliceRef<'_> {
    fn verify(self) -> VerifyResult {
        self.slice().check(*self, self.source(), self.result())
    }
}

/// A tensor with a slice replaced. The source may leave out dimensions of size one.
///
/// ```mlir
/// func.func @f(%row: tensor<8xf32>, %t: tensor<8x8xf32>, %i: index) {
///   %inserted_slice = tensor.insert_slice %row into %t[%i, 0] [1, 8] [1, 1] : tensor<8xf32> into tensor<8x8xf32>
///   return
/// }
/// ```
#[derive(Op)]
#[op(
    name = "tensor.insert_slice",
    traits(pure),
    verify,
    format = "$source `into` $destination `` $offsets $sizes $strides attr-dict `:` type($source) `into` type($destination)"
)]
pub struct InsertSlice {
    /// The new elements.
    #[operand(RankedTensor)]
    pub source: Value,
    /// The tensor.
    #[operand(RankedTensor)]
    pub destination: Value,
    /// The elements to replace.
    #[group]
    pub slice: Slice,
    /// The changed tensor.
    #[result(same_as = destination, name = "inserted_slice")]
    pub result: Inferred,
}

impl Verify for InsertSliceRef<'_> {
    fn verify(self) -> VerifyResult {
        self.slice().check(*self, self.destination(), self.source())
    }
}

destinations!(InsertSliceRef => InsertSlice::DESTINATION;);

/// Writes one thread's slice of a tensor that the threads of an `scf.forall` share.
///
/// ```mlir
/// func.func @f(%one: tensor<1xf32>, %t: tensor<8xf32>) {
///   %0 = scf.forall (%i) in (8) shared_outs(%all = %t) -> (tensor<8xf32>) {
///     scf.forall.in_parallel {
///       tensor.parallel_insert_slice %one into %all[%i] [1] [1] : tensor<1xf32> into tensor<8xf32>
///     }
///   }
///   return
/// }
/// ```
#[derive(Op)]
#[op(
    name = "tensor.parallel_insert_slice",
    verify,
    format = "$source `into` $destination `` $offsets $sizes $strides attr-dict `:` type($source) `into` type($destination)"
)]
pub struct ParallelInsertSlice {
    /// The new elements.
    #[operand(RankedTensor)]
    pub source: Value,
    /// The shared tensor.
    #[operand(RankedTensor)]
    pub destination: Value,
    /// The elements to replace.
    #[group]
    pub slice: Slice,
}

impl Verify for ParallelInsertSliceRef<'_> {
    fn verify(self) -> VerifyResult {
        let is_in_place =
            self.parent().is_some_and(|parent| parent.is::<InParallel>() || !parent.is_registered());
        ensure!(self, is_in_place, "must be directly inside `scf.forall.in_parallel`");
        self.slice().check(*self, self.destination(), self.source())
    }
}

#[op_interface]
impl<'ir> ParallelCombining<'ir> for ParallelInsertSliceRef<'ir> {
    fn destinations(self) -> Values<'ir> {
        self.field_values(ParallelInsertSlice::DESTINATION)
    }
}
