//! The build of a large dialect: imported and built with Cargo, beside `mlir-tblgen` and clang.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::Result;

use crate::{Ratio, llvm, median, output, repository};

const SOURCE: &str = "include/mlir/Dialect/LLVMIR/ROCDLOps.td";

/// A name, the flag of clang, and the profile of Cargo.
const ROWS: [(&str, &str, &str); 2] =
    [("`rocdl`, debug", "-O0", "dev"), ("`rocdl`, release", "-O2", "release")];

pub fn run(scratch: &Path) -> Result<Vec<Ratio>> {
    let folder = scratch.join("rocdl");
    let mut import = Command::new("cargo");
    import
        .args(["run", "--release", "-p", "opweave-import", "--"])
        .arg(llvm(SOURCE))
        .arg("-I")
        .arg(llvm("include"));
    output(import.arg("--opweave").arg(repository()).arg("-o").arg(&folder).current_dir(repository()))?;

    println!("| Build | `mlir-tblgen` and clang | opweave | Speed | Goal |\n|---|--:|--:|--:|--:|");
    let race = |(name, flag, profile): (&str, _, _)| {
        // The first build is that of the dependencies.
        cargo(&folder, profile)?;
        let (mut theirs, mut ours) = (Vec::new(), Vec::new());
        for _ in 0..3 {
            theirs.push(clang(scratch, flag)?);
            ours.push(cargo(&folder, profile)?);
        }
        let (theirs, ours, goal) = (median(theirs), median(ours), 10.0);
        println!("| {name} | {theirs:.1} s | {ours:.1} s | {:.1}x | {goal}x |", theirs / ours);
        Ok(Ratio { name: name.into(), measured: theirs / ours, goal })
    };
    ROWS.into_iter().map(race).collect()
}

/// The seconds that the library takes to build anew.
fn cargo(folder: &Path, profile: &str) -> Result<f64> {
    let root = folder.join("src/lib.rs");
    fs::write(&root, fs::read(&root)?)?;
    let (start, mut build) = (Instant::now(), Command::new("cargo"));
    build.args(["build", "--lib", "--no-default-features", "--profile", profile]).current_dir(folder);
    output(
        build
            .env("CARGO_INCREMENTAL", "0")
            .env("CARGO_PROFILE_DEV_DEBUG", "false")
            .env_remove("CARGO_TARGET_DIR"),
    )?;
    Ok(start.elapsed().as_secs_f64())
}

/// The seconds that the ops take to generate and to compile.
fn clang(scratch: &Path, optimization: &str) -> Result<f64> {
    let (start, generated) = (Instant::now(), scratch.join("mlir/Dialect/LLVMIR"));
    fs::create_dir_all(&generated)?;
    for (action, file) in [("-gen-op-decls", "ROCDLOps.h.inc"), ("-gen-op-defs", "ROCDLOps.cpp.inc")] {
        let mut tblgen = Command::new(llvm("bin/mlir-tblgen"));
        output(
            tblgen
                .arg(action)
                .arg(llvm(SOURCE))
                .arg("-I")
                .arg(llvm("include"))
                .arg("-o")
                .arg(generated.join(file)),
        )?;
    }
    let mut compile = Command::new(llvm("bin/clang++"));
    compile
        .args(["-std=c++17", "-c", "-DNDEBUG", optimization, "-I"])
        .arg(scratch)
        .arg("-I")
        .arg(llvm("include"));
    output(compile.arg(repository().join("bench/rocdl.cpp")).arg("-o").arg(scratch.join("rocdl.o")))?;
    Ok(start.elapsed().as_secs_f64())
}
