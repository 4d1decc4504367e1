//! What a user waits for: a crate with a dialect, built with opweave and with pliron.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::Result;

use crate::{Ratio, median, output, repository};

/// An op with two operands and a result of one type, an attribute and a format.
fn opweave_op(number: usize) -> String {
    format!(
        r#"#[derive(Op)]
        #[op(name = "my.op{number}", format = "$lhs `,` $rhs `by` $step attr-dict `:` type($result)")]
        pub struct Op{number} {{
            #[operand] pub lhs: Value,
            #[operand(same_as = lhs)] pub rhs: Value,
            #[attr] pub step: IntegerAttr,
            #[result(same_as = lhs)] pub result: Inferred,
        }}"#
    )
}

fn pliron_op(number: usize) -> String {
    format!(
        r#"#[pliron_op(
            name = "my.op{number}",
            format = "$0 `, ` $1 ` by ` attr($step{number}, $IntegerAttr) ` : ` type($0)",
            interfaces = [NOpdsInterface<2>, OneResultInterface, SameOperandsType, SameResultsType, SameOperandsAndResultType],
            attributes = (step{number}: IntegerAttr),
            verifier = "succ",
        )]
        pub struct Op{number};"#
    )
}

/// A user's crate on one framework.
struct Project {
    folder: PathBuf,
    imports: &'static str,
    op: fn(usize) -> String,
}

impl Project {
    fn new(
        folder: PathBuf,
        dependency: &str,
        imports: &'static str,
        op: fn(usize) -> String,
    ) -> Result<Self> {
        fs::create_dir_all(folder.join("src"))?;
        let manifest = format!(
            "[package]\nname = \"my\"\nedition = \"2024\"\n[workspace]\n[dependencies]\n{dependency}\n"
        );
        fs::write(folder.join("Cargo.toml"), manifest)?;
        let project = Self { folder, imports, op };
        project.cargo(1, &["fetch"]).map(|_| project)
    }

    /// Writes a dialect of this many ops, and gives the seconds that Cargo then takes.
    fn cargo(&self, ops: usize, arguments: &[&str]) -> Result<f64> {
        let source = self.imports.to_owned() + &(0..ops).map(self.op).collect::<String>();
        fs::write(self.folder.join("src/lib.rs"), source)?;
        let start = Instant::now();
        output(
            Command::new("cargo")
                .args(arguments)
                .current_dir(&self.folder)
                .env("CARGO_INCREMENTAL", "0")
                .env_remove("CARGO_TARGET_DIR"),
        )?;
        Ok(start.elapsed().as_secs_f64())
    }
}

const DEBUG: &[&str] = &["build"];
const RELEASE: &[&str] = &["build", "--release"];

/// A name, the command that prepares each build, the number of ops, the build, and the goal.
type Row = (&'static str, &'static [&'static str], usize, &'static [&'static str], f64);

const ROWS: [Row; 3] = [
    ("first dialect, cold, debug", &["clean"], 1, DEBUG, 1.0),
    ("100 ops, debug", DEBUG, 100, DEBUG, 4.0),
    ("100 ops, release", RELEASE, 100, RELEASE, 4.0),
];

pub fn run(scratch: &Path) -> Result<Vec<Ratio>> {
    let dependency = format!("opweave = {{ path = {:?} }}", repository().join("core"));
    let imports =
        "use pliron::builtin::{attributes::IntegerAttr, op_interfaces::*}; use pliron::derive::pliron_op;";
    let projects = [
        Project::new(scratch.join("pliron"), "pliron = \"=0.20.0\"", imports, pliron_op)?,
        Project::new(scratch.join("opweave"), &dependency, "use opweave::prelude::*;", opweave_op)?,
    ];
    println!("| Build | pliron | opweave | Speed | Goal |\n|---|--:|--:|--:|--:|");
    ROWS.into_iter().map(|row| race(&projects, row)).collect()
}

fn race(projects: &[Project; 2], (name, preparation, ops, build, goal): Row) -> Result<Ratio> {
    let mut seconds = [Vec::new(), Vec::new()];
    for _ in 0..3 {
        for (project, samples) in projects.iter().zip(&mut seconds) {
            project.cargo(1, preparation)?;
            samples.push(project.cargo(ops, build)?);
        }
    }
    let [theirs, ours] = seconds.map(median);
    println!("| {name} | {theirs:.1} s | {ours:.1} s | {:.1}x | {goal}x |", theirs / ours);
    Ok(Ratio { name: name.into(), measured: theirs / ours, goal })
}
