//! What a user waits for: a crate with a dialect, built with opweave and with pliron.

use std::fs;
use std::path::Path;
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

/// Seconds for a cold debug build with one op, and for 100 ops in debug and in release with the dependencies built.
fn measure(folder: &Path, dependency: &str, imports: &str, op: fn(usize) -> String) -> Result<[f64; 3]> {
    fs::create_dir_all(folder.join("src"))?;
    let manifest =
        format!("[package]\nname = \"my\"\nedition = \"2024\"\n[workspace]\n[dependencies]\n{dependency}\n");
    fs::write(folder.join("Cargo.toml"), manifest)?;
    let build = |ops: usize, arguments: &[&str]| -> Result<f64> {
        fs::write(folder.join("src/lib.rs"), imports.to_owned() + &(0..ops).map(op).collect::<String>())?;
        let start = Instant::now();
        output(
            Command::new("cargo")
                .args(arguments)
                .current_dir(folder)
                .env("CARGO_INCREMENTAL", "0")
                .env_remove("CARGO_TARGET_DIR"),
        )?;
        Ok(start.elapsed().as_secs_f64())
    };
    build(1, &["fetch"])?;
    let from_scratch = |_| build(1, &["clean"]).and_then(|_| build(1, &["build"]));
    let cold = (0..3).map(from_scratch).collect::<Result<_>>().map(median)?;
    build(1, &["build", "--release"])?;
    let thrice = |arguments| (0..3).map(|_| build(100, arguments)).collect::<Result<_>>().map(median);
    Ok([cold, thrice(&["build"])?, thrice(&["build", "--release"])?])
}

pub fn run(scratch: &Path) -> Result<Vec<Ratio>> {
    let dependency = format!("opweave = {{ path = {:?} }}", repository().join("core"));
    let ours = measure(&scratch.join("opweave"), &dependency, "use opweave::prelude::*;", opweave_op)?;
    let imports =
        "use pliron::builtin::{attributes::IntegerAttr, op_interfaces::*}; use pliron::derive::pliron_op;";
    let theirs = measure(&scratch.join("pliron"), "pliron = \"=0.20.0\"", imports, pliron_op)?;
    println!("| Build | pliron | opweave | Speed | Goal |\n|---|--:|--:|--:|--:|");
    let rows = [("first dialect, cold, debug", 2.0), ("100 ops, debug", 4.0), ("100 ops, release", 4.0)];
    let row = |(((name, goal), ours), theirs): (((&str, f64), f64), f64)| {
        println!("| {name} | {theirs:.1} s | {ours:.1} s | {:.1}x | {goal}x |", theirs / ours);
        Ratio { name: name.into(), measured: theirs / ours, goal }
    };
    Ok(rows.into_iter().zip(ours).zip(theirs).map(row).collect())
}
