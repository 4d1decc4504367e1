//! The directives for lists of indices and sizes.

use opweave::text::{DelimitedIndexList, DimensionList, DynamicIndexList, ScalableIndexList, TypedIndexList};

use super::*;

macro_rules! list_op {
    ($name:ident $text:literal $format:literal) => {
        #[derive(Op)]
        #[op(name = $text, format = $format)]
        struct $name {
            #[operand(Index)]
            values: Vec<Value>,
            #[attr]
            statics: Option<Vec<i64>>,
            #[attr]
            scalable: Option<Vec<bool>>,
        }
    };
}

list_op!(Square "t.square" "(`at` custom<DynamicIndexList>($values, $statics)^)? attr-dict");
list_op!(Round "t.round" "custom<DelimitedIndexList>($values, $statics, `(`, `)`) attr-dict");
list_op!(Scaled "t.scaled" "custom<ScalableIndexList>($values, $statics, $scalable) attr-dict");
list_op!(WithTypes "t.with_types" "custom<TypedIndexList>($values, $statics, type($values)) attr-dict");

#[test]
fn operands_stand_among_constants() {
    assert_stable("t.square at [%arg3, -4]");
    assert_stable("t.square");
    assert_stable("t.round (4, %arg3)");
    assert_stable("t.scaled [[4], 2, [%arg3]]");
    assert_stable("t.with_types [1, %arg3 : index]");
}

#[test]
fn operands_without_a_gap_are_printed_in_generic_form() {
    assert_stable("\"t.square\"(%arg3) <{statics = array<i64: 4>}> : (index) -> ()");
}

#[derive(Op)]
#[op(name = "t.grid", format = "`(` custom<DimensionList>($sizes) `)` attr-dict")]
struct Grid {
    #[attr]
    sizes: Vec<i64>,
}

#[test]
fn dimensions_have_an_x_between() {
    assert_stable("t.grid(4x?x0x8)");
    assert_stable("t.grid([])");
    assert_prints("t.grid(4 x 2)", "t.grid(4x2)");
    assert_stable("\"t.grid\"() <{sizes = array<i64: -2>}> : () -> ()");
}
