//! Warnings, remarks, ranges and call sites, as a front end uses them.

use opweave::diagnostic::Severity;
use opweave::prelude::*;
use opweave::testing::Suite;

static LINT: Dialect = Dialect::new("lint");

#[derive(Op)]
#[op(name = "lint.old", verify, format = "attr-dict")]
struct Old {}

impl Verify for OldRef<'_> {
    fn verify(self) -> VerifyResult {
        ensure!(self, self.attr("broken").is_none(), "is broken");
        self.warn("is deprecated");
        Ok(())
    }
}

/// Counts the ops of each unit.
#[derive(Pass, Default)]
#[pass(name = "lint-count", dialect = "lint")]
struct Count;

impl LocalPass for Count {
    fn run_on_unit(&self, unit: &mut Ir<'_>, _: Op) -> PassResult {
        let op = unit.body().first_op().unwrap();
        op.remark(format_args!("holds {} ops", op.walk().count() - 1));
        unit.set_attr(op.id(), "lint.counted", Some(Attr::UNIT));
        Ok(())
    }
}

fn rendered(source: &str, location: &str) -> String {
    let ctx = Context::new(&[&LINT]);
    let errors = Ir::parse(&ctx, &format!("lint.old {{broken}} loc({location})")).err().unwrap();
    errors.render(Source::new("a.toy", source), false)
}

#[test]
fn a_range_is_underlined() {
    assert!(rendered("x = é + 1;", r#""a.toy":1:5 to :10"#).ends_with("x = é + 1;\n    ^~~~~\n"));
    assert!(rendered("x = f(\n  1);", r#""a.toy":1:5 to 2:4"#).ends_with("x = f(\n    ^~\n"));
    for beyond in [r#""a.toy":1:3 to :900"#, r#""a.toy":1:3 to :1"#, r#""a.toy":1:3 to 0:9"#] {
        assert!(rendered("abc", beyond).ends_with("abc\n  ^\n"), "{beyond}");
    }
}

#[test]
fn each_call_site_adds_a_note() {
    let location = r#"callsite("f"(callsite("a.toy":1:1 at "a.toy":2:1)) at fused[unknown, "a.toy":3:1])"#;
    let wanted = "a.toy:1:1: error: `lint.old` is broken\none\n^\n\
                  a.toy:2:1: note: called from here\ntwo\n^\na.toy:3:1: note: called from here\nthree\n^\n";
    assert_eq!(rendered("one\ntwo\nthree", location), wanted);
}

#[test]
fn warnings_stay_with_the_ir_or_follow_its_errors() {
    let ctx = Context::new(&[&LINT]);
    let ir = Ir::parse(&ctx, "lint.old\nlint.old").unwrap();
    ir.verify().unwrap();
    let lines: Vec<_> =
        ir.take_reports().iter().map(|report| report.error().place.clone().unwrap().line).collect();
    assert_eq!(lines, [1, 2]);
    let errors = Ir::parse(&ctx, "lint.old\nlint.old {broken}").err().unwrap();
    assert_eq!(
        errors.iter().map(Diagnostic::severity).collect::<Vec<_>>(),
        [Severity::Error, Severity::Warning]
    );
}

#[test]
fn the_harness_compares_warnings_and_remarks() {
    let passes = |case: &str| {
        let folder = tempfile::tempdir().unwrap();
        let said = "// remark: `builtin.module` holds 1 ops\n// warning: `lint.old` is deprecated\n";
        let printed = "module {\n  module @a attributes {lint.counted} {\n    lint.old\n  }\n}\n";
        let text = format!("// flags: --lint-count\n// case: a\nmodule {{\n{case}\n}}");
        std::fs::write(folder.path().join("a.mlir"), text).unwrap();
        std::fs::write(folder.path().join("a.mlir.out"), format!("// case: a\n{said}{printed}")).unwrap();
        std::panic::catch_unwind(|| Suite::new(&[&LINT]).check(folder.path())).is_ok()
    };
    let case = "// expected-remark-re @below {{holds {{[0-9]+}} ops}}\nmodule @a {\n\
                lint.old // expected-warning {{deprecated}}\n}";
    assert!(passes(case));
    assert!(!passes(&case.replace("expected-warning", "expected-remark")));
    assert!(!passes(&case.replace("[0-9]+", "[a-z]+")));
    assert!(!passes(&case.replace(" // expected-warning {{deprecated}}", "")));
}
