//! Walking, moving, splitting, replacing, erasing and cloning.

use opweave::ir::{Mapping, OpState};

use super::*;

fn contents(ir: &Ir<'_>) -> String {
    names(ir.root().walk().skip(1))
}

#[test]
fn walks_go_in_both_orders_and_can_skip() {
    let ir = parse(SAMPLE);
    let outer = ir.op(named(&ir, "x.outer"));
    assert_eq!(contents(&ir), "a outer b jump c d e");
    assert_eq!(names(outer.walk_post_order()), "b jump c d outer");
    assert_eq!(names(outer.region(0).walk()), "b jump c");
    let mut walk = ir.root().walk();
    walk.find(|&op| op == outer);
    walk.skip_contents();
    assert_eq!(names(walk), "e");
}

#[test]
fn ops_move_within_and_between_blocks() {
    let mut ir = parse(SAMPLE);
    let [a, b, d, e, outer] = ["x.a", "x.b", "x.d", "x.e", "x.outer"].map(|name| named(&ir, name));
    ir.move_before(e, a);
    assert!(ir.op(e).is_before(ir.op(a)) && !ir.op(a).is_before(ir.op(b)));
    ir.move_after(d, b);
    ir.move_after(a, a);
    ir.move_before(a, a);
    assert_eq!(contents(&ir), "e a outer b d jump c");
    ir.detach(outer);
    assert_eq!((contents(&ir), ir.op(outer).parent()), ("e a".into(), None));
    ir.builder().move_here(outer);
    assert_eq!(contents(&ir), "e a outer b d jump c");
}

#[test]
#[should_panic = "an operation cannot move into itself"]
fn an_op_cannot_move_into_itself() {
    let mut ir = parse(SAMPLE);
    ir.move_before(named(&ir, "x.outer"), named(&ir, "x.c"));
}

#[test]
#[should_panic = "a block cannot move into itself"]
fn a_block_cannot_move_into_itself() {
    let mut ir = parse(SAMPLE);
    ir.move_block(block_of(&ir, "x.a"), ir.op(named(&ir, "x.outer")).region(1).id(), None);
}

#[test]
fn a_split_block_is_inlined_again() {
    let mut ir = parse(SAMPLE);
    let (before, head) = (ir.to_string(), block_of(&ir, "x.b"));
    let tail = ir.split_block(named(&ir, "x.jump"));
    assert_eq!((names(ir.block(head).ops()), names(ir.block(tail).ops())), ("b".into(), "jump".into()));
    assert_eq!(ir.block(head).next().unwrap().id(), tail);
    assert!(ir.block(block_of(&ir, "x.c")).predecessors().map(BlockRef::id).eq([tail]));
    ir.inline_block(tail, head, None, &[]);
    assert_eq!(ir.to_string(), before);
}

#[test]
fn blocks_move_between_regions() {
    let mut ir = parse(SAMPLE);
    let outer = named(&ir, "x.outer");
    let [first, second, third] = [0, 1, 2].map(|index| ir.op(outer).region(index).id());
    ir.move_blocks(third, first, Some(block_of(&ir, "x.c")));
    assert_eq!(contents(&ir), "a outer b jump d c e");
    ir.move_blocks(first, second, None);
    assert!(ir.region(first).is_empty() && ir.region(third).is_empty());
    assert_eq!(ir.region(second).blocks().count(), 3);
    ir.verify().unwrap();
}

#[test]
fn uses_are_replaced_all_or_some() {
    let mut ir = parse(SAMPLE);
    let (a, e) = (result(&ir, "x.a"), result(&ir, "x.e"));
    ir.replace_uses_if(a, e, |operand| operand.user.name() == "x.d");
    assert_eq!((names(ir.value(a).users()), names(ir.value(e).users())), ("b".into(), "d".into()));
    ir.replace_all_uses(a, a);
    assert!(ir.value(a).has_one_use());
    ir.replace_op(named(&ir, "x.a"), &[e]);
    assert_eq!((contents(&ir), ir.value(e).uses().count()), ("outer b jump c d e".into(), 2));
}

#[test]
fn erasing_drops_the_contents_and_their_uses() {
    let mut ir = parse(SAMPLE);
    let (a, c) = (result(&ir, "x.a"), named(&ir, "x.c"));
    ir.erase(named(&ir, "x.outer"));
    assert!(ir.value(a).is_unused() && !ir.contains(c));
    assert_eq!(contents(&ir), "a e");
}

