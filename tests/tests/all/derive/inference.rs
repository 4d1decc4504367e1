//! Types that follow from other fields.

use super::*;

#[derive(Op)]
#[op(name = "t.compare", format = "$lhs `,` $rhs attr-dict `:` type($lhs)")]
struct Compare {
    #[operand]
    lhs: Value,
    #[operand(same_as = lhs)]
    rhs: Value,
    #[result(from(lhs, bool_like), name = "is")]
    result: Inferred,
}

#[test]
fn a_function_gives_one_type_from_another() {
    let mut ir = read("");
    let [.., vector] = arguments(&ir);
    let op = append(&mut ir, Compare::new(vector, vector));
    assert_eq!(ir.type_of(ir.get(op).result()), Type::vector(&CTX, &[2], Type::I1));
    assert_eq!(text_of(&ir), "%is = t.compare %arg5, %arg5 : vector<2xf32>");
    assert_refused(r#""t.compare"(%arg0, %arg2) : (i32, f32) -> i1"#, "`rhs` must be `i32` as `lhs` is");
    assert_refused(r#""t.compare"(%arg0, %arg0) : (i32, i32) -> i32"#, "must be `i1` to go with `lhs`");
}

#[derive(Op)]
#[op(name = "t.splat", format = "$lane (`or` $other^)? attr-dict `:` type($result)")]
struct Splat {
    #[operand(from(result, element_of))]
    lane: Value,
    #[operand(same_as = lane)]
    other: Option<Value>,
    #[result]
    result: Type,
}

#[test]
fn rules_chain_from_a_result_to_the_operands() {
    assert_stable("%0 = t.splat %arg2 or %arg2 : vector<8xf32>");
    assert_refused("%0 = t.splat %arg2 : f32", "has no type for `lane` when `result` is `f32`");
}

#[derive(Op)]
#[op(name = "t.offset", format = "$base `+` $step attr-dict")]
struct Offset {
    #[operand(Index)]
    base: Value,
    #[operand(same_as = base)]
    step: Value,
    #[result(same_as = step)]
    result: Inferred,
}

#[test]
fn rules_may_begin_at_a_constraint_that_allows_one_type() {
    assert_stable("%0 = t.offset %arg3 + %arg3");
}

#[derive(Op)]
#[op(name = "t.literal", traits(pure, constant), format = "attr-dict $value")]
struct Literal {
    #[attr(Typed)]
    value: Attr,
    #[result(same_as = value)]
    result: Inferred,
}

#[test]
fn a_result_may_have_the_type_of_an_attribute() {
    let mut ir = read("");
    let op = append(&mut ir, Literal::new(Attr::int(&CTX, Type::I8, 7)));
    assert_eq!(ir.type_of(ir.get(op).result()), Type::I8);
    assert_eq!(text_of(&ir), "%0 = t.literal 7 : i8");
    assert_refused("%0 = t.literal [1]", "`t.literal`");
}

#[derive(Op)]
#[op(name = "t.lanes", format = "$vector attr-dict `:` type($vector)")]
struct Lanes {
    #[operand(AnyVector)]
    vector: Value,
    #[result(from(vector, lane_types))]
    lanes: Vec<Type>,
}

fn lane_types(ctx: &Context, ty: Type) -> Option<Vec<Type>> {
    Some(vec![ty.element(ctx); Dim::product(ty.dims(ctx)?)? as usize])
}

#[test]
fn a_rule_may_give_the_number_of_results() {
    let mut ir = read("");
    let [.., vector] = arguments(&ir);
    append(&mut ir, Lanes::new(vector));
    assert_eq!(text_of(&ir), "%0:2 = t.lanes %arg5 : vector<2xf32>");
    assert_refused(r#""t.lanes"(%arg5) : (vector<2xf32>) -> f32"#, "must be `(f32, f32)`");
}

#[derive(Op)]
#[op(name = "t.concat", format = "$parts attr-dict `:` type($parts)")]
struct Concat {
    #[operand(Integer, min = 1)]
    parts: Vec<Value>,
    #[result(infer = joined)]
    joined: Inferred,
    #[result(I1, default)]
    is_zero: Inferred,
}

fn joined(op: ConcatRef<'_>) -> Result<Type, Diagnostic> {
    match op.parts().types().map(|ty| ty.int_width().unwrap()).sum() {
        width @ ..=64 => Ok(Type::int(width)),
        _ => Err(op.error("is too wide")),
    }
}

#[test]
fn a_function_of_the_view_sees_only_valid_operands() {
    let ir = read("%0:2 = t.concat %arg0, %arg4 : i32, i1");
    assert!(first::<OpRef<'_>>(&ir).results().types().eq([Type::int(33), Type::I1]));
    assert_refused("%0:2 = t.concat %arg2 : f32", "must be an integer");
    assert_refused("%0:2 = t.concat %arg0, %arg0, %arg0 : i32, i32, i32", "is too wide");
    assert_refused(r#""t.concat"(%arg0) : (i32) -> (i8, i1)"#, "must be `i32`");
}

#[test]
fn an_op_whose_inference_fails_is_built_and_then_refused() {
    let mut ir = read("");
    let [a, _, float, ..] = arguments(&ir);
    append(&mut ir, Concat::new(vec![a; 3]));
    append(&mut ir, Concat::new(vec![float]));
    let errors = ir.verify().unwrap_err();
    assert!(errors[0].error().text.contains("is too wide"), "{errors}");
    assert!(errors[1].error().text.contains("must be an integer"), "{errors}");
    assert!(ir.to_string().contains(r#""t.concat"(%arg2)"#));
}

#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "t.receipt")]
struct Receipt;

#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "t.queue")]
struct Queue {
    depth: u32,
}

#[derive(Op)]
#[op(name = "t.enqueue", format = "$queue `after` $after attr-dict `:` type($queue)")]
struct Enqueue {
    #[operand(AnyOf(Queue, I32))]
    queue: Value,
    #[operand(Receipt)]
    after: Vec<Value>,
    #[result(Receipt, default)]
    receipt: Inferred,
}

#[test]
fn a_derived_type_is_its_own_constraint() {
    let queue = "%q = \"x.queue\"() : () -> !t.queue<4>";
    let ir = read(&format!("{queue}\n%a = t.enqueue %q after : !t.queue<4>\nt.enqueue %arg0 after %a : i32"));
    assert_eq!(ir.type_of(first::<EnqueueRef<'_>>(&ir).receipt()), CTX.ty(Receipt));
    assert_refused("t.enqueue %arg2 after : f32", "must be a `!t.queue` or `i32`, not `f32`");
    assert_refused(
        r#""t.enqueue"(%arg0, %arg0) : (i32, i32) -> !t.receipt"#,
        "must be `!t.receipt`, not `i32`",
    );
}
