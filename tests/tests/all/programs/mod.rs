//! Random programs must print what their generator says, after every pipeline.
//!
//! `SEEDS=100..200` chooses other programs, and `PROGRAMS=folder` saves them.

mod arithmetic;
mod control;
mod masking;
mod program;
mod variables;

use std::ops::Range;

use opweave::prelude::*;
use opweave_tests::{context, llvm, run_with_input};

use self::control::Place;
use self::program::{CELLS, Machine, Program};

/// LLVM cannot run a `vector.mask`, so each pipeline lowers those at some point.
const PIPELINES: &[&str] = &[
    "lower-vector-mask",
    "canonicalize, lower-vector-mask",
    "cse, lower-vector-mask",
    "lower-vector-mask, func.func(canonicalize, cse)",
    "inline, symbol-dce, cse, canonicalize, lower-vector-mask, canonicalize, cse",
    "sccp, lower-vector-mask",
    "mem2reg, lower-vector-mask",
    "sroa, lower-vector-mask",
    "loop-invariant-code-motion, lower-vector-mask",
    "int-range-optimizations, lower-vector-mask",
    "remove-dead-values, lower-vector-mask",
    "control-flow-sink, lower-vector-mask",
    "symbol-privatize{exclude=main}, lower-vector-mask",
    "strip-debuginfo, lower-vector-mask",
    "reconcile-unrealized-casts, lower-vector-mask",
    "symbol-privatize{exclude=main}, strip-debuginfo, sroa, mem2reg, sccp, int-range-optimizations, \
     loop-invariant-code-motion, control-flow-sink, remove-dead-values, reconcile-unrealized-casts, \
     lower-vector-mask",
    "inline, func.func(sroa, mem2reg, sccp, loop-invariant-code-motion, canonicalize, cse, \
     int-range-optimizations, remove-dead-values, control-flow-sink), lower-vector-mask",
];

const TO_LLVM: &[&str] = &[
    "--lower-vector-multi-reduction",
    "--convert-vector-to-scf",
    "--lower-affine",
    "--convert-scf-to-cf",
    "--arith-expand",
    "--convert-vector-to-llvm=force-32bit-vector-indices=false",
    "--expand-strided-metadata",
    "--convert-to-llvm",
    "--reconcile-unrealized-casts",
];

fn seeds(usual: Range<u64>) -> Range<u64> {
    let Ok(text) = std::env::var("SEEDS") else { return usual };
    let (start, end) = text.split_once("..").expect("SEEDS is a range such as 0..10");
    start.parse().unwrap()..end.parse().unwrap()
}

/// The text of the module, and the numbers that it prints.
fn finish(program: Program) -> (String, Vec<i64>) {
    let mut machine = Machine::default();
    machine.run(&program.steps);
    let text = format!(
        "func.func private @hide(%x: i64) -> i64 attributes {{no_inline}} {{\nreturn %x : i64\n}}\n{}func.func @main() {{\n{}return\n}}\n",
        program.functions, program.text
    );
    (text, machine.printed.concat().into_iter().map(|bits| bits as i64).collect())
}

fn generate(seed: u64) -> (String, Vec<i64>) {
    let mut program = Program::new(seed, true);
    program.line(format_args!(
        "%memory = memref.alloca() : memref<{CELLS}xi32>
         %start = arith.constant 0 : index
         %zeros = arith.constant dense<0> : vector<{CELLS}xi32>
         vector.store %zeros, %memory[%start] : memref<{CELLS}xi32>, vector<{CELLS}xi32>"
    ));
    program.statements(60, Place { depth: 3, has_blocks: true });
    let (text, expected) = finish(program);
    if let Some(folder) = std::env::var_os("PROGRAMS") {
        std::fs::write(std::path::Path::new(&folder).join(format!("{seed}.mlir")), &text).unwrap();
    }
    (text, expected)
}

