//! What ten times the input costs `opweave-opt`, for each pass and for input that invites quadratic time.

#[path = "../../tests/tests/all/rewriting/shapes.rs"]
mod shapes;

#[path = "../../tests/tests/all/analyses/shapes.rs"]
mod analysis_shapes;

use std::fs;
use std::path::Path;
use std::process::Stdio;
use std::time::Instant;

use anyhow::{Result, ensure};

use crate::extremes::lines;
use crate::process::{our_tool, peak_megabytes, reporting_peak};
use crate::{Ratio, median, workloads};

const SAXPY: &str = include_str!("../../examples/offload/saxpy.mlir");
const STORE: &str = "memref.store %x, %m[%n] : memref<?xi32>";
const PARAMETERS: &str = "%x: i32, %c: i1, %n: index, %m: memref<?xi32>";
const SPECIALIZE: &str = "--acc-specialize-device-type=device-type=nvidia";
const OUTLINE: &str = "--convert-acc-to-shader";

/// A name, the maker of the input and its smaller size, the flags, and whether the input is valid.
type Row<'a> = (&'a str, fn(usize) -> String, usize, &'a [&'a str], bool);

const ROWS: [Row<'_>; 11] = [
    ("canonicalize", workloads::cfg, 50_000, &["--canonicalize"], true),
    ("dead loop values", dead_loop_values, 5000, &["--canonicalize"], true),
    ("cse", workloads::flat, 50_000, &["--cse"], true),
    ("symbol-dce", crate::extremes::symbols, 20_000, &["--symbol-dce"], true),
    ("calls in a loop", calls_in_a_loop, 5000, &["--inline"], true),
    ("masks", workloads::masks, 50_000, &["--lower-vector-mask", "--annotate-shuffle-kinds"], true),
    ("device types", workloads::acc, 50_000, &[SPECIALIZE], true),
    ("shared data", shared_data, 10_000, &[SPECIALIZE], true),
    ("kernels", kernels, 500, &[OUTLINE], true),
    ("kernels to SPIR-V", kernels, 500, &[OUTLINE, "--emit-spirv"], true),
    ("errors", errors, 20_000, &[], false),
];

/// These have no peer, and so give no ratio.
pub fn run(scratch: &Path) -> Result<Vec<Ratio>> {
    println!("| Input | Size | Time | At ten times the size | Memory |\n|---|--:|--:|--:|--:|");
    let shapes = shapes::SHAPES.map(|(name, make, pass)| -> Row<'_> {
        (name, make, 5000, if pass == "inline" { &["--inline"] } else { &["--canonicalize"] }, true)
    });
    for row @ (name, _, size, ..) in ROWS.iter().chain(&shapes) {
        let ([time, memory], [more_time, more_memory]) =
            (cost(scratch, row, *size)?, cost(scratch, row, 10 * size)?);
        println!(
            "| {name} | {size} | {:.0} ms | {:.1}x | {:.1}x |",
            1000.0 * time,
            more_time / time,
            more_memory / memory
        );
    }
    run_general_passes(scratch)?;
    Ok(Vec::new())
}

/// For each shape, the pass whose time grows most.
fn run_general_passes(scratch: &Path) -> Result<()> {
    println!(
        "\n| Input | Size | Pass that grows most | Time | At ten times the size |\n|---|--:|---|--:|--:|"
    );
    for (name, make, size) in analysis_shapes::SHAPES {
        let mut worst = (0.0, 0.0, "");
        for pass in analysis_shapes::PASSES {
            let flag = format!("--{pass}");
            let row = (name, make, size, &[flag.as_str()][..], true);
            let ([time, _], [more_time, _]) = (cost(scratch, &row, size)?, cost(scratch, &row, 10 * size)?);
            if more_time / time > worst.0 {
                worst = (more_time / time, time, pass);
            }
        }
        let (growth, time, pass) = worst;
        println!("| {name} | {size} | `{pass}` | {:.0} ms | {growth:.1}x |", 1000.0 * time);
    }
    Ok(())
}

/// The median of the seconds, and the peak of memory.
fn cost(scratch: &Path, &(name, make, _, flags, is_valid): &Row<'_>, size: usize) -> Result<[f64; 2]> {
    let [input, peak] = ["in.mlir", "peak"].map(|name| scratch.join(name));
    fs::write(&input, make(size))?;
    let mut command = reporting_peak(&our_tool(), &peak);
    command.arg(&input).args(flags).stdout(Stdio::null()).stderr(Stdio::null());
    let mut seconds = Vec::new();
    for _ in 0..3 {
        let start = Instant::now();
        ensure!(command.status()?.code() == Some((!is_valid).into()), "{name}: the exit status is wrong");
        seconds.push(start.elapsed().as_secs_f64());
    }
    Ok([median(seconds), peak_megabytes(&peak)?])
}

fn function(name: &str, body: &str) -> String {
    format!("func.func @{name}({PARAMETERS}) {{\n{body}\nreturn\n}}\n")
}

/// Each is needed only by the next, and the last by nothing.
fn dead_loop_values(values: usize) -> String {
    let list = |item: fn(usize) -> String| (0..values).map(item).collect::<Vec<_>>().join(", ");
    let (inits, yields, types) =
        (list(|lane| format!("%a{lane} = %x")), list(|lane| format!("%b{lane}")), list(|_| "i32".into()));
    let body = lines(values, |lane| format!("%b{lane} = arith.muli %a{}, %x : i32", lane.saturating_sub(1)));
    let header = format!("%r:{values} = scf.for %i = %start to %n step %n iter_args({inits}) -> ({types})");
    function(
        "f",
        &format!(
            "%start = arith.constant 0 : index\n{header} {{\n{body}\n{STORE}\nscf.yield {yields} : {types}\n}}"
        ),
    )
}

fn calls_in_a_loop(calls: usize) -> String {
    let body =
        lines(calls, |_| "func.call @g(%x, %c, %n, %m) : (i32, i1, index, memref<?xi32>) -> ()".into());
    let header = "acc.loop control(%i : index) = (%n : index) to (%n : index) step (%n : index)";
    function("g", &format!("scf.if %c {{ {STORE} }}"))
        + &function(
            "f",
            &format!("{header} {{\n{body}\nacc.yield\n}} attributes {{seq = [#acc.device_type<none>]}}"),
        )
}

/// Constructs that all list one data op.
fn shared_data(constructs: usize) -> String {
    let body = lines(constructs, |_| {
        format!("acc.parallel dataOperands(%d : memref<?xi32>) {{\n{STORE}\nacc.yield\n}}")
    });
    function("f", &format!("%d = acc.copyin varPtr(%m : memref<?xi32>) -> memref<?xi32>\n{body}"))
}

fn kernels(count: usize) -> String {
    lines(count, |number| SAXPY.replace("@saxpy", &format!("@saxpy{number}")))
}

fn errors(count: usize) -> String {
    function("f", &lines(count, |number| format!("%{number} = arith.addf %x, %x : i32")))
}
