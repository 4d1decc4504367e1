//! Why an import fails.

use std::io;
use std::path::PathBuf;

/// Why a dialect cannot be imported.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No `llvm-tblgen` was found.
    #[error(
        "cannot find `llvm-tblgen`; install LLVM (on Debian and Ubuntu `apt install llvm-22 libmlir-22-dev`, with \
         Homebrew `brew install llvm`), or set `LLVM_TBLGEN` to the program, or pass the output of \
         `llvm-tblgen --dump-json` as the file"
    )]
    NoTableGen,
    /// `llvm-tblgen` refused the source, with these messages.
    #[error("`llvm-tblgen` refuses the file; are its folders given with `-I`?\n{0}")]
    TableGen(String),
    /// The JSON is not that of `llvm-tblgen`.
    #[error("this is not the output of `llvm-tblgen --dump-json`: {0}")]
    Json(String),
    /// The dialect is missing or ambiguous, or its name cannot be used.
    #[error("{0}")]
    Dialect(String),
    /// A file would be overwritten.
    #[error("`{}` exists; choose another folder, or pass `--force` to overwrite it", .0.display())]
    Exists(PathBuf),
    /// The checkout lacks the crates.
    #[error("`{}` is not a checkout of opweave: it has no `core/Cargo.toml`", .0.display())]
    NoCheckout(PathBuf),
    /// A file cannot be read or written, or a program cannot be run.
    #[error("`{}`: {}", .0.display(), .1)]
    Io(PathBuf, #[source] io::Error),
}