#[test]
#[should_panic = "still uses a value or block that is being erased"]
fn a_used_op_cannot_be_erased() {
    let mut ir = parse(SAMPLE);
    ir.erase(named(&ir, "x.a"));
}

#[test]
#[should_panic = "`x.jump` still uses a value or block"]
fn a_target_cannot_be_erased() {
    let mut ir = parse(SAMPLE);
    ir.erase_blocks(&[block_of(&ir, "x.c")]);
}

#[test]
fn arguments_are_added_and_removed() {
    let mut ir = parse(SAMPLE);
    let block = block_of(&ir, "x.b");
    let [_, kept] = [Type::I1, Type::F32].map(|ty| ir.add_argument(block, ty, Location::UNKNOWN));
    ir.retain_arguments(block, |position| position != 1);
    assert!(ir.block(block).arguments().types().eq([Type::I32, Type::F32]));
    assert_eq!(ir.value(kept).def(), ValueDef::Argument(ir.block(block), 1));
}

#[test]
fn a_copy_refers_to_its_own_values_and_blocks() {
    let mut ir = parse(SAMPLE);
    let [a, b, e] = ["x.a", "x.b", "x.e"].map(|name| result(&ir, name));
    let (outer, next, mut mapping) = (named(&ir, "x.outer"), block_of(&ir, "x.c"), Mapping::default());
    mapping.insert(a, e);
    let copy = ir.clone_op(outer, &mut mapping);
    ir.builder().move_here(copy);
    ir.verify().unwrap();
    assert!(ir.value(b).has_one_use() && ir.value(mapping.value(b)).has_one_use());
    assert_eq!(ir.block(mapping.block(next)).predecessors().next().unwrap().parent(), Some(ir.op(copy)));
    assert_eq!((ir.value(a).uses().count(), ir.value(e).uses().count()), (2, 2));
    let region = ir.clone_region(ir.op(outer).region(2).id(), &mut Mapping::default());
    assert_eq!((names(ir.region(region).ops()), ir.value(a).uses().count()), ("d".into(), 3));
}

#[test]
fn ops_are_imported_from_another_ir() {
    let (source, mut target, mut mapping) = (parse(SAMPLE), Ir::new(&CTX), Mapping::default());
    for op in source.body().ops() {
        let copy = target.import_op(&source, op, &mut mapping);
        target.builder().move_here(copy);
    }
    assert_eq!(target.to_string(), source.to_string());
}

#[test]
fn a_cloned_ir_is_independent() {
    let original = parse(SAMPLE);
    let mut copy = original.clone();
    copy.erase(named(&copy, "x.outer"));
    assert_eq!((contents(&original), contents(&copy)), ("a outer b jump c d e".into(), "a e".into()));
}

#[test]
fn an_op_of_any_kind_is_built_from_its_parts() {
    let mut ir = parse(SAMPLE);
    let mut state = OpState::unregistered(&CTX, "x.new");
    state.operands.push(result(&ir, "x.e"));
    let op = ir.builder().insert_op(&state);
    ir.set_attr(op, "note", Some(Attr::TRUE));
    let mut changed = OpState::of(ir.op(op));
    changed.result_types.push(Type::I1);
    let copy = ir.builder().insert_op(&changed);
    assert_eq!(ir.op(copy).to_string(), r#"%2 = "x.new"(%1) {note = true} : (i32) -> i1"#);
}

#[test]
fn a_first_discardable_attribute_leaves_the_rest_of_an_op_as_it_was() {
    let text = "%a = arith.constant 1 : i32\n%b:5 = \"x.many\"(%a) <{p = 1}> : (i32) -> (i1, i2, i3, i4, i5)";
    let mut ir = parse(text);
    for name in ["arith.constant", "x.many"] {
        let op = named(&ir, name);
        ir.set_attr(op, "x.mark", Some(Attr::UNIT));
        let copy = ir.clone_op(op, &mut Default::default());
        ir.move_after(copy, op);
    }
    let printed = ir.to_string();
    assert_eq!(printed.matches("arith.constant {x.mark} 1 : i32").count(), 2, "{printed}");
    assert_eq!(
        printed.matches("<{p = 1 : i64}> {x.mark} : (i32) -> (i1, i2, i3, i4, i5)").count(),
        2,
        "{printed}"
    );
}
