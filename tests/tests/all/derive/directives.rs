//! Directives with named and typed arguments, and those that the core offers.

use opweave::text::{AffineIndices, ArrowTypes, WrappedOp};

use super::*;

#[derive(Directive)]
struct Scaled {
    values: OperandField<Vec<Value>>,
    size: AttrField<Option<i64>>,
    keyword: &'static str,
    factor: i64,
}

impl DirectiveSyntax for Scaled {
    fn parse(&self, p: &mut OpParser<'_, '_>) -> ParseResult {
        p.expect(self.keyword)?;
        let size: i64 = p.integer()?;
        p.set(self.size, Some(size * self.factor));
        p.each_in("(", ")", |p| p.operand(self.values))?;
        p.set_common_type(self.values, Type::I32);
        Ok(())
    }

    fn print(&self, p: &mut Printer<'_>, op: OpRef<'_>) {
        let size = op.get(self.size).unwrap() / self.factor;
        p.text(self.keyword).text(" ").integer(size).text("(").values(op.get(self.values)).text(")");
    }

    fn is_next(&self, p: &Parser<'_>) -> bool {
        p.peek(self.keyword)
    }

    fn can_print(&self, op: OpRef<'_>) -> bool {
        op.get(self.size).map_or(op.get(self.values).is_empty(), |size| size % self.factor == 0)
    }
}

const KILO: i64 = 1024;

#[derive(Group)]
struct Spare {
    #[operand]
    spare: Vec<Value>,
    #[attr]
    spare_size: Option<i64>,
}

#[derive(Op)]
#[op(
    name = "t.reserve",
    format = r#"(custom<Scaled>($users, type($users), $size, `kilo`, "KILO")^)?
                (custom<Scaled>($spare, type($spare), $spare_size, `pairs`, "\"ab\".len() as i64")^)? attr-dict"#
)]
struct Reserve {
    #[operand]
    users: Vec<Value>,
    #[attr]
    size: Option<i64>,
    #[group]
    rest: Spare,
}

#[test]
fn a_directive_gets_fields_and_literals_by_name() {
    let ir = read("t.reserve kilo 2(%arg0) pairs 3(%arg1, %arg0)");
    let op = first::<ReserveRef<'_>>(&ir);
    assert_eq!((op.size(), op.rest().spare_size(), op.get(Reserve::USERS).len()), (Some(2048), Some(6), 1));
    assert_eq!(text_of(&ir), "t.reserve kilo 2(%arg0) pairs 3(%arg1, %arg0)");
    assert_stable("t.reserve pairs 3()");
}

#[test]
fn an_op_that_a_directive_cannot_print_is_generic() {
    assert_stable(r#""t.reserve"() <{operandSegmentSizes = array<i32: 0, 0>, size = 5 : i64}> : () -> ()"#);
}

#[derive(Op)]
#[op(name = "t.mistyped", format = "custom<AffineIndices>($spare_size, $spare, type($spare)) attr-dict")]
struct Mistyped {
    #[group]
    rest: Spare,
}

#[test]
#[should_panic = "a directive takes `spare_size` as a"]
fn the_type_of_a_field_in_a_group_is_checked_too() {
    read("t.mistyped %arg3");
}

#[derive(Op)]
#[op(name = "t.at", format = "$base `[` custom<AffineIndices>($map, $indices) `]` attr-dict")]
struct At {
    #[operand(I32)]
    base: Value,
    #[operand(Index)]
    indices: Vec<Value>,
    #[attr]
    map: AffineMap,
}

/// The custom text and the map of `t.at %arg0[indices]`, where `%0#0` and `%0#1` are indices too.
fn at(indices: &str) -> (String, String) {
    let ir = Ir::parse(
        &CTX,
        &in_block(&format!("%0:2 = \"x.pair\"() : () -> (index, index)\nt.at %arg0[{indices}]")),
    )
    .unwrap();
    let op = first::<AtRef<'_>>(&ir);
    (op.to_string(), CTX.show(CTX.attr(op.map().clone())).to_string())
}

#[test]
fn an_affine_map_is_written_over_its_operands() {
    for (written, printed, map) in [
        ("", "", "() -> ()"),
        ("%arg3 + 1, 4", "%arg3 + 1, 4", "(d0) -> (d0 + 1, 4)"),
        (
            "%arg3 + 1 + symbol(%0#0) * 2, %arg3 floordiv 4 - %0#0",
            "%arg3 + symbol(%0#0) * 2 + 1, %arg3 floordiv 4 - symbol(%0#0)",
            "(d0)[s0] -> (d0 + s0 * 2 + 1, d0 floordiv 4 - s0)",
        ),
        ("symbol(%0#0) + %arg3, symbol(%arg3)", "%arg3 + symbol(%0#0), %arg3", "(d0)[s0] -> (d0 + s0, d0)"),
        ("%arg3 - %arg3, %0#1", "0, %0#1", "(d0, d1) -> (0, d1)"),
        ("%0#1, %0#0, %0", "%0#1, %0#0, %0#0", "(d0, d1) -> (d0, d1, d1)"),
    ] {
        assert_eq!(at(written), (format!("t.at %arg0[{printed}]"), format!("affine_map<{map}>")));
    }
    assert_refused("t.at %arg0[%arg3 * %arg3]", "to be affine");
    assert_refused("t.at %arg0[d0]", "expected a value");
    assert_refused("t.at %arg0[%arg1]", "`index`");
}

#[test]
fn a_map_that_would_not_read_back_is_generic() {
    for map in ["(d0) -> (d0)", "(d0)[s0] -> (d0 * s0)"] {
        assert_stable(&format!(
            "\"t.at\"(%arg0, %arg3, %arg3) <{{map = affine_map<{map}>}}> : (i32, index, index) -> ()"
        ));
    }
}

#[derive(Op)]
#[op(name = "t.wrap", format = "custom<WrappedOp>($body) attr-dict `` custom<ArrowTypes>(type($results))")]
struct Wrap {
    #[result]
    results: Vec<Type>,
    #[region(terminator = Unwrap)]
    body: Region,
}

#[derive(Op)]
#[op(name = "t.unwrap", traits(terminator))]
struct Unwrap {
    #[operand]
    values: Vec<Value>,
}

#[test]
fn a_wrapped_op_implies_its_terminator() {
    let ir = read("%0 = t.wrap { arith.addi %arg0, %arg1 : i32 } -> i32");
    let ops: Vec<_> = first::<WrapRef<'_>>(&ir).body().ops().collect();
    assert!(ops[1].is::<Unwrap>() && ops[1].operands() == ops[0].results());
    assert_eq!(text_of(&ir), "%0 = t.wrap { arith.addi %arg0, %arg1 : i32 } -> i32");
    assert_stable("t.wrap {\n  %0 = arith.addi %arg0, %arg1 : i32\n  \"t.unwrap\"(%arg0) : (i32) -> ()\n}");
}
