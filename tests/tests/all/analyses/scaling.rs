//! The passes keep hard shapes valid, and build and ask in proportion to them. The benchmark of scaling times them.

use std::cell::Cell;

use opweave::analysis::dataflow::SparseForward;
use opweave::number::{IntRange, NoWrap};
use opweave::prelude::*;
use opweave_tests::context;

use super::parse;
use super::shapes::{PASSES, SHAPES};

/// The ops and values that a pass ever makes.
fn nodes_built(ctx: &Context, text: &str, pass: &str) -> usize {
    let mut ir = parse(ctx, text);
    let (root, before) = (ir.root().id(), ir.op_capacity() + ir.value_capacity());
    let schema = ctx.passes().into_iter().find(|schema| schema.name == pass).unwrap();
    (schema.create)().run(&mut ir, root).unwrap();
    ir.verify().unwrap_or_else(|errors| panic!("{pass}: {errors}"));
    ir.op_capacity() + ir.value_capacity() - before
}

#[test]
fn each_pass_builds_in_proportion_to_its_input() {
    let ctx = context();
    for (name, make, _) in SHAPES {
        for pass in PASSES {
            let [small, large] = [10, 40].map(|size| nodes_built(&ctx, &make(size), pass));
            assert!(large <= 5 * small + 10, "{pass} on {name}: {small}, then {large}");
        }
    }
}

/// Takes every op for a sum, and counts how often it is asked.
#[derive(Default)]
struct Sums(Cell<usize>);

impl SparseForward for Sums {
    type Fact = Option<IntRange>;

    fn unknown(&self, _: ValueRef<'_>) -> Self::Fact {
        Some(IntRange::full(32))
    }

    fn transfer(&self, _: OpRef<'_>, operands: &[Self::Fact], results: &mut [Self::Fact]) {
        self.0.set(self.0.get() + 1);
        let one = IntRange::wrapping(32, [1, 1]);
        results.fill(Some(operands.iter().flatten().fold(one, |sum, &term| sum.plus(term, NoWrap::empty()))));
    }
}

#[test]
fn the_solver_asks_about_each_op_a_few_times() {
    let ctx = context();
    for (name, make, size) in SHAPES {
        let (ir, sums) = (parse(&ctx, &make(size / 10)), Sums::default());
        sums.solve(ir.root());
        let (asked, ops) = (sums.0.get(), ir.root().walk().count());
        assert!(asked <= 8 * ops, "{name}: {asked} questions for {ops} ops");
    }
}
