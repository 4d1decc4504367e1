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
    let ctx = opweave_tests::context();
    let listed = run_with_input(llvm("mlir-opt").arg("--show-dialects"), b"").stdout;
    let listed = String::from_utf8(listed).unwrap();
    let theirs: Vec<_> = listed.split([':', ',']).map(str::trim).collect();
    let is_theirs = |name: &str| theirs.contains(&name.split('.').next().unwrap());

    let mut ours = Vec::new();
    for schema in ctx.ops().filter(|schema| is_theirs(schema.name())) {
        for example in examples(schema) {
            let ir = Ir::parse(&ctx, example).unwrap();
            if ir.root().walk().all(|op| is_theirs(op.schema().name())) {
                ours.push((schema.name(), example, ir.to_string()));
            }
        }
    }
    let input = ours.iter().map(|(_, example, _)| *example).collect::<Vec<_>>().join(MARKER);
    let output = run_with_input(llvm("mlir-opt").arg("--split-input-file"), input.as_bytes());
    let printed = String::from_utf8(output.stdout).unwrap();
    let printed: Vec<_> = printed.split(MARKER).collect();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert_eq!(printed.len(), ours.len(), "{errors}");
    let failures: Vec<_> = (ours.iter().zip(printed))
        .filter_map(|((name, _, ours), theirs)| {
            same_text(ours.trim(), theirs.trim()).err().map(|why| format!("`{name}`: {why}"))
        })
        .collect();
    assert!(failures.is_empty(), "\n\n{}\n\n{errors}", failures.join("\n\n"));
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
