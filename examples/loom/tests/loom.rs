//! The imported dialect reads, prints and checks what its ODS says.

use opweave::prelude::*;
use opweave::testing::reads_back;

const ARGUMENTS: &str =
    "%arg0: f32, %arg1: vector<4xf16>, %arg2: index, %arg3: !loom.thread<f32, 2>, %arg4: !loom.cloth<4x?>";

fn in_function(op: &str) -> String {
    format!("func.func @f({ARGUMENTS}) {{\n{op}\nreturn\n}}")
}

fn context() -> Context {
    Context::new(&[&loom_dialect::DIALECT, &opweave_standard::DIALECT])
}

#[test]
fn custom_text_is_printed_as_it_is_read() {
    let ctx = context();
    for op in [
        "%0 = loom.shuttle",
        // MLIR keeps the space that would follow the name of the attribute.
        "loom.hem  near to far",
        "%0 = loom.spin %arg0 (z) : <f32, 2>",
        "%0 = loom.spin %arg0 {a = #loom.blank : i1} : <f32>",
        "%0 = loom.blend %arg1, %arg1 finish<washed, pressed> : vector<4xf16>",
        "%0 = loom.weave satin5 %arg3 [4, %arg2] {beatCount = 2 : i32} : !loom.thread<f32, 2> -> <4x?>",
        "loom.wash gently %arg4 <{degrees = 40 : i64}> : !loom.cloth<4x?>",
        "%left, %right = loom.cut %arg1 : (vector<4xf16>) -> (vector<1xf16>, vector<3xf16>)",
        "\"loom.knot\"(%arg3) : (!loom.thread<f32, 2>) -> ()",
    ] {
        let ir = Ir::parse(&ctx, &in_function(op)).unwrap();
        reads_back(&ir).unwrap();
        assert!(ir.to_string().contains(op), "{ir}");
    }
}

#[test]
fn a_draft_implies_its_end_and_a_pattern_has_an_alias() {
    let ctx = context();
    let pattern = "#loom.pattern<weave = twill, repeatAfter = [2, 2], twist = (s)>";
    let text =
        Ir::parse(&ctx, &format!("loom.draft @scarf attributes {{a = {pattern}}} {{}}")).unwrap().to_string();
    assert!(text.starts_with(&format!("#pattern = {pattern}\n")) && !text.contains("loom.end"), "{text}");
}

#[test]
fn constraints_and_relations_are_checked() {
    let ctx = context();
    let weave = |rest| format!("%0 = loom.weave plain %arg3 [] {rest} : !loom.thread<f32, 2> -> <>");
    for (op, message) in [
        ("%0 = loom.blend %arg0, %arg0 : f32", "must be a short row of floats"),
        ("%0 = loom.spin %arg0 : <i32>", "expected a float"),
        ("%0 = \"loom.spin\"(%arg0) : (f32) -> !loom.thread<f16>", "must be `f16` to go with `thread`"),
        (
            "%0 = loom.spin %arg0 : <f32>\n%1 = loom.weave plain %0 [] : !loom.thread<f32> -> <>",
            "a thread of two plies",
        ),
        (&weave("{beatCount = 9 : i32}"), "from 1 to 8"),
        ("%0:2 = loom.cut %arg1 : (vector<4xf16>) -> (vector<1xf16>, vector<3xf32>)", "one element type"),
        (
            "\"func.func\"() <{sym_name = \"g\", function_type = () -> ()}> ({ loom.end }) : () -> ()",
            "inside `loom.draft`",
        ),
    ] {
        let text = if op.starts_with("\"func") { op.into() } else { in_function(op) };
        let errors = Ir::parse(&ctx, &text).unwrap_err().to_string();
        assert!(errors.contains(message), "{errors}");
    }
}
