//! The four solvers follow regions, blocks and calls, and leave dead edges out. Then calls and aliases.

use std::collections::BTreeSet;

use opweave::analysis::dataflow::{DenseBackward, DenseForward, Lattice, SparseBackward, SparseForward};
use opweave::analysis::{Aliases, CallGraph, Constants, Origin};
use opweave::effects::Effects;
use opweave::prelude::*;
use opweave_tests::context;

use super::{marked, parse};

/// Each op of interest has a letter as its only attribute.
const PROGRAM: &str = r#"
func.func private @callee(%x: i32) -> i32 {
  %in = "x.op"(%x) {f} : (i32) -> i32
  return %in : i32
}
func.func @main(%c: i1, %n: index) {
  %false = arith.constant false
  %a = "x.op"() {a} : () -> i32
  %chosen = scf.if %false -> i32 {
    %b = "x.op"(%a) {b} : (i32) -> i32
    scf.yield %b : i32
  } else {
    scf.yield %a : i32
  }
  %looped = scf.for %i = %n to %n step %n iter_args(%carried = %chosen) -> i32 {
    %next = "x.op"(%carried) {c} : (i32) -> i32
    scf.yield %next : i32
  }
  cf.cond_br %c, ^call, ^end(%a : i32)
^call:
  %d = "x.op"() {d} : () -> i32
  %result = call @callee(%looped) : (i32) -> i32
  cf.br ^end(%result : i32)
^end(%last: i32):
  %e = "x.op"(%last) {e} : (i32) -> i32
  return
}"#;

type Letters = BTreeSet<char>;

fn letter(op: OpRef<'_>) -> Option<char> {
    "abcdef".chars().find(|letter| op.attr(&letter.to_string()).is_some())
}

fn unknown() -> Letters {
    ['?'].into()
}

/// What `find` gives for each lettered op, or `-` for nothing.
fn table(ir: &Ir<'_>, find: impl Fn(OpRef<'_>) -> Option<Letters>) -> String {
    let cell = |mark: char| find(marked(ir, &mark.to_string())).map_or("-".into(), String::from_iter);
    "abcdef".chars().map(cell).collect::<Vec<_>>().join(" ")
}

/// Collects the letters of the ops that are met, in whichever direction.
struct Trail;

impl SparseForward for Trail {
    type Fact = Letters;

    fn unknown(&self, _: ValueRef<'_>) -> Letters {
        unknown()
    }

    fn transfer(&self, op: OpRef<'_>, operands: &[Letters], results: &mut [Letters]) {
        results.fill(operands.iter().flatten().copied().chain(letter(op)).collect());
    }
}

impl SparseBackward for Trail {
    type Fact = Letters;

    fn unused(&self, _: ValueRef<'_>) -> Letters {
        Letters::new()
    }

    fn unknown(&self, _: ValueRef<'_>) -> Letters {
        unknown()
    }

    fn transfer(&self, op: OpRef<'_>, results: &[Letters], operands: &mut [Letters]) {
        operands.fill(results.iter().flatten().copied().chain(letter(op)).collect());
    }
}

impl DenseForward for Trail {
    type State = Letters;

    fn unknown(&self) -> Letters {
        unknown()
    }

    fn transfer(&self, op: OpRef<'_>, state: &mut Letters) {
        state.extend(letter(op));
    }
}

impl DenseBackward for Trail {
    type State = Letters;

    fn nothing(&self) -> Letters {
        Letters::new()
    }

    fn unknown(&self) -> Letters {
        unknown()
    }

    fn transfer(&self, op: OpRef<'_>, state: &mut Letters) {
        state.extend(letter(op));
    }
}

#[test]
fn facts_flow_forward_through_values() {
    let ctx = context();
    let ir = parse(&ctx, PROGRAM);
    let facts = SparseForward::solve(&Trail, ir.root());
    assert_eq!(table(&ir, |op| facts.get(op.results().at(0)).cloned()), "a - ac d acef acf");
}

