//! Every op's doc comment shows the op in a valid example.

use opweave::schema::OpSchema;
use opweave::testing::{MARKER, reads_back, same_text};
use opweave::{Context, Ir};
use opweave_tests::{llvm, run_with_input};

#[test]
fn every_op_has_an_example_that_uses_it() {
    let ctx = opweave_tests::context();
    let failures: Vec<_> = ctx
        .ops()
        .filter_map(|schema| check(&ctx, schema).err().map(|why| format!("`{}`: {why}", schema.name())))
        .collect();
    assert!(failures.is_empty(), "\n\n{}\n\n{} failed", failures.join("\n\n"), failures.len());
}

#[test]
#[ignore = "needs mlir-opt"]
fn mlir_opt_prints_the_examples_as_we_do() {
    const DIALECTS: &[&str] = &["complex.", "gpu.", "index."];
    let ctx = opweave_tests::context();
    let ops = ctx.ops().filter(|schema| DIALECTS.iter().any(|dialect| schema.name().starts_with(dialect)));
    let print = |example| Ir::parse(&ctx, example).unwrap().to_string() + "\n";
    let ours = ops.flat_map(examples).map(print).collect::<Vec<_>>().join(&format!("{MARKER}\n"));
    let theirs = run_with_input(llvm("mlir-opt").arg("--split-input-file"), &ours);
    assert!(!ours.is_empty() && theirs.status.success(), "{}", String::from_utf8_lossy(&theirs.stderr));
    same_text(&ours, &String::from_utf8_lossy(&theirs.stdout)).unwrap();
}

fn examples(schema: &OpSchema) -> impl Iterator<Item = &str> {
    schema.doc().split("```mlir").skip(1).filter_map(|rest| rest.split("```").next())
}

fn check(ctx: &Context, schema: &OpSchema) -> Result<(), String> {
    let mut is_used = false;
    for example in examples(schema) {
        let ir = Ir::parse(ctx, example).map_err(|errors| errors.render(example.into(), false))?;
        reads_back(&ir)?;
        is_used |= ir.root().walk().any(|op| op.name() == schema.name());
    }
    if is_used { Ok(()) } else { Err("its doc comment has no ```mlir example that uses it".into()) }
}
