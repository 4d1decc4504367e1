//! Gets the records of a file from `llvm-tblgen`.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::{Error, Records};

impl Records {
    /// Reads a file of TableGen, with `includes` and its own folder as the places of other files. A file that
    /// begins with `{` is taken to be the JSON already.
    ///
    /// The program is `LLVM_TBLGEN`, or else the first `llvm-tblgen` in `LLVM_ROOT`, on the path or where packages put it.
    pub fn read(file: &Path, includes: &[PathBuf]) -> Result<Self, Error> {
        let source = fs::read(file).map_err(|error| Error::Io(file.into(), error))?;
        if source.trim_ascii_start().starts_with(b"{") {
            return Self::from_json(&source);
        }
        // A name that begins with a dash would be taken for a flag.
        let file = Path::new(".").join(file);
        let folders: Vec<_> = includes.iter().map(PathBuf::as_path).chain(file.parent()).collect();
        for program in programs() {
            let mut command = Command::new(&program);
            command.arg("--dump-json").arg(&file);
            command.args(folders.iter().flat_map(|&folder| [Path::new("-I"), folder]));
            match command.output() {
                Ok(output) if output.status.success() => return Self::from_json(&output.stdout),
                Ok(output) => {
                    return Err(Error::TableGen(String::from_utf8_lossy(&output.stderr).trim_end().into()));
                }
                Err(error) if error.kind() == ErrorKind::NotFound => {}
                Err(error) => return Err(Error::Io(program, error)),
            }
        }
        Err(Error::NoTableGen)
    }
}

/// Our text is that of MLIR 22, so that version comes first.
fn programs() -> Vec<PathBuf> {
    if let Some(program) = env::var_os("LLVM_TBLGEN") {
        return vec![program.into()];
    }
    let in_root = env::var_os("LLVM_ROOT").map(|root| Path::new(&root).join("bin/llvm-tblgen"));
    let usual = [
        "llvm-tblgen-22",
        "/usr/lib/llvm-22/bin/llvm-tblgen",
        "llvm-tblgen",
        "/opt/homebrew/opt/llvm/bin/llvm-tblgen",
    ];
    in_root.into_iter().chain(usual.map(PathBuf::from)).collect()
}