#[test]
fn facts_flow_backward_through_values() {
    let ctx = context();
    let ir = parse(&ctx, PROGRAM);
    let demands = SparseBackward::solve(&Trail, ir.root());
    assert_eq!(table(&ir, |op| demands.get(op.results().at(0)).cloned()), "cef - cef - - e");
}

#[test]
fn states_flow_with_control() {
    let ctx = context();
    let ir = parse(&ctx, PROGRAM);
    let states = DenseForward::solve(&Trail, ir.root());
    assert_eq!(table(&ir, |op| states.before(op)), "? - ?ac ?ac ?acdf ?acd");
    let mut visits = Vec::new();
    states.for_each(|op, state| visits.extend(letter(op).map(|_| Some(state) == states.before(op).as_ref())));
    assert_eq!(visits, [true; 5]);
}

#[test]
fn states_flow_against_control() {
    let ctx = context();
    let ir = parse(&ctx, PROGRAM);
    let states = DenseBackward::solve(&Trail, ir.root());
    assert_eq!(table(&ir, |op| states.after(op)), "?cdef - ?cdef ?ef ? ?e");
}

#[test]
fn a_function_alone_follows_no_call() {
    let ctx = context();
    let ir = parse(&ctx, PROGRAM);
    let facts = SparseForward::solve(&Trail, ir.body().last_op().unwrap());
    assert_eq!(table(&ir, |op| facts.get(op.results().at(0)).cloned()), "a - ac d ace -");
}

#[test]
fn any_op_may_be_the_root_and_nothing_is_known_outside_it() {
    let ctx = context();
    let ir = parse(&ctx, PROGRAM);
    for root in ir.root().walk() {
        let (forward, backward) = (DenseForward::solve(&Trail, root), DenseBackward::solve(&Trail, root));
        let (facts, _) = (SparseForward::solve(&Trail, root), SparseBackward::solve(&Trail, root));
        for op in ir.root().walk() {
            let states = [forward.before(op), forward.after(op), backward.before(op), backward.after(op)];
            if !op.ancestors().any(|outer| outer == root) {
                assert!(!facts.reaches(op.id()) && states.iter().all(Option::is_none), "{op:?} in {root:?}");
            }
        }
    }
}

#[test]
fn a_local_pass_takes_no_function_for_closed() {
    /// Marks the functions whose callers it takes for known.
    #[derive(Pass, Default)]
    #[pass(name = "test-mark-closed")]
    struct MarkClosed;

    impl LocalPass for MarkClosed {
        fn run_on_unit(&self, unit: &mut Ir<'_>, root: Op) -> PassResult {
            let graph = unit.op(root).analysis::<CallGraph>();
            let closed: Vec<_> =
                graph.functions().filter(|&op| !graph.has_unknown_callers(unit.op(op))).collect();
            drop(graph);
            closed.into_iter().for_each(|op| unit.set_attr(op, "x.closed", Some(Attr::UNIT)));
            Ok(())
        }
    }

    let ctx = context();
    let mut ir = parse(&ctx, PROGRAM);
    Pipeline::new().then(MarkClosed).run(&mut ir).unwrap();
    assert!(!ir.to_string().contains("x.closed"));
    let root = ir.root().id();
    MarkClosed.run(&mut ir, root).unwrap();
    assert_eq!(ir.to_string().matches("x.closed").count(), 1);
}

/// How many lettered ops may have been met. Without widening it would grow for ever in a loop.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Count(u32);

impl Lattice for Count {
    fn join(&self, other: &Self) -> Self {
        Self(self.0.max(other.0))
    }

    fn widen(&self, _: Self) -> Self {
        Self(u32::MAX)
    }
}

