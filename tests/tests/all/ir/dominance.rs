//! Dominance, against its definition.

use fastrand::Rng;
use opweave::dominance::Dominance;
use opweave::ir::OpState;

use super::*;

/// Which nodes a path from the first reaches without going through `avoided`.
fn reachable(edges: &[Vec<usize>], avoided: Option<usize>) -> Vec<bool> {
    let (mut seen, mut pending) = (vec![false; edges.len()], vec![0]);
    while let Some(node) = pending.pop() {
        if Some(node) != avoided && !std::mem::replace(&mut seen[node], true) {
            pending.extend(&edges[node]);
        }
    }
    seen
}

fn build(ir: &mut Ir<'_>, edges: &[Vec<usize>]) -> (Region, Vec<Block>) {
    let region = ir.create_region();
    let blocks: Vec<_> = edges.iter().map(|_| ir.append_block(region, &[])).collect();
    for (&block, targets) in blocks.iter().zip(edges) {
        let mut branch = OpState::unregistered(&CTX, "x.branch");
        branch.successors.extend(targets.iter().map(|&target| blocks[target]));
        Builder::at_end(ir, block).insert_op(&branch);
    }
    (region, blocks)
}

#[test]
fn a_block_dominates_what_cannot_be_reached_without_it() {
    for seed in 0..500 {
        let mut rng = Rng::with_seed(seed);
        let size = rng.usize(2..20);
        let edges: Vec<Vec<_>> =
            (0..size).map(|_| (0..rng.usize(1..4)).map(|_| rng.usize(1..size)).collect()).collect();
        let mut ir = Ir::new(&CTX);
        let (region, blocks) = build(&mut ir, &edges);
        let (live, mut dominance) = (reachable(&edges, None), Dominance::default());
        let without: Vec<_> = (0..size).map(|node| reachable(&edges, Some(node))).collect();
        for b in 0..size {
            assert_eq!(dominance.is_reachable(ir.block(blocks[b])), live[b], "{edges:?}");
            for a in 0..size {
                let found = dominance.block_dominates(ir.block(blocks[a]), ir.block(blocks[b]));
                assert_eq!(found, !without[a][b], "{a} over {b} in {edges:?}");
            }
            // Of the strict dominators, the nearest is the one that cuts off the fewest blocks.
            let strict = (0..size).filter(|&a| a != b && live[b] && !without[a][b]);
            let nearest = strict.max_by_key(|&a| without[a].iter().filter(|&&is_reached| is_reached).count());
            let found = dominance.tree(ir.region(region)).immediate_dominator(blocks[b]);
            assert_eq!(found, nearest.map(|a| blocks[a]), "{b} in {edges:?}");
        }
    }
}

#[test]
fn a_long_chain_needs_no_stack() {
    let edges: Vec<_> = (1..=50_000).map(|next| vec![next % 50_000 + next / 50_000, 1]).collect();
    let mut ir = Ir::new(&CTX);
    let (region, blocks) = build(&mut ir, &edges);
    assert_eq!(Dominance::default().tree(ir.region(region)).pre_order(), blocks);
}

#[test]
fn a_value_dominates_later_and_nested_ops_but_not_its_own() {
    let ir = parse(
        r#"func.func @f() {
          "x.early"() : () -> ()
          %0 = "x.def"() ({ "x.inside"() : () -> () }) : () -> i32
          "x.late"() ({ %1 = "x.nested"() : () -> i32 }) : () -> ()
          "x.last"() : () -> ()
        }"#,
    );
    let dominated = |def| {
        let value = result(&ir, def);
        names(ir.root().walk().filter(|&user| Dominance::default().value_dominates(value, user)))
    };
    assert_eq!(dominated("x.def"), "late nested last");
    assert!(!dominated("x.nested").contains("last"));
}
