//! Tests of the `imp` dialect, and of the page of the manual that shows it.

use std::fs::read_to_string;

use opweave::analysis::dataflow::SparseForward;
use opweave::prelude::*;
use opweave_imp::{DIALECT, Print, SignAnalysis, Signs};

const ALL_PASSES: &str = include_str!("cases/all.mlir");

#[test]
fn cases() {
    opweave::testing::Suite::new(&[&DIALECT]).check("tests/cases");
}

#[test]
fn each_pass_has_a_part_in_the_result() -> Result<(), Diagnostics> {
    let ctx = Context::new(&[&DIALECT]);
    let flags = ALL_PASSES.lines().next().unwrap().split(" --").skip(1);
    let (mut ir, mut passes) = (Ir::parse(&ctx, ALL_PASSES)?, 0);
    for flag in flags {
        let pass = flag.split_once('=').map_or(flag.into(), |(name, options)| format!("{name}{{{options}}}"));
        let state = |ir: &Ir<'_>| (ir.to_string(), ir.root().location());
        let before = state(&ir);
        Pipeline::parse(&ctx, &pass)?.run(&mut ir)?;
        assert!(state(&ir) != before, "`{pass}` changes nothing");
        passes += 1;
    }
    assert_eq!(passes, 10);
    Ok(())
}

#[test]
fn signs_pass_through_loops_and_calls_but_not_dead_regions() -> Result<(), Diagnostics> {
    let ctx = Context::new(&[&DIALECT]);
    let ir = Ir::parse(
        &ctx,
        "imp.func private @next(%x: i64) -> i64 {
           %one = imp.const 1
           %sum = imp.add %x, %one
           imp.return %sum : i64
         }
         imp.func @main(%n: i64) {
           %zero = imp.const 0
           %count = imp.repeat %n with %zero : i64 -> i64 {
           ^bb0(%i: i64, %carried: i64):
             %next = imp.call @next(%carried) : (i64) -> i64
             imp.print %next
             imp.yield %next : i64
           }
           %chosen = imp.if %zero -> i64 { imp.yield %n : i64 } else { imp.yield %count : i64 }
           imp.print %chosen
           imp.print %n
           imp.return
         }",
    )?;
    let signs = SignAnalysis.solve(ir.root());
    let printed =
        ir.root().walk().filter(|op| op.is::<Print>()).map(|print| signs.get(print.operands().at(0)));
    let expected = [[false, false, true], [false, true, true], [true; 3]].map(Signs);
    assert_eq!(printed.flatten().copied().collect::<Vec<_>>(), expected);
    assert!(include_str!("../src/signs.rs").lines().count() <= 40);
    Ok(())
}

#[test]
fn the_manual_quotes_this_crate() {
    let sources =
        ["arithmetic", "control", "functions", "memory", "signs"].map(|name| format!("src/{name}.rs"));
    let others = ["tests/imp.rs", "tests/cases/all.mlir", "tests/cases/all.mlir.out"].map(String::from);
    let all: String = sources.iter().chain(&others).map(|path| read_to_string(path).unwrap()).collect();
    let unindented = |text: &str| text.lines().map(str::trim).collect::<Vec<_>>().join("\n");
    let page = read_to_string("../../docs/analyses.md").unwrap();
    let blocks: Vec<_> =
        page.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap().1).collect();
    assert!(!blocks.is_empty());
    for block in blocks {
        assert!(unindented(&all).contains(&unindented(block)), "this is not in the crate:\n{block}");
    }
}