#[test]
fn widening_ends_an_endless_chain() {
    struct Counter;

    impl DenseForward for Counter {
        type State = Count;

        fn unknown(&self) -> Count {
            Count(0)
        }

        fn transfer(&self, op: OpRef<'_>, count: &mut Count) {
            count.0 = count.0.saturating_add(letter(op).is_some().into());
        }
    }

    let ctx = context();
    let ir = parse(&ctx, PROGRAM);
    let states = Counter.solve(ir.root());
    assert_eq!(
        ["a", "e"].map(|mark| states.after(marked(&ir, mark))),
        [Some(Count(1)), Some(Count(u32::MAX))]
    );
}

#[test]
fn constants_are_found_anew_after_an_edit() {
    let ctx = context();
    let mut ir = parse(&ctx, PROGRAM);
    let reaches = |ir: &Ir<'_>| ir.root().analysis::<Constants>().reaches(marked(ir, "b").id());
    assert!(!reaches(&ir));
    let condition = marked(&ir, "value").id();
    ir.set_attr(condition, "value", Some(Attr::TRUE));
    assert!(reaches(&ir));
}

#[test]
fn callees_come_before_their_callers() {
    let calling = |name: &str, callees: &[&str]| {
        let calls: String = callees.iter().map(|callee| format!("call @{callee}() : () -> ()\n")).collect();
        format!("func.func @{name}() attributes {{x.{name}}} {{\n{calls}return\n}}\n")
    };
    let ctx = context();
    let functions =
        [calling("main", &["even"]), calling("even", &["odd", "leaf"]), calling("odd", &["even"])];
    let ir = parse(&ctx, &(functions.concat() + &calling("leaf", &[])));
    let [main, even, odd, leaf] = ["x.main", "x.even", "x.odd", "x.leaf"].map(|mark| marked(&ir, mark).id());
    let graph = ir.root().analysis::<CallGraph>();
    assert!(graph.calls_in(even).iter().map(|&call| graph.callee(call)).eq([Some(odd), Some(leaf)]));
    assert_eq!(graph.calls_of(even).len(), 2);
    let found = graph.callees_first();
    assert_eq!((found.order, Vec::from_iter(found.recursive)), (vec![leaf, odd, even, main], vec![even]));
}

#[test]
fn memory_aliases_by_its_origin() {
    let ctx = context();
    let ir = parse(
        &ctx,
        r#"memref.global @g : memref<2xi32>
        func.func @f(%parameter: memref<2xi32>, %slot: memref<memref<2xi32>>) {
          %private = memref.alloc() {private} : memref<2xi32>
          %view = memref.cast %private {view} : memref<2xi32> to memref<?xi32>
          %stored = memref.alloca() {stored} : memref<2xi32>
          memref.store %stored, %slot[] : memref<memref<2xi32>>
          %loaded = memref.load %slot[] {loaded} : memref<memref<2xi32>>
          %global = memref.get_global @g : memref<2xi32> {global}
          memref.copy %parameter, %view {copy} : memref<2xi32> to memref<?xi32>
          "x.anything"() {anything} : () -> ()
          return
        }"#,
    );
    let aliases = ir.root().analysis::<Aliases>();
    let [private, view, stored, loaded, global] =
        ["private", "view", "stored", "loaded", "global"].map(|mark| marked(&ir, mark).results().at(0));
    let all = [private, view, stored, loaded, global, marked(&ir, "copy").operands().at(0)];
    let rows = all.map(|a| String::from_iter(all.map(|b| if aliases.may_alias(a, b) { 'x' } else { '.' })));
    assert_eq!(rows, ["xx....", "xx....", "..xx..", "..xxxx", "...xxx", "...xxx"]);
    assert_eq!(aliases.origin(view), Origin::Private(private));
    let effects = |mark| [private, global].map(|pointer| aliases.effects_on(marked(&ir, mark), pointer));
    assert_eq!(effects("copy"), [Effects::WRITE, Effects::READ]);
    assert_eq!(effects("anything"), [Effects::empty(), Effects::all()]);
}
