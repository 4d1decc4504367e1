//! Types and attributes without their names, constraints on parameters, and attributes with a type.

use opweave::constraints::catalog::Named;
use opweave::text::AsAttr;

use super::*;

#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "t.lane", format = "(`<` $element^ `>`)?")]
struct Lane {
    #[param(Float)]
    element: Option<Type>,
}

#[derive(Op)]
#[op(
    name = "t.short",
    format = "(`mode` `` unqualified($mode)^)? attr-dict `:` unqualified(type($lane)) `,` unqualified(type($pointer))"
)]
struct Short {
    #[attr(Named("arith.fastmath"))]
    mode: Option<Attr>,
    #[result(Lane)]
    lane: Type,
    #[result(Named("x.ptr"))]
    pointer: Type,
}

#[test]
fn the_name_that_a_constraint_implies_is_left_out() {
    assert_stable("%0:2 = t.short mode<fast> : <f32>, <3>");
    assert_prints("%0:2 = t.short : !t.lane<f32>, !x.ptr<3>", "%0:2 = t.short : <f32>, <3>");
    assert_stable("%0:2 = t.short : !t.lane, !x.ptr");
    assert_refused("%0:2 = t.short : f32, <3>", "expected a `!t.lane`");
}

#[test]
fn a_parameter_is_held_to_its_constraint() {
    assert_refused("%0:2 = t.short : <i32>, <3>", "expected a float, found `i32`");
}

#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "t.hand")]
enum Side {
    Left,
    Right,
}

#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "t.plan", format = "(`<` struct(params)^ `>`)?")]
struct Plan {
    #[param(default = AsAttr(Side::Left))]
    side: AsAttr<Side>,
    #[param(default, Lane, unqualified)]
    lanes: Vec<Type>,
    size: Option<IntegerAttr>,
}

#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "t.span", format = "`[` $low `` `:` ($high^)? `]`")]
struct Span {
    low: u32,
    high: Option<u32>,
    #[param(self_type)]
    ty: Type,
}

#[test]
fn parameters_are_written_as_mlir_writes_attributes_there() {
    let stable = |attr: &str| assert_stable(&format!("\"x.a\"() {{a = {attr}}} : () -> ()"));
    stable("#t.plan");
    stable("#t.plan<side = <right>, lanes = [<f32>, !t.lane], size = 4 : i8>");
    stable("#t<span[1:]>");
    stable("#t<span[1: 2]> : i32");
    assert_eq!(Attr::parse(&CTX, "#t<span[1:]> : i8").unwrap().ty(&CTX), Some(Type::I8));
}
