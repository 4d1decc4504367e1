//! Reading, verifying and printing give the same on one thread as on several.

use opweave::prelude::*;

/// Enough text to be cut into chunks.
const FUNCTIONS: usize = 2500;

fn function(number: usize) -> String {
    format!(
        "func.func @f{number}(%x: i32 loc(#late), %m: memref<4xf32, #map>) -> i32 {{
           %c = arith.constant {number} : i32 loc(#late)
           cf.br ^next(%c : i32)
         ^next(%y: i32):
           %0 = arith.addi %x, %y : i32
           return %0 : i32
         }}\n"
    )
}

/// A file of many functions, with `extra` among them.
fn file(extra: &str) -> String {
    let functions = |numbers: std::ops::Range<usize>| numbers.map(function).collect::<String>();
    let (before, after) = (functions(0..FUNCTIONS * 2 / 3), functions(FUNCTIONS * 2 / 3..FUNCTIONS));
    format!("#map = affine_map<(i) -> (i + 1)>\n{before}{extra}\n{after}#late = loc(\"late.c\":1:2)\n")
}

/// The output or the errors, which must not depend on threads.
fn outcome(text: &str) -> Result<String, String> {
    let [alone, threaded] = [false, true].map(|threaded| {
        let ctx = Context::new(&[&opweave_standard::DIALECT]).allow_unregistered(true).threaded(threaded);
        let options = PrintOptions { locations: true, assume_verified: true, ..PrintOptions::default() };
        Ir::parse(&ctx, text).map(|ir| ir.to_text(options)).map_err(|errors| errors.to_string())
    });
    assert!(alone == threaded, "threads changed the outcome");
    alone
}

#[test]
fn many_functions() {
    assert_eq!(outcome(&file("")).unwrap().matches("func.func").count(), FUNCTIONS);
}

#[test]
fn names_that_cross_functions() {
    let distinct = r#""x.op"() {id = distinct[7]<>} : () -> ()"#;
    let text = file(distinct) + distinct + "\n\"x.use\"(%top) : (i8) -> ()\n%top = \"x.def\"() : () -> i8";
    assert_eq!(outcome(&text).unwrap().matches("distinct[0]<>").count(), 2);
    assert!(outcome(&file(r#"%x = "x.def"() : () -> i8"#)).unwrap_err().contains("`%x` is already defined"));
}

#[test]
fn a_cut_inside_an_operation() {
    let inner: String = (0..FUNCTIONS / 2).map(function).collect();
    assert!(outcome(&file(&format!("module @inner {{\n{inner}}}"))).unwrap().contains("module @inner"));
}

#[test]
fn errors_far_into_the_file() {
    assert!(outcome(&file("func.func private @g(i32")).unwrap_err().contains("expected `)`"));
    let unverified = "func.func @g() -> i8 {\n return\n}\nfunc.func @h() -> i8 {\n return\n}";
    assert_eq!(outcome(&file(unverified)).unwrap_err().matches("error:").count(), 2);
}

#[test]
fn one_long_function() {
    let body = |bad: usize| -> String {
        let line = |index| {
            format!(
                "%{} = arith.add{} %{index}, %0 : i32\n",
                index + 1,
                if index % bad == 1 { 'f' } else { 'i' }
            )
        };
        format!("func.func @f(%0: i32) {{\n{}return\n}}", (0..10_000).map(line).collect::<String>())
    };
    assert_eq!(outcome(&body(1)).unwrap().matches("arith.addi").count(), 10_000);
    assert_eq!(outcome(&body(4096)).unwrap_err().matches("error:").count(), 3);
}

#[test]
fn a_broken_symbol_hides_only_the_users_in_its_own_tables() {
    let broken = "func.func @broken()\n";
    let inner = "module {\nfunc.func @g() {\ncall @missing() : () -> ()\nreturn\n}\n}\n";
    let outer = "func.func @h() {\ncall @missing() : () -> ()\nreturn\n}";
    let errors = outcome(&file(&[broken, inner, outer].concat())).unwrap_err();
    assert_eq!(
        (errors.matches("has no body").count(), errors.matches("`@missing`").count()),
        (1, 1),
        "{errors}"
    );
}
