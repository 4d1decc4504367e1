//! Times opweave beside its peers, in alternation, and prints the figures as Markdown.
//!
//! Run it through `bench/run`. The arguments choose sections; with none, all run.

mod api;
mod api_opweave;
mod api_pliron;
mod chart;
mod compile_time;
mod extremes;
mod import;
mod process;
mod scaling;
mod workloads;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

/// How many times better opweave is than a peer at one thing.
pub struct Ratio {
    name: String,
    measured: f64,
    goal: f64,
}

/// Prints a table, given a scratch folder.
type Section = fn(&Path) -> Result<Vec<Ratio>>;

fn main() -> Result<()> {
    let chosen: Vec<String> = std::env::args().skip(1).collect();
    let sections: [(&str, Section); 7] = [
        ("text", process::usual),
        ("extremes", process::extremes),
        ("scaling", scaling::run),
        ("api", api::run),
        ("compile", compile_time::run),
        ("import", import::run),
        ("spirv", spirv),
    ];
    for name in &chosen {
        let known = sections.map(|(known, _)| known);
        ensure!(known.contains(&name.as_str()), "the sections are {}", known.join(", "));
    }
    let (scratch, mut ratios) = (tempfile::tempdir()?, Vec::new());
    for (name, run) in
        sections.iter().filter(|(name, _)| chosen.is_empty() || chosen.iter().any(|other| other == name))
    {
        println!("\n## {name}\n");
        ratios.extend(run(scratch.path())?);
    }
    let chart = repository().join("target/speed.svg");
    std::fs::write(&chart, chart::draw(&ratios))?;
    let short: Vec<_> =
        ratios.iter().filter(|ratio| ratio.measured < ratio.goal).map(|ratio| &*ratio.name).collect();
    println!("\nChart: {}\nShort of the goal: {short:?}", chart.display());
    Ok(())
}

/// The benchmark of the WGSL example, on its own shaders or on the folder that `SHADERS` names.
fn spirv(_: &Path) -> Result<Vec<Ratio>> {
    let mut bench = Command::new("cargo");
    bench.args(["bench", "-p", "opweave-wgsl", "--features", "bench", "--bench", "beside_naga", "--"]);
    let table = output(bench.args(std::env::var_os("SHADERS")).current_dir(repository()))?;
    print!("{table}");
    let total = table.split_once(" in all").and_then(|(before, _)| before.rsplit(' ').next());
    Ok(vec![Ratio { name: "SPIR-V".into(), measured: total.context("no total")?.parse()?, goal: 2.0 }])
}

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("the benchmarks are in the repository")
}

fn llvm(path: &str) -> PathBuf {
    Path::new(&std::env::var_os("LLVM_ROOT").unwrap_or("/usr/lib/llvm-22".into())).join(path)
}

/// The standard output of a command that must succeed.
fn output(command: &mut Command) -> Result<String> {
    let done = command.output().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(done.status.success(), "{command:?} failed: {}", String::from_utf8_lossy(&done.stderr));
    Ok(String::from_utf8(done.stdout)?)
}

fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}
