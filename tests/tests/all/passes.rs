//! The pass manager, as a user's passes meet it.

use opweave::driver::Tool;
use opweave::prelude::*;
use opweave::testing::{CaseFile, same_text};
use opweave_standard::func::Func;
use opweave_tests::{DIALECTS, context};

static MARKS: Dialect = Dialect::new("marks");

#[derive(Enum, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[attr(integer = 32)]
enum Shade {
    #[default]
    Light,
    VeryDark,
}

/// Writes its options on its root.
#[derive(Pass, Debug, Default)]
#[pass(name = "mark-root", dialect = "marks")]
struct MarkRoot {
    label: String,
    sizes: Vec<u8>,
    shade: Shade,
    is_bold: bool,
}

impl Pass for MarkRoot {
    fn run(&self, ir: &mut Ir<'_>, root: Op) -> PassResult {
        let text = format!("{} {:?} {:?} {}", self.label, self.sizes, self.shade, self.is_bold);
        ir.set_attr(root, "marks.mark", Some(Attr::string(ir.ctx(), text)));
        Ok(())
    }
}

/// Leaves a function without its terminator.
#[derive(Pass, Default)]
#[pass(name = "break-function", dialect = "marks", on = Func)]
struct BreakFunction;

impl Pass for BreakFunction {
    fn run(&self, ir: &mut Ir<'_>, root: Op) -> PassResult {
        let end = ir.op(root).region(0).ops().last().unwrap().id();
        ir.erase(end);
        Ok(())
    }
}

fn tool(flags: &[&str]) -> Result<Tool, Diagnostic> {
    Tool::new(&[DIALECTS, &[&MARKS]].concat(), flags)
}

fn run(flags: &[&str], text: &str) -> Result<String, String> {
    let tool = tool(flags).map_err(|error| error.to_string())?;
    tool.compile(text).map(|ir| tool.print(&ir)).map_err(|errors| errors.to_string())
}

const NESTED: &str = "func.func @f() { return }\nmodule @inner { func.func @g() { return } }";

/// The symbols that a pipeline marks.
fn marked(pipeline: &str) -> Vec<String> {
    let tool = tool(&["--pass-pipeline", pipeline]).unwrap();
    let ir = tool.compile(NESTED).unwrap();
    let ops = ir.root().walk().filter(|op| op.attr("marks.mark").is_some());
    ops.map(|op| op.symbol_name().map_or("root".into(), |name| name.text(ir.ctx()).to_string())).collect()
}

#[test]
fn options_have_types_and_defaults() {
    let marks = |flag| run(&[flag], "").unwrap();
    assert!(marks("--mark-root").contains("\" [] Light false\""));
    assert!(
        marks("-mark-root=label={a b} sizes=1,2 shade=very_dark is-bold")
            .contains("\"a b [1, 2] VeryDark true\"")
    );
    assert!(
        marks("--pass-pipeline=builtin.module(mark-root{label='x,)' sizes={3}})")
            .contains("\"x,) [3] Light false\"")
    );
}

#[test]
fn flags_run_in_order_and_may_repeat() {
    let text = run(&["--mark-root=label=first", "--cse", "--mark-root=label=last"], "").unwrap();
    assert!(text.contains("\"last "), "{text}");
}

#[test]
fn nesting_chooses_the_roots() {
    assert_eq!(marked("builtin.module(mark-root)"), ["root"]);
    assert_eq!(marked(" builtin.module ( func.func(mark-root) , cse ) "), ["f"]);
    assert_eq!(marked("builtin.module(any(mark-root))"), ["f", "inner"]);
    assert_eq!(marked("builtin.module(builtin.module(func.func(mark-root)), func.func())"), ["g"]);
}

#[test]
fn a_pass_exists_only_with_its_dialect() {
    assert!(context().pass("mark-root", "").is_err());
    assert!(Context::new(&[&MARKS]).pass("mark-root", "").is_ok());
}

#[test]
fn mistakes_in_a_pipeline_are_explained() {
    for (pipeline, message) in [
        ("builtin.module(canonicalise)", "did you mean `canonicalize`?"),
        ("mark-root{lable=x}", "did you mean `label`?"),
        ("mark-root{sizes=300}", "takes a number that fits `u8`, not `300`"),
        ("mark-root{shade=dim}", "one of `light`, `very_dark`"),
        ("builtin.module(func.fun(cse))", "did you mean `func.func`?"),
        ("builtin.module(arith.addi(cse))", "is not isolated"),
        ("builtin.module(cse", "lacks a `)`"),
        ("builtin.module(cse))", "a `)` too many"),
        ("builtin.module(cse), cse", "goes on after"),
        ("builtin.module(func.func(cse) cse)", "needs a `,`"),
        ("builtin.module(cse{a=1)", "never closed"),
    ] {
        let error = Pipeline::parse(tool(&[]).unwrap().ctx(), pipeline).err().unwrap().to_string();
        assert!(error.contains(message), "{pipeline}: {error}");
    }
    assert!(run(&["--cse", "--pass-pipeline=cse"], "").unwrap_err().contains("cannot go with"));
}

#[test]
fn the_verifier_blames_the_pass_that_broke_the_ir() {
    let error = run(&["--cse", "--break-function", "--cse"], NESTED).unwrap_err();
    assert!(
        error.contains("without a terminator") && error.contains("before the pass `break-function`"),
        "{error}"
    );
}

#[test]
fn deep_nesting_needs_no_deep_stack() {
    let depth = 1900;
    let text = format!(
        "func.func @f() {{ {} %a = arith.constant 1 : i32 %b = arith.addi %a, %a : i32 \"t.use\"(%b) : (i32) -> () {} return }}",
        "\"t.nest\"() ({".repeat(depth),
        "}) : () -> ()".repeat(depth)
    );
    let flags = ["--allow-unregistered-dialect", "--cse", "--canonicalize", "--inline", "--symbol-dce"];
    assert!(run(&flags, &text).unwrap().contains("arith.constant 2 : i32"));
}

#[test]
fn every_valid_case_survives_every_general_pass() {
    let (ctx, mut failures, mut count) = (context(), Vec::new(), 0);
    let pipelines = ["canonicalize", "cse", "symbol-dce", "inline, cse, canonicalize"].map(|text| {
        [Pipeline::parse(&ctx, text).unwrap(), Pipeline::parse(&ctx, text).unwrap().slice_size(1)]
    });
    for file in CaseFile::find("cases") {
        for case in file.cases() {
            let Ok(ir) = Ir::parse(&ctx, case.source) else { continue };
            count += 1;
            for pair in &pipelines {
                let [whole, sliced] = pair.each_ref().map(|pipeline| {
                    let mut ir = ir.clone();
                    pipeline.run(&mut ir).map(|()| ir.to_string()).map_err(|errors| errors.to_string())
                });
                let verdict = whole.and_then(|whole| same_text(&sliced?, &whole));
                failures.extend(verdict.err().map(|why| format!("{}: {case}: {why}", file.path.display())));
            }
        }
    }
    assert!(count > 0 && failures.is_empty(), "\n{}", failures.join("\n"));
}
