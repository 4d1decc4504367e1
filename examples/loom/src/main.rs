//! `loom-opt`: reads, verifies, transforms and prints this dialect and the bundled ones.

fn main() -> std::process::ExitCode {
    opweave::driver::main(&[&loom_dialect::DIALECT, &opweave_opt::DIALECT])
}
