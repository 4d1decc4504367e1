//! Constants of every float format and of odd widths fold to what LLVM's `APFloat` and `APInt` give.

use std::fmt::Write;

use opweave::prelude::*;
use opweave::transforms::Canonicalize;
use opweave_tests::{context, llvm, run_with_input};

const PAIRS: usize = 60;

/// A function for each op and each pair of constants.
fn module(ty: &str, ops: &[&str], mut literal: impl FnMut() -> String) -> String {
    let mut text = String::new();
    for index in 0..PAIRS * ops.len() {
        let (a, b, op) = (literal(), literal(), ops[index % ops.len()]);
        writeln!(
            text,
            "func.func @f{index}() -> {ty} {{ %a = arith.constant {a} : {ty} %b = arith.constant {b} : {ty} \
             %r = arith.{op} %a, %b : {ty} return %r : {ty} }}"
        )
        .unwrap();
    }
    text
}

/// The lines on which both fold and the results differ. Any NaN equals any other.
fn differences(text: &str) -> Vec<String> {
    let ctx = context();
    let output = run_with_input(llvm("mlir-opt").arg("--canonicalize"), text);
    assert!(output.status.success(), "{:.500}", String::from_utf8_lossy(&output.stderr));
    let (mut ours, theirs) =
        (Ir::parse(&ctx, text).unwrap(), Ir::parse(&ctx, &String::from_utf8_lossy(&output.stdout)).unwrap());
    Pipeline::new().then(Canonicalize::default()).run(&mut ours).unwrap();
    let result =
        |function: OpRef<'_>| function.constant_of(function.region(0).ops().last()?.operands().at(0));
    let is_nan = |attr| ApFloat::from_scalar(&ctx, attr).is_some_and(ApFloat::is_nan);
    let results = ours.body().ops().map(result).zip(theirs.body().ops().map(result));
    let differing = results.zip(text.lines()).filter_map(|(results, line)| match results {
        (Some(a), Some(b)) if a != b && !(is_nan(a) && is_nan(b)) => {
            Some(format!("{line}: {}, not {}", ctx.show(a), ctx.show(b)))
        }
        (None, Some(_)) => Some(format!("{line}: not folded")),
        _ => None,
    });
    differing.take(5).collect()
}

#[test]
#[ignore = "needs mlir-opt"]
fn floats_fold_as_in_llvm() {
    let (mut rng, mut failures) = (fastrand::Rng::with_seed(1), Vec::new());
    // LLVM cannot compute in a format that has no zero and no sign.
    for &format in FloatFormat::ALL.iter().filter(|&&format| format != FloatFormat::F8E8M0FNU) {
        let ops = ["addf", "subf", "mulf", "maximumf", "minimumf", "maxnumf", "minnumf", "divf", "remf"];
        let literal = || {
            let edge = [0.0, -0.0, 1.0, f64::INFINITY, f64::NAN, 1e-7][rng.usize(..6)];
            let near = [edge, rng.f64() * 8.0 - 4.0][rng.usize(..2)];
            let random =
                Some(ApFloat::from_bits(format, rng.u128(..))).filter(|value| !value.is_nan() && rng.bool());
            format!("{:#x}", random.unwrap_or(ApFloat::from_f64(format, near)).to_format(format).bits())
        };
        failures.extend(differences(&module(
            format.name(),
            &ops[..if format.has_nan() { 9 } else { 7 }],
            literal,
        )));
    }
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

#[test]
#[ignore = "needs mlir-opt"]
fn integers_fold_as_in_llvm() {
    let (mut rng, mut failures) = (fastrand::Rng::with_seed(1), Vec::new());
    let ops = "addi subi muli divsi divui ceildivsi ceildivui floordivsi remsi remui shli shrsi shrui andi maxsi minui";
    for width in [2, 5, 63, 64, 65, 127, 200] {
        let literal = || {
            let random = ApInt::from_le_bytes(width, &Vec::from_iter((0..25).map(|_| rng.u8(..))));
            let small = ApInt::new(width, rng.i64(-3..70));
            let choices = [random, small.clone(), small, ApInt::signed_min(width), ApInt::signed_max(width)];
            choices[rng.usize(..5)].to_signed().to_string()
        };
        failures.extend(differences(&module(&format!("i{width}"), &Vec::from_iter(ops.split(' ')), literal)));
    }
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}
