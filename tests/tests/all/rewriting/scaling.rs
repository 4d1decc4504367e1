//! Work and memory grow in proportion to the input. Both are counted, never timed.

use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use opweave::effects::{Effects, MemoryEffects};
use opweave::prelude::*;
use opweave::transforms::{Inline, Simplification};

use super::shapes::SHAPES;

static PROBE: Dialect = Dialect::new("probe").depends_on(&[&opweave_standard::DIALECT]);

/// Counts the sweeps over its function, each of which asks for its effects.
#[derive(Op)]
#[op(name = "probe.sweeps")]
struct Sweeps {}

thread_local! {
    static SWEEPS: Cell<usize> = const { Cell::new(0) };
}

#[op_interface]
impl<'ir> MemoryEffects<'ir> for SweepsRef<'ir> {
    fn report_effects(self, report: &mut dyn FnMut(Effects, Option<Value>)) {
        SWEEPS.set(SWEEPS.get() + 1);
        report(Effects::WRITE, None);
    }
}

/// The sweeps, the values of all ops that were visited, the nodes that were ever made, and the resulting text.
fn canonicalize(text: &str, pass: &str) -> ([usize; 3], String) {
    let ctx = Context::new(&[&PROBE]).threaded(false);
    let text = text.replacen("%start =", "\"probe.sweeps\"() : () -> ()\n%start =", 1);
    let mut ir = Ir::parse(&ctx, &text).unwrap_or_else(|errors| panic!("{errors}"));
    let (root, visited) = (ir.root().id(), AtomicUsize::new(0));
    if pass == "inline" {
        Inline { default_pipeline: Simplification(false), ..Inline::default() }.run(&mut ir, root).unwrap();
    }
    let count = |op: Op, b: &mut Builder<'_, '_>| {
        let op = b.op(op);
        visited.fetch_add(1 + op.operands().len() + op.results().len() + op.successors().len(), Relaxed);
        None
    };
    SWEEPS.set(0);
    Greedy::new(&PatternSet::new().with(count).with_canonical_forms()).run(&mut ir, root).unwrap();
    let costs = [SWEEPS.get(), visited.load(Relaxed), ir.op_capacity() + ir.value_capacity()];
    ir.verify().unwrap();
    (costs, ir.to_string())
}

#[test]
fn four_times_the_input_costs_about_four_times_as_much() {
    let mut failures = Vec::new();
    for (name, make, pass) in SHAPES {
        let [small, large] = [150, 600].map(|size| canonicalize(&make(size), pass).0);
        if large[0] > small[0] + 4 || large[1] > 6 * small[1] || large[2] > 6 * small[2] {
            failures.push(format!("{name}: {small:?}, then {large:?}"));
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn chains_are_followed_to_their_end() {
    for (name, gone) in [
        ("diamonds", "arith.addi"),
        ("diamonds that pass a value on", "arith.maxsi"),
        ("dead diamonds", "cf."),
        ("skipped loops", "cf."),
        ("dying results of an if", "= scf.if"),
        ("folding values of a for", "scf.for"),
        ("folding values of a while", "arith.addi"),
        ("folding values through an if", "scf."),
        ("dying values through an if", "iter_args"),
        ("folding block arguments", "arith.addi"),
        ("common exit", "arith.minui"),
        ("calls in many blocks", "arith.addi"),
    ] {
        let (_, make, pass) = SHAPES.into_iter().find(|shape| shape.0 == name).unwrap();
        let text = canonicalize(&make(40), pass).1;
        assert!(!text.contains(gone), "{name}: {text}");
    }
    let (_, one_condition, pass) = SHAPES.into_iter().find(|shape| shape.0 == "one condition").unwrap();
    assert_eq!(canonicalize(&one_condition(100), pass).1.matches("scf.if").count(), 1);
}
