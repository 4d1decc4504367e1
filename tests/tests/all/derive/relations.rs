//! `checks(f(a, b))`, and the checks of `verify::relations`.

use opweave::verify::relations::*;

use super::*;

macro_rules! related {
    ($($name:ident $text:literal $check:ident;)*) => {$(
        #[derive(Op)]
        #[op(name = $text, checks($check(inputs, result)))]
        struct $name {
            #[operand]
            inputs: Vec<Value>,
            #[result]
            result: Type,
        }
    )*};
}

related! {
    OneType "t.one_type" same_type;
    Compatible "t.compatible" compatible_type;
    OneShape "t.one_shape" same_shape;
    OneElement "t.one_element" same_element_type;
    OneRank "t.one_rank" same_rank;
    OneCount "t.one_count" same_element_count;
    Broadcast "t.broadcasting" broadcastable;
}

fn text(op: &str, [a, b, result]: [&str; 3]) -> String {
    format!("%0:2 = \"x.make\"() : () -> ({a}, {b})\n%1 = \"t.{op}\"(%0#0, %0#1) : ({a}, {b}) -> {result}")
}

#[test]
fn types_that_agree_are_accepted() {
    read(&text("one_type", ["i1"; 3]));
    read(&text("compatible", ["tensor<?xi1>", "tensor<*xi1>", "tensor<4xi1>"]));
    read(&text("one_shape", ["vector<4xi1>", "!x.tile", "vector<4xf32>"]));
    read(&text("one_element", ["vector<4xi1>", "i1", "tensor<*xi1>"]));
    read(&text("one_rank", ["tensor<*xi1>", "tensor<2xi1>", "tensor<4xi1>"]));
    read(&text("one_count", ["vector<2x2xi1>", "tensor<?xi1>", "vector<4xi1>"]));
    read(&text("broadcasting", ["tensor<1x?xi1>", "tensor<3x1x4xi1>", "tensor<3x?x4xi1>"]));
}

#[test]
fn the_error_names_the_fields_that_differ() {
    let refuse = |op, types, message| assert_refused(&text(op, types), message);
    refuse("one_type", ["i1", "i8", "i1"], "needs all of `inputs` to have one type, unlike `i1` and `i8`");
    refuse(
        "compatible",
        ["tensor<2xi1>", "tensor<?xi1>", "tensor<4xi1>"],
        "`inputs` and `result` to have one shape",
    );
    refuse("compatible", ["tensor<2xi1>", "tensor<2xi1>", "vector<2xi1>"], "one type");
    refuse("one_shape", ["i1", "i1", "vector<4xi1>"], "one shape");
    refuse("one_element", ["vector<4xi1>", "i1", "i8"], "one element type");
    refuse("one_rank", ["tensor<*xi1>", "tensor<2xi1>", "tensor<i1>"], "one rank");
    refuse("one_count", ["vector<2x2xi1>", "tensor<?xi1>", "vector<2xi1>"], "one number of elements");
    refuse("broadcasting", ["tensor<2xi1>", "tensor<3xi1>", "tensor<3xi1>"], "cannot broadcast `inputs`");
    refuse(
        "broadcasting",
        ["tensor<1xi1>", "tensor<3xi1>", "tensor<1xi1>"],
        "the shape that its operands broadcast to",
    );
}
