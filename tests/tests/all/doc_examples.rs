//! Every op's doc comment shows the op in a valid example.

use opweave::schema::OpSchema;
use opweave::testing::reads_back;
use opweave::{Context, Ir};

#[test]
fn every_op_has_an_example_that_uses_it() {
    let ctx = opweave_tests::context();
    let failures: Vec<_> = ctx
        .ops()
        .filter_map(|schema| check(&ctx, schema).err().map(|why| format!("`{}`: {why}", schema.name())))
        .collect();
    assert!(failures.is_empty(), "\n\n{}\n\n{} failed", failures.join("\n\n"), failures.len());
}

fn check(ctx: &Context, schema: &OpSchema) -> Result<(), String> {
    let examples = schema.doc().split("```mlir").skip(1).filter_map(|rest| rest.split("```").next());
    let mut is_used = false;
    for example in examples {
        let ir = Ir::parse(ctx, example).map_err(|errors| errors.render(example.into(), false))?;
        reads_back(&ir)?;
        is_used |= ir.root().walk().any(|op| op.name() == schema.name());
    }
    if is_used { Ok(()) } else { Err("its doc comment has no ```mlir example that uses it".into()) }
}
