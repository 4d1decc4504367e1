//! Reads, optimizes and prints the `imp` dialect.

fn main() -> std::process::ExitCode {
    opweave::driver::main(&[&opweave_imp::DIALECT])
}
