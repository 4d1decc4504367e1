//! Whole processes: `opweave-opt` beside `mlir-opt`. A row counts only if our output is right.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Result, ensure};

use crate::{Ratio, extremes, llvm, median, output, repository, workloads};

const GENERIC: &str = "--mlir-print-op-generic";
const LOCATIONS: &str = "--mlir-print-debuginfo";
const UNREGISTERED: &str = "--allow-unregistered-dialect";
const CLEAN_UP: &str = "--pass-pipeline=builtin.module(func.func(canonicalize,cse))";
const OPTIMIZE: &str =
    "--pass-pipeline=builtin.module(func.func(mem2reg,sccp,loop-invariant-code-motion,canonicalize,cse))";

/// A name, the maker of the input and its size, the flags, and the goal for speed.
type Row = (&'static str, fn(usize) -> String, usize, &'static [&'static str], f64);

pub fn usual(scratch: &Path) -> Result<Vec<Ratio>> {
    let rows: [Row; 13] = [
        ("small", workloads::mixed, 200, &[], 10.0),
        ("mixed", workloads::mixed, 400_000, &[], 10.0),
        ("generic", workloads::mixed, 400_000, &[GENERIC], 10.0),
        ("acc", workloads::acc, 400_000, &[], 10.0),
        ("masks", workloads::masks, 400_000, &[], 10.0),
        ("flat", workloads::flat, 400_000, &[], 10.0),
        ("cfg", workloads::cfg, 200_000, &[], 10.0),
        ("weights", workloads::weights, 2_000_000, &[], 10.0),
        ("clean-fold", workloads::fold, 400_000, &[CLEAN_UP], 10.0),
        ("clean-mixed", workloads::mixed, 400_000, &[CLEAN_UP], 10.0),
        ("clean-cfg", workloads::cfg, 200_000, &[CLEAN_UP], 10.0),
        ("lower-masks", workloads::masks, 400_000, &["--lower-vector-mask"], 10.0),
        ("optimize", workloads::naive, 400_000, &[OPTIMIZE], 10.0),
    ];
    table(scratch, &rows)
}

/// These have no goal; they show what to look at next.
pub fn extremes(scratch: &Path) -> Result<Vec<Ratio>> {
    let rows: [Row; 11] = [
        ("locations", workloads::mixed, 200_000, &[LOCATIONS], 0.0),
        ("hex constants", extremes::hex_constants, 8_000_000, &[], 0.0),
        ("scalar floats", extremes::scalar_floats, 200_000, &[], 0.0),
        ("symbols", extremes::symbols, 100_000, &[], 0.0),
        ("nesting", extremes::nesting, 100_000, &[], 0.0),
        ("wide ops", extremes::wide_ops, 1_000_000, &[], 0.0),
        ("a million uses", extremes::many_uses, 1_000_000, &[], 0.0),
        ("unregistered", extremes::unregistered, 200_000, &[UNREGISTERED], 0.0),
        ("affine maps", extremes::maps, 100_000, &[UNREGISTERED], 0.0),
        ("one dictionary", extremes::dictionary, 100_000, &[UNREGISTERED], 0.0),
        ("inlining", workloads::mixed, 100_000, &["--inline"], 0.0),
    ];
    table(scratch, &rows).map(|_| Vec::new())
}

fn table(scratch: &Path, rows: &[Row]) -> Result<Vec<Ratio>> {
    println!(
        "| Input | mlir-opt | opweave-opt | Speed | mlir-opt | opweave-opt | Memory |\n|---|--:|--:|--:|--:|--:|--:|"
    );
    let mut ratios = rows.iter().map(|row| race(scratch, row)).collect::<Result<Vec<_>>>()?;
    let measured = ratios.iter().map(|&(_, memory)| memory).fold(f64::INFINITY, f64::min);
    ratios.push((Ratio { name: "memory, worst row".into(), measured, goal: 3.0 }, 0.0));
    Ok(ratios.into_iter().map(|(ratio, _)| ratio).collect())
}

pub fn our_tool() -> PathBuf {
    repository().join("target/release/opweave-opt")
}

/// Runs `tool`, and writes its peak of memory to `report`.
pub fn reporting_peak(tool: &Path, report: &Path) -> Command {
    let mut command = Command::new("/usr/bin/time");
    command.args(["-qf%M", "-o"]).args([report, tool]);
    command
}

pub fn peak_megabytes(report: &Path) -> Result<f64> {
    Ok(fs::read_to_string(report)?.trim().parse::<f64>()? / 1024.0)
}

/// The ratios of speed and of memory.
fn race(scratch: &Path, &(name, make, size, flags, goal): &Row) -> Result<(Ratio, f64)> {
    let [input, theirs, ours] = ["in.mlir", "theirs.mlir", "ours.mlir"].map(|name| scratch.join(name));
    let tools = [(llvm("bin/mlir-opt"), &theirs), (our_tool(), &ours)];
    let scale = std::env::var("SCALE").map_or(Ok(1.0), |scale| scale.parse())?;
    fs::write(&input, make((size as f64 * scale) as usize))?;
    if flags == [GENERIC] || flags == [LOCATIONS] {
        fs::write(&input, output(Command::new(&tools[0].0).arg(&input).args(flags))?)?;
    }
    let (mut megabytes, mut seconds) = (Vec::new(), [Vec::new(), Vec::new()]);
    for (tool, out) in &tools {
        let peak = scratch.join("peak");
        output(reporting_peak(tool, &peak).arg(&input).args(flags).arg("-o").arg(out))?;
        megabytes.push(peak_megabytes(&peak)?);
    }
    for _ in 0..if size < 1000 { 21 } else { 3 } {
        for ((tool, out), samples) in tools.iter().zip(&mut seconds) {
            // Replacing a file can make the file system flush it.
            fs::remove_file(out)?;
            let start = Instant::now();
            ensure!(
                Command::new(tool)
                    .arg(&input)
                    .args(flags)
                    .arg("-o")
                    .arg(out)
                    .stdin(Stdio::null())
                    .status()?
                    .success()
            );
            samples.push(start.elapsed().as_secs_f64());
        }
    }
    check(name, flags, &theirs, &ours)?;
    let [slow, fast] = seconds.map(|samples| 1000.0 * median(samples));
    let (speed, memory) = (slow / fast, megabytes[0] / megabytes[1]);
    println!(
        "| {name} | {slow:.0} ms | {fast:.1} ms | {speed:.1}x | {:.0} MB | {:.0} MB | {memory:.1}x |",
        megabytes[0], megabytes[1]
    );
    Ok((Ratio { name: name.into(), measured: speed, goal }, memory))
}

/// Without passes the bytes must be equal. With them `mlir-opt` must accept ours, at most 5% longer after clean-up.
fn check(name: &str, flags: &[&str], theirs: &Path, ours: &Path) -> Result<()> {
    let [wanted, got] = [fs::read_to_string(theirs)?, fs::read_to_string(ours)?];
    if flags.iter().all(|flag| flag.starts_with("--mlir-print") || flag.starts_with("--allow")) {
        ensure!(got == wanted, "{name}: the output differs from mlir-opt's");
    } else {
        output(Command::new(llvm("bin/mlir-opt")).arg(ours).args(["-o", "/dev/null"]))?;
        ensure!(
            !matches!(flags, [CLEAN_UP | OPTIMIZE])
                || got.lines().count() * 100 <= wanted.lines().count() * 105,
            "{name}: too much is left"
        );
    }
    Ok(())
}
