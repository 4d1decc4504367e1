//! Operands and results that vary in length.

use super::*;

#[derive(Op)]
#[op(
    name = "t.segmented",
    format = "$one oilist(`maybe` $maybe | `many` `(` $many `)` | `more` `(` $more `)`) attr-dict"
)]
pub struct Segmented {
    #[operand(I32)]
    pub one: Value,
    #[operand(I32, default)]
    pub maybe: Option<Value>,
    #[operand(I32, default)]
    pub many: Vec<Value>,
    #[operand(I32, default)]
    pub more: Vec<Value>,
}

#[test]
fn each_field_sees_its_own_segment() {
    let ir = read("t.segmented %arg0 more(%arg1, %arg0) maybe %arg1");
    let ([a, b, ..], op) = (arguments(&ir), first::<SegmentedRef<'_>>(&ir));
    assert_eq!((op.one(), op.maybe(), op.many().len(), op.more().to_vec()), (a, Some(b), 0, vec![b, a]));
    assert!(generic_text_of(&ir).contains("<{operandSegmentSizes = array<i32: 1, 1, 0, 2>}>"));
}

#[test]
fn setters_keep_the_segments_in_step() {
    let mut ir = read("");
    let [a, b, ..] = arguments(&ir);
    let op = append(&mut ir, Segmented { more: vec![b], ..Segmented::new(a) });
    ir.set(op, Segmented::MAYBE, Some(b));
    ir.update(op, Segmented::MANY, |many| many.extend([a, a]));
    assert_eq!(text_of(&ir), "t.segmented %arg0 maybe %arg1 many(%arg0, %arg0) more(%arg1)");
    ir.set(op, Segmented::ONE, b);
    ir.set(op, Segmented::MAYBE, None);
    ir.set(op, Segmented::MANY, Vec::new());
    assert_eq!(text_of(&ir), "t.segmented %arg1 more(%arg1)");
    assert!(ir.value(a).is_unused());
}

#[test]
fn generic_edits_keep_the_segments_in_step() {
    let mut ir = read("t.segmented %arg0 maybe %arg0 many(%arg0) more(%arg0)");
    let ([_, b, ..], op) = (arguments(&ir), first::<OpRef<'_>>(&ir).id());
    ir.insert_operand_after(op, 2, b);
    ir.remove_operand(op, 1);
    ir.set_operand(op, 3, b);
    assert_eq!(text_of(&ir), "t.segmented %arg0 many(%arg0, %arg1) more(%arg1)");
    ir.remove_operand(op, 0);
    assert!(ir.verify().unwrap_err().to_string().contains("has 0 values for the operand `one`"));
}

#[test]
#[should_panic = "`operandSegmentSizes` follows from the operands"]
fn segment_sizes_cannot_be_set() {
    let mut ir = read("t.segmented %arg0");
    ir.set_attr(first::<OpRef<'_>>(&ir).id(), "operandSegmentSizes", None);
}

#[test]
fn wrong_segment_sizes_are_refused() {
    let sized = |sizes| {
        format!(
            r#""t.segmented"(%arg0, %arg1) <{{operandSegmentSizes = array<{sizes}>}}> : (i32, i32) -> ()"#
        )
    };
    assert_refused(&sized("i32: 1, 1"), "an `array<i32>` of 4 sizes");
    assert_refused(&sized("i64: 1, 1, 0, 0"), "an `array<i32>` of 4 sizes");
    assert_refused(&sized("i32: 1, 0, 0, 0"), "adds up to 1");
    assert_refused(&sized("i32: 1, 2, 0, 0"), "at most one");
    assert_refused(&sized("i32: 1, 0, -1, 2"), "has -1 values");
    assert_refused(&sized("i32: 1, 1, 2147483647, 2147483647"), "adds up to 4294967296");
}

#[derive(Op)]
#[op(name = "t.zip", traits(same_size_operands, same_size_results))]
struct Zip {
    #[operand]
    left: Vec<Value>,
    #[operand]
    middle: Value,
    #[operand]
    right: Vec<Value>,
    #[result(same_as = left)]
    firsts: Vec<Type>,
    #[result(same_as = right)]
    seconds: Vec<Type>,
}

#[test]
fn lists_of_one_size_need_no_segment_sizes() {
    let text = r#"%0:4 = "t.zip"(%arg0, %arg1, %arg4, %arg2, %arg3) : (i32, i32, i1, f32, index) -> (i32, i32, f32, index)"#;
    assert_stable(text);
    let mut ir = read("");
    let [a, b, c, d, e, _] = arguments(&ir);
    let zip = append(&mut ir, Zip::new(vec![a, b], e, vec![c, d]));
    assert_eq!(text_of(&ir), text);
    assert_eq!(ir.get(zip).middle(), e);
    assert!(ir.get(zip).seconds().types().eq([Type::F32, Type::INDEX]));
    assert_refused(r#""t.zip"(%arg0, %arg1) : (i32, i32) -> ()"#, "cannot share 2 operands evenly");
}

#[test]
fn lists_of_one_size_must_have_it() {
    let mut ir = read("");
    let [a, ..] = arguments(&ir);
    append(&mut ir, Zip::new(vec![a, a], a, Vec::new()));
    assert!(ir.verify().unwrap_err().to_string().contains("lists of one length"));
}

#[derive(Op)]
#[op(
    name = "t.results",
    format = "(`flag` type($flag)^)? `ints` `(` type($ints) `)` `rest` `(` type($rest) `)` attr-dict"
)]
struct Results {
    #[result(I1)]
    flag: Option<Type>,
    #[result(Integer)]
    ints: Vec<Type>,
    #[result]
    rest: Vec<Type>,
}

#[test]
fn results_have_segments_too() {
    let mut ir = read("");
    let id = append(&mut ir, Results::new(None, vec![Type::I8, Type::I32], vec![Type::F32]));
    assert_eq!(text_of(&ir), "%0:3 = t.results ints(i8, i32) rest(f32)");
    assert!(generic_text_of(&ir).contains("<{resultSegmentSizes = array<i32: 0, 2, 1>}>"));
    let op = ir.get(id);
    assert_eq!((op.flag(), op.ints().len(), op.rest().first()), (None, 2, op.results().last()));
    assert_stable("%0 = t.results flag i1 ints() rest()");
    assert_refused("%0 = t.results ints(f32) rest()", "result `ints` must be an integer");
}

#[derive(Op)]
#[op(name = "t.nested", format = "$head `:` type($head) (`lists` $lists^ `:` type($lists))? attr-dict")]
pub struct Nested {
    #[operand]
    pub head: Value,
    #[operand]
    pub lists: Vec<Vec<Value>>,
}

#[test]
fn a_list_of_lists_keeps_its_empty_lists() {
    assert_stable("t.nested %arg0 : i32");
    assert_stable("t.nested %arg0 : i32 lists () : ()");
    let mut ir = read("t.nested %arg0 : i32 lists (%arg0, %arg2), (), (%arg1) : (i32, f32), (), (i32)");
    let ([a, b, c, ..], op) = (arguments(&ir), first::<NestedRef<'_>>(&ir));
    assert_eq!(op.lists().iter().map(Values::to_vec).collect::<Vec<_>>(), [vec![a, c], vec![], vec![b]]);
    assert!(generic_text_of(&ir).contains("listsSegments = array<i32: 2, 0, 1>"));
    let op = op.id();
    ir.insert_operand_after(op, 3, a);
    ir.remove_operand(op, 1);
    ir.update(op, Nested::LISTS, |lists| lists.swap(0, 1));
    assert_eq!(
        text_of(&ir),
        "t.nested %arg0 : i32 lists (), (%arg2), (%arg1, %arg0) : (), (f32), (i32, i32)"
    );
}

type Few = std::vec::Vec<opweave::ir::Value>;

#[derive(Op)]
#[op(name = "t.bounded", traits(sized_segments), format = "$type attr-dict")]
struct Bounded {
    #[operand(I32, min = 1, max = 2)]
    r#type: Few,
}

#[test]
fn a_field_may_have_bounds_an_alias_and_a_raw_name() {
    let ir = read("t.bounded %arg0, %arg1");
    assert_eq!(first::<BoundedRef<'_>>(&ir).r#type().len(), 2);
    assert!(generic_text_of(&ir).contains("operandSegmentSizes = array<i32: 2>"));
    assert_refused("t.bounded", "needs at least 1 value for `type`");
    assert_refused("t.bounded %arg0, %arg0, %arg0", "takes at most 2 values");
}

#[test]
fn an_extra_operand_of_an_invalid_op_can_be_removed() {
    let text = in_block(r#""arith.negf"(%arg2, %arg2) : (f32, f32) -> f32"#);
    let mut ir = Ir::parse_unverified(&CTX, &text).unwrap();
    ir.remove_operand(first::<OpRef<'_>>(&ir).id(), 1);
    assert_eq!(text_of(&ir), "%0 = arith.negf %arg2 : f32");
}
