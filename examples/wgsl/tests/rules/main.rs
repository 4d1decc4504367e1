//! The rules of WGSL that naga lacks or gets wrong.

mod uniformity;

fn compile(text: &str) -> Result<Vec<u32>, String> {
    let ctx = opweave::Context::new(&[&opweave_spirv::DIALECT]);
    opweave_wgsl::compile(&ctx, "test.wgsl", text).map_err(|errors| errors.to_string())
}

fn with_result(body: &str) -> Result<Vec<u32>, String> {
    compile(&format!(
        "var<private> g: i32;
         fn one() -> i32 {{ return 1; }}
         fn f() -> i32 {{ {body} }}
         @compute @workgroup_size(1) fn main() {{ g = f(); }}"
    ))
}

#[test]
fn dead_code_needs_no_return() {
    for body in [
        "return 5; g = 1;",
        "{ return 5; } if g > 0 { g = 1; }",
        "if g > 0 { return 1; g = 2; } else { return 2; let x = g; }",
        "if g > 0 { return 1; } else { return 2; } loop { break; }",
        "switch g { case 1, 2 { return 1; g = 1; } default { return 2; } } g = 3;",
        "loop { if g > 0 { return 1; } }",
        "loop { return 1; break; }",
        "loop { switch g { default { break; } } return 1; } g = 1;",
        "loop { return 1; let x = one(); continuing { break if x > 0; } }",
    ] {
        with_result(body).unwrap_or_else(|why| panic!("{body}: {why}"));
    }
}

#[test]
fn live_code_needs_a_return_and_dead_code_is_checked() {
    for body in [
        "if g > 0 { return 1; }",
        "loop { if g > 0 { break; } return 1; }",
        "loop { continuing { break if g > 0; } }",
        "switch g { case 1 { break; } default { return 1; } } g = 1;",
        "return 1; g = 1.5;",
        "return 1; return;",
    ] {
        assert!(with_result(body).is_err(), "{body}");
    }
}

#[test]
fn an_attribute_must_suit_the_true_layout() {
    let inner = "struct Inner { @align(16) x: f32 } struct Pair { a: f32, b: Inner }";
    for (member, message) in [("@align(8) m: Inner", "at least 16"), ("@size(24) m: Pair", "at least 32")] {
        let error = compile(&format!("{inner} struct Outer {{ {member} }}")).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}
