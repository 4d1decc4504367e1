//! `opweave-opt`: reads, verifies and prints MLIR, as `mlir-opt` does.

use std::process::ExitCode;

fn main() -> ExitCode {
    opweave::driver::main(&[
        &opweave_standard::DIALECT,
        &opweave_vector::DIALECT,
        &opweave_acc::DIALECT,
        &opweave_spirv::DIALECT,
        &opweave_kernel::DIALECT,
    ])
}
