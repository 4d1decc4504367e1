//! On random graphs, each analysis of blocks agrees with its definition, and `mem2reg` with running the program.

use std::collections::{BTreeSet, HashMap};
use std::fmt::Write;

use opweave::analysis::{DominatorTree, Liveness, Loops, PostDominatorTree};
use opweave::prelude::*;
use opweave_tests::context;

use super::parse;

/// The successors of each block. None leads to the first.
struct Graph(Vec<Vec<usize>>);

type Set = BTreeSet<usize>;

impl Graph {
    /// Most edges are short, so that long graphs have some structure.
    fn random(rng: &mut fastrand::Rng, size: usize) -> Self {
        let successors = |from: usize| {
            let count = if from + 1 == size {
                0
            } else {
                [0, 1, 1, 1, 2, 2, 2, 3][rng.usize(usize::from(size > 20)..8)]
            };
            let target = |position| match (position, rng.usize(..8)) {
                (0, 1..) => from + 1,
                (_, 0) => rng.usize(1..size),
                _ => (from + rng.usize(..7)).saturating_sub(3).clamp(1, size - 1),
            };
            (0..count).map(target).collect()
        };
        Self((0..size).map(successors).collect())
    }

    /// A function of these blocks, with what `body` gives in each.
    fn function(&self, mut body: impl FnMut(usize) -> String) -> String {
        let mut text = String::from("func.func @f(%flag: i32) {\n");
        for (block, successors) in self.0.iter().enumerate() {
            let label = if block == 0 { String::new() } else { format!("^b{block}:") };
            let cases = successors.iter().skip(1).zip(1..).map(|(to, case)| format!(", {case}: ^b{to}"));
            let end = match successors.first() {
                Some(first) => {
                    format!("cf.switch %flag : i32, [default: ^b{first}{}]", cases.collect::<String>())
                }
                None => "return".into(),
            };
            writeln!(text, "{label}\n{}\n{end}", body(block)).unwrap();
        }
        text + "}"
    }

    /// What `start` reaches, itself included, on paths whose blocks `is_allowed` accepts.
    fn reach(&self, start: usize, is_allowed: impl Fn(usize) -> bool) -> Set {
        let (mut seen, mut pending) = (Set::new(), vec![start]);
        while let Some(block) = pending.pop() {
            if is_allowed(block) && seen.insert(block) {
                pending.extend(&self.0[block]);
            }
        }
        seen
    }

    /// The largest sets of `blocks` that are cycles.
    fn cycles(&self, blocks: &Set) -> BTreeSet<Set> {
        let reach = |start| self.reach(start, |block| blocks.contains(&block));
        let cycle = |&block: &usize| {
            let members: Set =
                reach(block).into_iter().filter(|&other| reach(other).contains(&block)).collect();
            (members.len() > 1 || self.0[block].contains(&block)).then_some(members)
        };
        blocks.iter().filter_map(cycle).collect()
    }
}

fn body<'ir>(ir: &'ir Ir<'_>) -> (RegionRef<'ir>, Vec<Block>) {
    let region = ir.body().first_op().unwrap().region(0);
    (region, region.blocks().map(BlockRef::id).collect())
}

fn small_graphs() -> impl Iterator<Item = (u64, Graph)> {
    (0..300).map(|seed| (seed, Graph::random(&mut fastrand::Rng::with_seed(seed), 2 + seed as usize % 11)))
}

#[test]
fn a_post_dominator_lies_on_every_path_to_an_exit() {
    let ctx = context();
    for (seed, graph) in small_graphs() {
        let ir = parse(&ctx, &graph.function(|_| String::new()));
        let (region, blocks) = body(&ir);
        let tree = region.analysis::<PostDominatorTree>();
        let escapes = |from, avoided| {
            graph.reach(from, |block| block != avoided).iter().any(|&end| graph.0[end].is_empty())
        };
        for b in 0..blocks.len() {
            let expected: Vec<_> = (0..blocks.len()).filter(|&a| !escapes(b, a)).collect();
            let found: Vec<_> =
                (0..blocks.len()).filter(|&a| tree.post_dominates(blocks[a], blocks[b])).collect();
            assert_eq!(found, expected, "seed {seed}, block {b}");
            let others = || expected.iter().copied().filter(|&a| a != b && escapes(b, usize::MAX));
            let nearest = others().find(|&a| others().all(|further| !escapes(a, further)));
            assert_eq!(tree.immediate_post_dominator(blocks[b]), nearest.map(|a| blocks[a]), "seed {seed}");
        }
    }
}

#[test]
fn loops_are_the_cycles_that_are_left_without_the_headers_around_them() {
    let (ctx, mut irreducible) = (context(), 0);
    for (seed, graph) in small_graphs() {
        let ir = parse(&ctx, &graph.function(|_| String::new()));
        let (region, blocks) = body(&ir);
        let (loops, reachable) = (region.analysis::<Loops>(), graph.reach(0, |_| true));
        let number = |block: &Block| blocks.iter().position(|other| other == block).unwrap();
        let members = |header| loops.blocks(header).iter().map(number).collect::<Set>();
        let inside =
            |outer| loops.headers().filter(|&header| loops.parent(header) == outer).map(members).collect();
        assert_eq!(graph.cycles(&reachable), inside(None), "seed {seed}");
        for header in loops.headers() {
            let rest = &members(header) - &Set::from([number(&header)]);
            assert_eq!(graph.cycles(&rest), inside(Some(header)), "seed {seed}");
            let enters = |&from: &usize| graph.0[from].iter().any(|to| rest.contains(to));
            let has_side_entry = (&reachable - &members(header)).iter().any(enters);
            assert_eq!(loops.is_reducible(header), !has_side_entry, "seed {seed}");
            irreducible += usize::from(has_side_entry);
        }
        for block in &blocks {
            let around: Vec<_> =
                loops.headers().filter(|&header| members(header).contains(&number(block))).collect();
            assert!(loops.headers().all(|header| loops.contains(header, *block) == around.contains(&header)));
            assert_eq!(
                (loops.depth(*block), loops.innermost(*block)),
                (around.len(), around.last().copied())
            );
        }
    }
    assert!(irreducible > 10);
}

