//! Reads, transforms and prints the `jobs` dialect.

fn main() -> std::process::ExitCode {
    opweave::driver::main(&[&jobs::DIALECT])
}
