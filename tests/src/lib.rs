//! What the tests share. They run in this package's folder.
//!
//! | Command | Runs |
//! |---|---|
//! | `cargo test -p opweave-tests` | all that needs only Rust |
//! | `CASES=cases/arith cargo test -p opweave-tests cases::` | the cases of one folder or file |
//! | `BLESS=1 CASES=cases/arith cargo test -p opweave-tests cases::` | the same, and writes their `.out` files |
//! | `cargo test -p opweave-tests -- --ignored` | the comparisons with outside programs |

use std::io::{Seek, Write};
use std::path::PathBuf;
use std::process::{Command, Output};

use opweave::testing::Suite;
use opweave::{Context, Dialect};

/// Every dialect of the workspace.
pub static DIALECTS: &[&Dialect] = &[
    // One on each line.
    &opweave_acc::DIALECT,
    &opweave_gcn::DIALECT,
    &opweave_gpu::DIALECT,
    &opweave_kernel::DIALECT,
    &opweave_llvm::DIALECT,
    &opweave_spirv::DIALECT,
    &opweave_standard::DIALECT,
    &opweave_structured::DIALECT,
    &opweave_toy::DIALECT,
    &opweave_vector::DIALECT,
];

/// How the files in `cases/` are run.
pub static SUITE: Suite<'_> = Suite::new(DIALECTS).with_flags(&["--allow-unregistered-dialect"]);

/// A context with every dialect, which accepts unregistered ones too.
pub fn context() -> Context {
    Context::new(DIALECTS).allow_unregistered(true)
}

/// A command for a program of LLVM 22, which is installed under `LLVM_ROOT`.
pub fn llvm(program: &str) -> Command {
    let root = std::env::var_os("LLVM_ROOT").unwrap_or_else(|| "/usr/lib/llvm-22".into());
    Command::new(PathBuf::from(root).join("bin").join(program))
}

/// Runs a command with `input` as its standard input.
///
/// # Panics
/// If it cannot be started.
#[track_caller]
pub fn run_with_input(command: &mut Command, input: impl AsRef<[u8]>) -> Output {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input.as_ref()).and_then(|()| file.rewind()).unwrap();
    match command.stdin(file).output() {
        Ok(output) => output,
        Err(error) => panic!("cannot run {command:?}: {error}"),
    }
}

/// Runs the code in the manual's page on rules.
#[cfg(doctest)]
#[doc = include_str!("../../docs/rules.md")]
struct RulesManual;