#[test]
fn a_value_is_live_where_a_path_leads_to_a_use() {
    let ctx = context();
    for (seed, graph) in small_graphs() {
        let (mut rng, bare) =
            (fastrand::Rng::with_seed(seed), parse(&ctx, &graph.function(|_| String::new())));
        let (region, blocks) = body(&bare);
        let tree = region.analysis::<DominatorTree>();
        let choose = |user: usize| {
            rng.choice(
                (0..blocks.len()).filter(|&a| tree.dominates(blocks[a], blocks[user])).collect::<Vec<_>>(),
            )
        };
        let used: Vec<_> = (0..blocks.len()).filter_map(choose).collect();
        let code = |block| {
            format!(
                "%v{block} = \"x.def\"() : () -> i8\nscf.execute_region {{ \"x.use\"(%v{}) : (i8) -> ()\nscf.yield }}",
                used[block]
            )
        };
        let ir = parse(&ctx, &graph.function(code));
        let (region, blocks) = body(&ir);
        let liveness = region.analysis::<Liveness>();
        for home in 0..blocks.len() {
            let value = ir.block(blocks[home]).first_op().unwrap().results().at(0);
            let is_live_in =
                |start| graph.reach(start, |block| block != home).iter().any(|&user| used[user] == home);
            for (number, &block) in blocks.iter().enumerate() {
                let is_live_out = graph.0[number].iter().any(|&next| is_live_in(next));
                assert_eq!(liveness.live_in(block).contains(&value), is_live_in(number), "seed {seed}");
                assert_eq!(liveness.live_out(block).contains(&value), is_live_out, "seed {seed}");
                let first = ir.block(block).first_op().unwrap();
                assert_eq!(
                    liveness.is_live_after(value, first),
                    is_live_out || used[number] == home,
                    "seed {seed}"
                );
            }
        }
    }
}

/// A variable, and what is stored in it or else `None` for a load.
type Statement = (usize, Option<i64>);

#[test]
fn promoted_variables_hold_on_every_path_what_memory_would() {
    const VARIABLES: usize = 6;
    let ctx = context();
    for seed in 0..150 {
        let (mut rng, size) = (fastrand::Rng::with_seed(seed), [4, 12, 40, 12, 300][seed as usize % 5]);
        let graph = Graph::random(&mut rng, size);
        let statements = |_| {
            let count = if rng.usize(..size) < 15 { rng.usize(..4) } else { 0 };
            (0..count).map(|_| (rng.usize(..VARIABLES), rng.bool().then(|| rng.i64(1..1000)))).collect()
        };
        let code: Vec<Vec<Statement>> = (0..size).map(statements).collect();
        let mut ir = parse(&ctx, &graph.function(|block| text_of(block, &code[block], VARIABLES)));
        Pipeline::parse(&ctx, "mem2reg").unwrap().run(&mut ir).unwrap();
        assert!(!ir.to_string().contains("memref"), "seed {seed}");

        let (_, blocks) = body(&ir);
        for _ in 0..10 {
            let (mut number, mut memory, mut arguments) = (0, [0; VARIABLES], HashMap::new());
            for _ in 0..4 * size {
                let block = ir.block(blocks[number]);
                let value_of = |value| ir.int_of(value).unwrap_or_else(|| arguments[&value]);
                let mut shown =
                    block.ops().filter(|op| !op.is_registered()).map(|op| value_of(op.operands().at(0)));
                for &(variable, stored) in &code[number] {
                    match stored {
                        Some(value) => memory[variable] = value,
                        None => {
                            assert_eq!(shown.next(), Some(memory[variable]), "seed {seed}, block {number}")
                        }
                    }
                }
                let Some(way) = rng.choice(0..graph.0[number].len()) else { break };
                let passed: Vec<_> =
                    block.last_op().unwrap().successor_operands(way).unwrap().iter().map(value_of).collect();
                number = graph.0[number][way];
                arguments.extend(ir.block(blocks[number]).arguments().iter().zip(passed));
            }
        }
    }
}

fn text_of(block: usize, statements: &[Statement], variables: usize) -> String {
    let declared = (0..variables)
        .filter(|_| block == 0)
        .map(|name| format!("%m{name} = memref.alloca() : memref<i32>\n"));
    let lines = statements.iter().enumerate().map(|(line, (name, stored))| match stored {
        Some(value) => {
            format!("%t{block}_{line} = arith.constant {value} : i32\nmemref.store %t{block}_{line}, %m{name}[] : memref<i32>\n")
        }
        None => format!("%t{block}_{line} = memref.load %m{name}[] : memref<i32>\n\"x.show\"(%t{block}_{line}) : (i32) -> ()\n"),
    });
    declared.chain(lines).collect()
}
