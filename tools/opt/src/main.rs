//! `opweave-opt`: reads, verifies and prints MLIR, as `mlir-opt` does.

use std::process::ExitCode;

fn main() -> ExitCode {
    opweave::driver::main(&[&opweave_opt::DIALECT])
}
