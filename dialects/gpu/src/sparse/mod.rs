//! Calls into a device's library for sparse linear algebra, which knows matrices by handles.

mod handles;
mod products;

pub use handles::*;
use opweave::prelude::*;
pub use products::*;

/// The handle of a dense vector or matrix.
#[derive(Type, Clone, Debug, Default, PartialEq, Eq, Hash)]
#[ty(name = "gpu.sparse.dntensor_handle")]
pub struct DenseHandle;

/// The handle of a sparse matrix.
#[derive(Type, Clone, Debug, Default, PartialEq, Eq, Hash)]
#[ty(name = "gpu.sparse.spmat_handle")]
pub struct SparseHandle;

/// The handle of a product of two sparse matrices that is being computed.
#[derive(Type, Clone, Debug, Default, PartialEq, Eq, Hash)]
#[ty(name = "gpu.sparse.spgemmop_handle")]
pub struct ProductHandle;

/// How a matrix enters a product.
#[derive(Enum, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[attr(name = "gpu.mat_transpose_mode", bare)]
pub enum TransposeMode {
    /// As it is.
    #[default]
    #[attr(name = "NON_TRANSPOSE")]
    Plain,
    /// With rows and columns swapped.
    #[attr(name = "TRANSPOSE")]
    Transposed,
    /// The same, with each element conjugated.
    #[attr(name = "CONJUGATE_TRANSPOSE")]
    Adjoint,
}

/// How a dense matrix comes to have two zeros in each four elements.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "gpu.prune_2to4_spmat_flag", bare)]
pub enum Pruning {
    /// It has them already.
    #[attr(name = "NONE")]
    None,
    /// The library drops elements.
    #[attr(name = "PRUNE_ONLY")]
    Prune,
    /// The library drops elements, and checks the outcome.
    #[attr(name = "PRUNE_AND_CHECK")]
    PruneAndCheck,
}

/// A step of the product of two sparse matrices.
#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "gpu.spgemm_work_estimation_or_compute_kind", bare)]
pub enum ProductStep {
    /// Finds out how much work it is.
    #[attr(name = "WORK_ESTIMATION")]
    Estimate,
    /// Does the work.
    #[attr(name = "COMPUTE")]
    Compute,
}
