//! What it costs to try 5 rules on an op, and 500: `cargo bench -p opweave-opt --bench rules`.

use std::fmt::Write;
use std::time::Instant;

use opweave::prelude::*;
use opweave::rules::RuleSet;
use opweave_standard::arith::*;

const SUMS: usize = 50_000;

rules! {
    static FEW;
    for Inner in [MulI, AndI, OrI, XOrI, ShLI] {
        AddI(Inner(x, const 1), const 1) => SubI(x, const 1 + 1);
    }
}

rules! {
    static MANY;
    for Inner in [MulI, AndI, OrI, XOrI, ShLI] {
        for A in [1, 2, 3, 4, 5, 6, 7, 8, 9, 10] {
            for B in [1, 2, 3, 4, 5, 6, 7, 8, 9, 10] {
                AddI(Inner(x, const A), const B) => SubI(x, const A + B);
            }
        }
    }
}

/// Sums that pass every test of some rule but for the inner constant.
fn near_misses() -> String {
    let mut text =
        "func.func @f(%s0: i32) {\n%one = arith.constant 1 : i32\n%other = arith.constant 11 : i32\n"
            .to_owned();
    for (at, inner) in (0..SUMS).zip(["muli", "andi", "ori", "xori", "shli"].iter().cycle()) {
        writeln!(text, "%i{at} = arith.{inner} %s{at}, %other : i32").unwrap();
        writeln!(text, "%s{} = arith.addi %i{at}, %one : i32", at + 1).unwrap();
    }
    text + "return\n}"
}

fn main() {
    let ctx = Context::new(&[&opweave_standard::DIALECT]);
    let mut ir = Ir::parse(&ctx, &near_misses()).unwrap();
    let sums = Vec::from_iter(ir.root().walk().filter(|op| op.is::<AddI>()).map(OpRef::id));
    let mut report = |rules: &RuleSet| {
        let patterns = PatternSet::new().with_rules(rules);
        let rounds = Vec::from_iter((0..50).map(|_| {
            let start = Instant::now();
            assert!(sums.iter().all(|&sum| patterns.rewrite(&mut ir, sum).unwrap().is_none()));
            start.elapsed()
        }));
        let best = rounds.iter().min().unwrap().as_nanos() as f64 / SUMS as f64;
        println!("{:3} rules: {best:.0} ns for each op", rules.rules().len());
    };
    report(&FEW);
    report(&MANY);
}
