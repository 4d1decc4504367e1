//! A stale or foreign handle panics, and never reaches another node.

use std::panic::{AssertUnwindSafe, catch_unwind};

use opweave::ir::{Mapping, OpState};

use super::*;

#[derive(Clone, Copy)]
struct Handles {
    op: Op,
    result: Value,
    argument: Value,
    block: Block,
    region: Region,
}

fn inner_handles(ir: &Ir<'_>) -> Handles {
    let op = ir.op(named(ir, "x.b"));
    let block = op.block().unwrap();
    Handles {
        op: op.id(),
        result: op.results().at(0),
        argument: block.arguments().at(0),
        block: block.id(),
        region: block.region().unwrap().id(),
    }
}

const USES: &[fn(&mut Ir<'_>, Handles)] = &[
    |ir, bad| _ = ir.op(bad.op),
    |ir, bad| _ = ir.value(bad.result),
    |ir, bad| _ = ir.type_of(bad.argument),
    |ir, bad| _ = ir.block(bad.block),
    |ir, bad| _ = ir.region(bad.region),
    |ir, bad| ir.erase(bad.op),
    |ir, bad| ir.detach(bad.op),
    |ir, bad| ir.erase_blocks(&[bad.block]),
    |ir, bad| ir.move_before(bad.op, named(ir, "x.a")),
    |ir, bad| ir.move_after(named(ir, "x.a"), bad.op),
    |ir, bad| ir.move_to_end(named(ir, "x.a"), bad.block),
    |ir, bad| ir.move_block(block_of(ir, "x.a"), bad.region, None),
    |ir, bad| _ = ir.split_block(bad.op),
    |ir, bad| ir.replace_all_uses(result(ir, "x.a"), bad.result),
    |ir, bad| ir.replace_all_uses(bad.result, result(ir, "x.a")),
    |ir, bad| ir.set_type(bad.argument, Type::I1),
    |ir, bad| ir.set_attr(bad.op, "x", None),
    |ir, bad| _ = ir.add_argument(bad.block, Type::I1, Location::UNKNOWN),
    |ir, bad| _ = ir.append_block(bad.region, &[]),
    |ir, bad| _ = ir.clone_op(bad.op, &mut Mapping::default()),
    |ir, bad| {
        let mut state = OpState::unregistered(&CTX, "x.user");
        state.operands.push(bad.result);
        ir.create_op(&state);
    },
];

fn assert_all_panic(prepare: impl Fn() -> (Ir<'static>, Handles), message: &str) {
    for (index, misuse) in USES.iter().enumerate() {
        let (mut ir, bad) = prepare();
        let panic = catch_unwind(AssertUnwindSafe(|| misuse(&mut ir, bad))).expect_err("it did not panic");
        let text = panic.downcast::<String>().unwrap();
        assert!(text.contains(message), "use {index}: {text}");
    }
}

#[test]
fn stale_handles_panic_even_after_new_nodes_are_made() {
    let prepare = || {
        let mut ir = parse(SAMPLE);
        let (stale, outer) = (inner_handles(&ir), named(&ir, "x.outer"));
        ir.erase(outer);
        let source = parse(SAMPLE);
        ir.import_op(&source, source.root(), &mut Mapping::default());
        (ir, stale)
    };
    assert_all_panic(prepare, "has been erased");
}

#[test]
fn handles_of_another_ir_panic_even_in_its_clone() {
    let original = parse(SAMPLE);
    assert_all_panic(|| (original.clone(), inner_handles(&original)), "belongs to another `Ir`");
    assert!(!original.clone().contains(original.root()));
}

#[test]
fn handles_are_small() {
    assert_eq!([size_of::<Op>(), size_of::<Value>(), size_of::<Block>(), size_of::<Region>()], [8; 4]);
    assert_eq!([size_of::<Type>(), size_of::<Attr>(), size_of::<Location>()], [4, 4, 8]);
}
