//! Each piece of the format language, and hand-written syntax.

use super::keyed::Side;
use super::*;

#[derive(Op)]
#[op(name = "t.spaces", format = "`a` `` `(` ` ` `b` `,` `[` `]` `)` `->` `\\n` `c` `<` `*` `>` attr-dict")]
struct Spaces {}

#[test]
fn spaces_follow_the_literals() {
    assert_prints("t.spaces a ( b,[ ] )->c<*>", "t.spaces a( b, []) ->\nc<*>");
}

#[derive(Op)]
#[op(name = "t.call", format = "`(` operands `)` attr-dict `:` functional-type(operands, results)")]
struct Call {
    #[operand]
    head: Value,
    #[operand]
    tail: Vec<Value>,
    #[result]
    outputs: Vec<Type>,
}

#[derive(Op)]
#[op(name = "t.cast", format = "operands attr-dict `:` type(operands) `to` type(results)")]
struct Cast {
    #[operand]
    leading: Option<Value>,
    #[operand]
    last: Value,
    #[result]
    one: Type,
    #[result]
    others: Vec<Type>,
}

#[test]
fn one_list_is_shared_among_fields() {
    assert_stable("t.call(%arg0) : (i32) -> ()");
    assert_stable("%0:2 = t.call(%arg0, %arg2, %arg3) {x.y} : (i32, f32, index) -> (i1, () -> ())");
    assert_stable("%0 = t.cast %arg0 : i32 to f32");
    assert_stable("%0:2 = t.cast %arg0, %arg2 : i32, f32 to f32, i1");
    assert_refused("t.call() : () -> ()", "`t.call`");
    assert_refused("t.call(%arg0, %arg1) : (i32) -> ()", "needs more than 1 type");
    assert_refused("t.call(%arg0) : (i32, i32) -> ()", "needs fewer than 2 types");
    assert_refused("t.call(%arg0) : i32", "expected a function type");
    assert_refused("%0 = t.cast %arg0, %arg0, %arg0 : i32, i32, i32 to f32", "at most one");
}

#[derive(Op)]
#[op(
    name = "t.choice",
    format = "(`strict` $strict^):(`loose`)? (`side` qualified($side)^)? (`(` $value^ (`or` $other^)? `)`)?
              attr-dict-with-keyword"
)]
struct Choice {
    #[attr(unit)]
    strict: bool,
    #[attr]
    side: Option<Side>,
    #[operand(I32)]
    value: Option<Value>,
    #[operand(I32)]
    other: Option<Value>,
}

#[test]
fn optional_groups_nest_and_have_an_else() {
    assert_stable("t.choice strict");
    assert_stable("t.choice loose side #t.side<low>(%arg0 or %arg1) attributes {x.y}");
    assert_refused("t.choice", "`loose`");
}

#[test]
fn an_op_that_its_format_cannot_show_is_printed_in_generic_form() {
    assert_stable(r#""t.choice"(%arg0) <{operandSegmentSizes = array<i32: 0, 1>}> : (i32) -> ()"#);
}

#[test]
fn a_clause_is_given_once() {
    assert_refused("t.segmented %arg0 maybe %arg0 maybe %arg0", "the clause `maybe` is given twice");
}

#[derive(Op)]
#[op(name = "t.regions", traits(no_terminator), format = "attr-dict-with-keyword regions")]
struct Regions {
    #[region]
    head: Region,
    #[region]
    tail: Vec<Region>,
}

#[derive(Op)]
#[op(name = "t.when", format = "$body (`else` $otherwise^)? attr-dict")]
struct When {
    #[region(terminator = End)]
    body: Region,
    #[region(terminator = End)]
    otherwise: Region,
}

#[derive(Op)]
#[op(name = "t.end", traits(terminator), parent(When), format = "attr-dict")]
struct End {}

#[test]
fn regions_may_be_empty() {
    assert_stable("t.regions {\n}");
    assert_stable("t.regions {\n}, {\n}, {\n  t.spaces a( b, []) ->\n  c<*>\n}");
}

#[test]
fn a_plain_terminator_is_implied() {
    assert_prints("t.when { t.end } else {}", "t.when {\n} else {\n}");
    assert_stable("t.when {\n  t.end {x.y}\n}");
    let ir = read("t.when {}");
    let op = first::<WhenRef<'_>>(&ir);
    assert!(op.body().ops().all(|op| op.is::<End>()) && op.otherwise().is_empty());
    assert_refused(r#""t.when"() ({ "x.end"() : () -> () }, {}) : () -> ()"#, "to end in `t.end`");
    assert_refused("t.end", "must be directly inside `t.when`");
}

#[derive(Op)]
#[op(name = "t.jump", traits(terminator), format = "successors attr-dict")]
struct Jump {
    #[successor]
    usual: Block,
    #[successor]
    others: Vec<Block>,
}

#[test]
fn successors_are_listed_and_replaced() {
    let mut ir = read("t.jump ^a, ^b, ^a\n^a: t.jump ^b\n^b: t.jump ^b");
    assert_eq!(text_of(&ir), "t.jump ^bb1, ^bb2, ^bb1");
    let op = first::<JumpRef<'_>>(&ir);
    let (op, a, b) = (op.id(), op.usual().id(), op.others().at(0).id());
    ir.set(op, Jump::USUAL, b);
    ir.set(op, Jump::OTHERS, Vec::new());
    assert_eq!(text_of(&ir), "t.jump ^bb2");
    assert_eq!(ir.block(a).predecessors().count(), 0);
}

#[derive(Op)]
#[op(
    name = "t.convert",
    format = "$input attr-dict `:` type($input) `` custom<IfOther>(ref(type($input)), type($result))"
)]
struct Convert {
    #[operand]
    input: Value,
    #[result]
    result: Type,
}

struct IfOther;

impl Directive<2> for IfOther {
    fn parse(p: &mut OpParser<'_, '_>, [input, result]: [Field; 2]) -> ParseResult {
        let ty = if p.eat("to") { p.ty()? } else { p.types_of(input)[0] };
        p.push_type(result, ty);
        Ok(())
    }

    fn print(p: &mut Printer<'_>, op: OpRef<'_>, [input, result]: [Field; 2]) {
        if op.field_values(input).types().ne(op.field_values(result).types()) {
            p.text(" to ").field_types(op, result);
        }
    }
}

#[test]
fn a_directive_sees_what_was_read_before_it() {
    assert_stable("%0 = t.convert %arg0 : i32 to f32");
    assert_prints("%0 = t.convert %arg0 : i32 to i32", "%0 = t.convert %arg0 : i32");
}

#[derive(Op)]
#[op(name = "t.repeat", syntax)]
struct Repeat {
    #[attr]
    times: i64,
    #[operand(I32)]
    value: Value,
}

impl OpSyntax for Repeat {
    fn parse(p: &mut OpParser<'_, '_>) -> ParseResult {
        p.field(Self::TIMES)?;
        p.expect("*")?;
        p.operand(Self::VALUE)?;
        p.attr_dict()
    }

    fn print(op: RepeatRef<'_>, p: &mut Printer<'_>) {
        p.text(" ").integer(op.times()).text(" * ").value(op.value()).attr_dict(*op, &[Self::TIMES.into()]);
    }
}

#[test]
fn syntax_may_be_written_by_hand() {
    assert_stable("t.repeat 3 * %arg0 {x.y}");
    assert_refused("t.repeat 3 * %arg2", "`f32`");
}
