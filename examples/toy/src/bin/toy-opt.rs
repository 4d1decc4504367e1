//! Reads, verifies and prints the `toy` dialect, with the flags of `mlir-opt`.

fn main() -> std::process::ExitCode {
    opweave::driver::main(&[&opweave_toy::DIALECT])
}
