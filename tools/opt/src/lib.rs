//! The dialects that come with opweave.

use opweave::Dialect;

/// All dialects that `opweave-opt` knows.
pub static DIALECT: Dialect = Dialect::bundle(&[
    &opweave_standard::DIALECT,
    &opweave_structured::DIALECT,
    &opweave_vector::DIALECT,
    &opweave_acc::DIALECT,
    &opweave_gpu::DIALECT,
    &opweave_spirv::DIALECT,
    &opweave_kernel::DIALECT,
    &opweave_llvm::DIALECT,
]);
