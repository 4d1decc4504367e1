//! Conversions in which one type becomes several, or none.

use opweave::ir::OpState;
use opweave::types::TupleType;

use super::*;

fn flatten(text: &str, has_bridge: bool) -> Result<String, String> {
    let ctx = context();
    let mut ir = Ir::parse(&ctx, text).unwrap();
    let mut types = TypeConverter::new().with_expansion(|ctx, ty| Some(ty.get::<TupleType>(ctx)?.0.clone()));
    if has_bridge {
        types = types.with_parts_bridge(|b, values, types| {
            let mut state = OpState::unregistered(b.ctx(), "host.bridge");
            (state.operands, state.result_types) = (values.to_vec(), types.to_vec());
            let bridge = b.insert_op(&state);
            Some(b.op(bridge).results().to_vec())
        });
    }
    let legality = ["func", "cf", "scf", "arith", "t"]
        .into_iter()
        .fold(Legality::new(), |legality, dialect| {
            legality.legal_dialect_if(dialect, |op| types.is_legal(op))
        })
        .legal_dialect("host");
    let patterns = PatternSet::new().with(|op: Op, b: &mut Builder<'_, '_>| {
        if !matches!(&**b.op(op).name(), b"t.pack" | b"t.unpack") {
            return types.retype(op, b);
        }
        let parts = types.operands(b, op);
        types.replace_op(b, op, &parts);
        Some(Changed)
    });
    let root = ir.root().id();
    let outcome = Conversion::new(&legality, &patterns).full().with_bridges(&types).run(&mut ir, root);
    ir.verify().unwrap();
    outcome.map(|()| ir.to_string()).map_err(|errors| errors.to_string())
}

#[track_caller]
fn assert_flattens(text: &str, flat: &str) {
    let text = format!("!pair = tuple<i32, tuple<f32, tuple<>>>\n!nothing = tuple<>\n{text}");
    assert_eq!(flatten(&text, false).unwrap(), Ir::parse(&context(), flat).unwrap().to_string());
}

