//! `opweave-import`: turns a dialect in TableGen into a crate.

fn main() -> std::process::ExitCode {
    opweave_import::main()
}
