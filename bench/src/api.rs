//! The same work through three APIs: ours, MLIR's in C++, and pliron's.
//!
//! Each builds one function with a chain of `OPS` additions, and times that and what follows, per operation.
//! The verifier is timed on a generated module of varied ops instead, in a context that has verified nothing yet.

use std::hint::black_box;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result};

use crate::{Ratio, api_opweave, api_pliron, llvm, median, output, repository, workloads};

pub const OPS: usize = 100_000;
const ROUNDS: usize = 9;
const GOALS: [(&str, f64); 7] = [
    ("build", 3.0),
    ("interface", 3.0),
    ("walk", 2.0),
    ("segment", 2.0),
    ("keyed", 1.0),
    ("verify", 5.0),
    ("clone", 10.0),
];

/// Nanoseconds per operation, by task.
#[derive(Default)]
pub struct Samples(Vec<(String, f64)>);

impl Samples {
    pub fn time<T>(&mut self, task: &str, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let value = black_box(work());
        self.0.push((task.into(), start.elapsed().as_nanos() as f64 / OPS as f64));
        value
    }

    fn median(&self, task: &str) -> Option<f64> {
        let samples: Vec<_> =
            self.0.iter().filter(|(other, _)| other == task).map(|&(_, time)| time).collect();
        (!samples.is_empty()).then(|| median(samples))
    }
}

pub fn run(scratch: &Path) -> Result<Vec<Ratio>> {
    let program = scratch.join("api_mlir");
    let mut compile = Command::new(llvm("bin/clang++"));
    compile.args(["-O2", "-std=c++17", "-DNDEBUG", "-w"]).arg(repository().join("bench/api_mlir.cpp"));
    compile
        .arg("-I")
        .arg(llvm("include"))
        .arg("-L")
        .arg(llvm("lib"))
        .args(["-lMLIR", "-lLLVM", "-o"])
        .arg(&program);
    output(&mut compile)?;
    let (varied, varied_file) = (workloads::mixed(OPS), scratch.join("varied.mlir"));
    std::fs::write(&varied_file, &varied)?;
    let [mut ours, mut mlir, mut pliron] = [(); 3].map(|()| Samples::default());
    for _ in 0..ROUNDS {
        api_opweave::measure(&mut ours, &varied)?;
        api_pliron::measure(&mut pliron);
        for line in output(
            Command::new(&program)
                .arg(OPS.to_string())
                .arg(repository().join("bench/clauses.mlir"))
                .arg(&varied_file)
                .env("LD_LIBRARY_PATH", llvm("lib")),
        )?
        .lines()
        {
            let (task, time) = line.split_once(' ').context("a line is a task and a time")?;
            mlir.0.push((task.into(), time.parse()?));
        }
    }
    println!("| ns per operation | MLIR | pliron | opweave | Speed | Goal |\n|---|--:|--:|--:|--:|--:|");
    let row = |(task, goal): (&str, f64)| {
        let times = [&mlir, &pliron, &ours].map(|samples| samples.median(task));
        let measured = times[..2]
            .iter()
            .flatten()
            .copied()
            .reduce(f64::min)
            .zip(times[2])
            .map(|(best, ours)| best / ours);
        let (measured, shown) = (
            measured.context("a task was not timed")?,
            times.map(|time| time.map(|time| format!("{time:.1}"))),
        );
        println!(
            "| {task} | {} | {measured:.1}x | {goal}x |",
            shown.map(Option::unwrap_or_default).join(" | ")
        );
        Ok(Ratio { name: format!("API: {task}"), measured, goal })
    };
    GOALS.into_iter().map(row).collect()
}