#[test]
fn signatures_and_calls_take_the_parts_with_their_attributes() {
    assert_flattens(
        r#"func.func private @g(!nothing {x.a}, !pair {x.b}, i1 {x.c}) -> (!nothing, !pair {x.d})
        func.func @f(%a: i32, %b: f32, %c: i1) -> f32 {
          %none = "t.pack"() : () -> !nothing
          %p = "t.pack"(%a, %b) : (i32, f32) -> !pair
          %r:2 = call @g(%none, %p, %c) {arg_attrs = [{}, {x.b}, {}]} : (!nothing, !pair, i1) -> (!nothing, !pair)
          %g = constant @g : (!nothing, !pair, i1) -> (!nothing, !pair)
          %s:2 = call_indirect %g(%r#0, %r#1, %c) : (!nothing, !pair, i1) -> (!nothing, !pair)
          %u:2 = "t.unpack"(%s#1) : (!pair) -> (i32, f32)
          return %u#1 : f32
        }"#,
        "func.func private @g(i32 {x.b}, f32 {x.b}, i1 {x.c}) -> (i32 {x.d}, f32 {x.d})
        func.func @f(%a: i32, %b: f32, %c: i1) -> f32 {
          %r:2 = call @g(%a, %b, %c) {arg_attrs = [{x.b}, {x.b}, {}]} : (i32, f32, i1) -> (i32, f32)
          %g = constant @g : (i32, f32, i1) -> (i32, f32)
          %s:2 = call_indirect %g(%r#0, %r#1, %c) : (i32, f32, i1) -> (i32, f32)
          return %s#1 : f32
        }",
    );
}

#[test]
fn branches_keep_their_segments() {
    assert_flattens(
        "func.func @f(%c: i1, %k: i8, %p: !pair, %n: !nothing) -> !pair {
          cf.cond_br %c, ^a(%n, %p : !nothing, !pair), ^b(%p : !pair)
        ^a(%m: !nothing, %q: !pair):
          cf.switch %k : i8, [default: ^b(%q : !pair), 1: ^a(%m, %p : !nothing, !pair), 2: ^c(%m : !nothing)]
        ^b(%r: !pair):
          return %r : !pair
        ^c(%o: !nothing):
          return %p : !pair
        }",
        "func.func @f(%c: i1, %k: i8, %p0: i32, %p1: f32) -> (i32, f32) {
          cf.cond_br %c, ^a(%p0, %p1 : i32, f32), ^b(%p0, %p1 : i32, f32)
        ^a(%q0: i32, %q1: f32):
          cf.switch %k : i8, [default: ^b(%q0, %q1 : i32, f32), 1: ^a(%p0, %p1 : i32, f32), 2: ^c]
        ^b(%r0: i32, %r1: f32):
          return %r0, %r1 : i32, f32
        ^c:
          return %p0, %p1 : i32, f32
        }",
    );
}

#[test]
fn any_op_with_regions_carries_the_parts() {
    assert_flattens(
        r#"func.func @f(%c: i1, %i: index, %p: !pair, %n: !nothing) -> !pair {
          %0:2 = scf.for %j = %i to %i step %i iter_args(%m = %n, %q = %p) -> (!nothing, !pair) {
            %1 = scf.while (%r = %q) : (!pair) -> !pair {
              scf.condition(%c) %r : !pair
            } do {
            ^bb0(%s: !pair):
              %2 = "t.scope"(%s) ({ ^bb0(%t: !pair): "t.end"(%t, %m) : (!pair, !nothing) -> () }) : (!pair) -> !pair
              scf.yield %2 : !pair
            }
            scf.yield %m, %1 : !nothing, !pair
          }
          return %0#1 : !pair
        }"#,
        r#"func.func @f(%c: i1, %i: index, %p0: i32, %p1: f32) -> (i32, f32) {
          %0:2 = scf.for %j = %i to %i step %i iter_args(%q0 = %p0, %q1 = %p1) -> (i32, f32) {
            %1:2 = scf.while (%r0 = %q0, %r1 = %q1) : (i32, f32) -> (i32, f32) {
              scf.condition(%c) %r0, %r1 : i32, f32
            } do {
            ^bb0(%s0: i32, %s1: f32):
              %2:2 = "t.scope"(%s0, %s1) ({ ^bb0(%t0: i32, %t1: f32): "t.end"(%t0, %t1) : (i32, f32) -> () })
                : (i32, f32) -> (i32, f32)
              scf.yield %2#0, %2#1 : i32, f32
            }
            scf.yield %1#0, %1#1 : i32, f32
          }
          return %0#0, %0#1 : i32, f32
        }"#,
    );
}

#[test]
fn a_bridge_joins_and_splits_values() {
    let text = r#"func.func @f(%p: tuple<i1, i8>) -> tuple<i1, i8> {
      %0 = "host.keep"(%p) : (tuple<i1, i8>) -> tuple<i1, i8>
      return %0 : tuple<i1, i8>
    }"#;
    assert!(flatten(text, false).unwrap_err().contains("from `(i1, i8)` to `(tuple<i1, i8>)`"));
    let bridged = flatten(text, true).unwrap();
    assert!(bridged.contains(r#""host.bridge"(%arg0, %arg1) : (i1, i8) -> tuple<i1, i8>"#), "{bridged}");
    assert!(bridged.contains("return %2#0, %2#1 : i1, i8"), "{bridged}");
}

#[test]
fn the_error_says_why_a_pattern_declined() {
    let text =
        "func.func @f(%c: i1, %p: tuple<i1, i8>) { %0 = arith.select %c, %p, %p : tuple<i1, i8>\n return }";
    let error = flatten(text, false).unwrap_err();
    assert!(error.contains("`arith.select` is not legal"), "{error}");
    assert!(
        error.contains("a pattern declined: `")
            && error.contains("no room for the 2 parts of `tuple<i1, i8>`"),
        "{error}"
    );
}
