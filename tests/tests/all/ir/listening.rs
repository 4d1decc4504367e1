//! Listening to edits.

use std::collections::HashSet;

use opweave::ir::Edit;
use opweave::transforms::{Canonicalize, Cse, Inline};

use super::*;

#[test]
fn each_kind_of_edit_is_heard() {
    let mut ir = parse(SAMPLE);
    let (a, e, c, d) = (result(&ir, "x.a"), result(&ir, "x.e"), named(&ir, "x.c"), named(&ir, "x.d"));
    let (b, next) = (named(&ir, "x.b"), block_of(&ir, "x.c"));
    let edits = ir.listen();
    let heard = || Vec::from_iter(edits.try_iter());

    ir.replace_all_uses(a, e);
    assert_eq!(heard(), [Edit::Changed(d), Edit::Changed(b), Edit::Replaced(a, e)]);
    ir.set_type(a, Type::I64);
    ir.set_location(c, Location::UNKNOWN);
    assert_eq!(heard(), [Edit::ValueChanged(a), Edit::Changed(c)]);
    ir.add_argument(next, Type::I1, Location::UNKNOWN);
    ir.retain_arguments(next, |_| false);
    assert_eq!(heard(), [Edit::ArgumentsChanged(next); 2]);
    let tail = ir.split_block(c);
    assert_eq!(heard(), [Edit::BlockInserted(tail), Edit::Detached(c, next), Edit::Inserted(c)]);
    let region = ir.block(tail).region().unwrap().id();
    ir.erase_blocks(&[tail]);
    let erased = [Edit::Erased(c), Edit::BlockDetached(tail, region), Edit::BlockErased(tail)];
    assert_eq!(heard()[1..], erased);
    ir.compact();
    assert_eq!(heard(), [Edit::HandlesVoided]);
}

const CALLS: &str = "
func.func private @twice(%x: i32) -> i32 {
  %true = arith.constant true
  %0 = scf.if %true -> i32 {
    %1 = arith.addi %x, %x : i32
    scf.yield %1 : i32
  } else {
    scf.yield %x : i32
  }
  cf.br ^end
^end:
  return %0 : i32
}
func.func @main(%x: i32) -> (i32, i32) {
  %0 = call @twice(%x) : (i32) -> i32
  %1 = call @twice(%x) : (i32) -> i32
  return %0, %1 : i32, i32
}";

#[test]
fn the_edits_of_passes_keep_a_set_of_ops_up_to_date() {
    let mut ir = parse(CALLS);
    let all = |ir: &Ir<'_>, root: Op| ir.op(root).walk().map(OpRef::id).collect::<HashSet<_>>();
    let (root, edits) = (ir.root().id(), ir.listen());
    let mut ops = all(&ir, root);
    for pass in [&Inline::default() as &dyn Pass, &Canonicalize::default(), &Cse] {
        pass.run(&mut ir, root).unwrap();
        for edit in edits.try_iter() {
            match edit {
                Edit::Inserted(op) if ir.contains(op) => ops.extend(all(&ir, op)),
                Edit::Erased(op) => _ = ops.remove(&op),
                _ => {}
            }
        }
        assert_eq!(ops, all(&ir, root));
    }
    assert_eq!(names(ir.root().walk()), "builtin.module func.func arith.addi func.return");
}

#[test]
fn a_pipeline_is_one_edit_at_any_size() {
    for pipeline in [Pipeline::new().then(Cse), Pipeline::new().then(Cse).slice_size(1)] {
        let mut ir = parse(CALLS);
        let (first, second) = (ir.listen(), ir.listen());
        pipeline.run(&mut ir).unwrap();
        assert_eq!(Vec::from_iter(first.try_iter()), [Edit::HandlesVoided]);
        drop(first);
        ir.set_attr(ir.root().id(), "x.mark", Some(Attr::UNIT));
        assert_eq!(second.try_iter().nth(1), Some(Edit::Changed(ir.root().id())));
    }
}