fn transform<'c>(ctx: &'c Context, text: &str, pipeline: &str, seed: u64) -> Ir<'c> {
    let mut ir = Ir::parse(ctx, text)
        .unwrap_or_else(|errors| panic!("seed {seed}:\n{}", errors.render(text.into(), false)));
    let outcome = Pipeline::parse(ctx, pipeline).unwrap().run(&mut ir);
    outcome
        .unwrap_or_else(|errors| panic!("seed {seed}, {pipeline}:\n{}", errors.render(text.into(), false)));
    ir
}

/// Runs `@main` with LLVM's JIT.
fn execute(module: &str) -> Result<Vec<i64>, String> {
    let output_of = |output: std::process::Output| match output.status.success() {
        true => Ok(String::from_utf8_lossy(&output.stdout).into_owned()),
        false => Err(format!("{}: {:.2000}", output.status, String::from_utf8_lossy(&output.stderr))),
    };
    let lowered = output_of(run_with_input(llvm("mlir-opt").args(TO_LLVM), module))?;
    let mut runner = llvm("mlir-runner");
    let library =
        std::path::Path::new(runner.get_program()).with_file_name("../lib/libmlir_c_runner_utils.so");
    runner
        .args(["-e", "main", "--entry-point-result=void"])
        .arg(format!("--shared-libs={}", library.display()));
    let printed = output_of(run_with_input(&mut runner, lowered))?;
    Ok(printed
        .split(|c: char| c != '-' && !c.is_ascii_digit())
        .filter_map(|word| word.parse().ok())
        .collect())
}

#[test]
fn constant_arithmetic_folds_to_what_rust_computes() {
    let ctx = context();
    for seed in seeds(0..40) {
        let mut program = Program::new(seed, false);
        for _ in 0..150 {
            let result = program.arithmetic();
            program.print(result);
        }
        let (text, expected) = finish(program);
        let ir = transform(&ctx, &text, "canonicalize", seed);
        let prints = ir.root().walk().filter(|op| op.name() == "vector.print");
        let found = prints.flat_map(|print| {
            let constant = ir
                .constant_of(print.operands().at(0))
                .unwrap_or_else(|| panic!("seed {seed}: not folded:\n{ir}"));
            match constant.get::<DenseElements>(&ctx) {
                Some(dense) => dense.ints().unwrap().filter_map(|lane| lane.to_i64()).collect(),
                None => Vec::from_iter(constant.to_i64(&ctx)),
            }
        });
        assert_eq!(found.collect::<Vec<_>>(), expected, "seed {seed}");
    }
}

#[test]
fn every_pipeline_leaves_valid_ir_and_canonical_forms_settle() {
    let ctx = context();
    for seed in seeds(0..5) {
        let (text, _) = generate(seed);
        for pipeline in PIPELINES {
            let lowered = transform(&ctx, &text, pipeline, seed).to_string();
            assert!(!lowered.contains("vector.mask "), "seed {seed}, {pipeline}: a mask is left");
        }
        let [once, twice] = ["canonicalize", "canonicalize, canonicalize"]
            .map(|pipeline| transform(&ctx, &text, pipeline, seed));
        assert_eq!(once.root().walk().count(), twice.root().walk().count(), "seed {seed}");
    }
}

#[test]
#[ignore = "needs mlir-opt and mlir-runner"]
fn programs_print_the_same_after_every_pipeline() {
    let (ctx, mut failures) = (context(), Vec::new());
    for seed in seeds(0..8) {
        let (text, expected) = generate(seed);
        for pipeline in PIPELINES {
            let problem = match execute(&transform(&ctx, &text, pipeline, seed).to_string()) {
                Ok(found) if found == expected => continue,
                Ok(found) => {
                    let same = found.iter().zip(&expected).take_while(|(a, b)| a == b).count();
                    format!("number {same} is {:?}, not {:?}", found.get(same), expected.get(same))
                }
                Err(error) => error,
            };

            failures.push(format!("seed {seed}, {pipeline}: {problem}"));
        }
    }
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}
