//! What `scf` and `memref` offer to Rust code: mixed lists, builders, strides and interfaces.

use opweave::prelude::*;
use opweave::types::{DYNAMIC, Extent};
use opweave_standard::interfaces::{LoopLikeRef, ParallelCombining, ViewLikeRef};
use opweave_standard::{arith, memref, scf};

static SHARE: Dialect = Dialect::new("share");

/// Writes to shared tensors.
#[derive(Op)]
#[op(name = "share.put", format = "$targets attr-dict `:` type($targets)")]
struct Put {
    #[operand]
    targets: Vec<Value>,
}

#[op_interface]
impl<'ir> ParallelCombining<'ir> for PutRef<'ir> {
    fn destinations(self) -> Values<'ir> {
        self.targets()
    }
}

fn context() -> Context {
    Context::new(&[&opweave_standard::DIALECT, &SHARE])
}

fn first<'ir, V: OpView<'ir>>(ir: &'ir Ir<'_>) -> V {
    ir.root().walk().find_map(OpRef::cast).unwrap()
}

#[test]
fn a_subview_is_built_from_constants_and_values() {
    let ctx = context();
    let mut ir = Ir::new(&ctx);
    let mut b = ir.builder();
    let row = b.emit(arith::Constant::int(&ctx, Type::INDEX, 3));
    let source = b.emit(memref::Alloc::new(vec![], Type::memref(&ctx, &[8, 6], Type::F32)));
    let lists = [vec![row.into(), 1.into()], vec![1.into(), 2.into()], vec![1.into(), 3.into()]];
    let part = memref::SubView::dropping(&b, source, lists, &[true, false]).unwrap();
    let part = b.insert(part);
    ir.verify().unwrap();
    let text = "%alloc[%c3, 1] [1, 2] [1, 3] : memref<8x6xf32> to memref<2xf32, strided<[3], offset: ?>>";
    assert!(ir.to_string().contains(text), "{ir}");
    let offsets = ir.get(part).offsets();
    assert_eq!(offsets.statics(), [DYNAMIC, 1]);
    assert_eq!(offsets.iter().map(|item| item.folded(&ir)).collect::<Vec<_>>(), [3.into(), 1.into()]);
    assert_eq!(ir.get(part).dropped_dims().unwrap()[..], [true, false]);
    assert_eq!(first::<ViewLikeRef<'_>>(&ir).viewed(), source);
}

#[test]
fn edits_of_operands_keep_a_mixed_list_in_step() {
    let ctx = context();
    let mut ir = Ir::parse(&ctx, "%n = ub.poison : index\nscf.forall (%i, %j, %k) in (2, %n, 3) {}").unwrap();
    let op = first::<scf::ForallRef<'_>>(&ir).id();
    let n = ir.op(op).operands().at(0);
    ir.insert_operand_after(op, 0, n);
    assert_eq!(ir.get(op).upper().to_vec(), [2.into(), n.into(), n.into(), 3.into()]);
    ir.remove_operand(op, 0);
    ir.update(op, scf::Forall::UPPER, |items| items.swap(0, 1));
    ir.verify().unwrap();
    assert!(ir.to_string().contains("in (%0, 2, 3)"), "{ir}");
}

#[test]
fn a_built_loop_knows_its_trip_count_and_its_invariants() {
    let ctx = context();
    let mut ir = Ir::new(&ctx);
    let mut b = ir.builder();
    let bounds = [-3, 8, 4].map(|bound| b.emit(arith::Constant::int(&ctx, Type::I8, bound)));
    let sum = scf::For::build(&mut b, bounds, vec![bounds[0]], |b, i, sums| {
        vec![b.emit(arith::AddI::new(sums[0], i))]
    });
    let sum = b.insert(sum);
    ir.verify().unwrap();
    let view = first::<LoopLikeRef<'_>>(&ir);
    assert_eq!(view.ranges()[0].trip_count(&ir), Some(3));
    assert!(view.is_invariant(bounds[1]) && !view.is_invariant(ir.get(sum).variable()));
    ir.set(sum, scf::For::IS_UNSIGNED, true);
    assert_eq!(ir.get(sum).range().trip_count(&ir), Some(0));
}

#[test]
fn strides_are_read_from_each_kind_of_layout() {
    let ctx = context();
    let strides = |ty: &str| {
        let ir = Ir::parse(&ctx, &format!("%0 = ub.poison : memref<{ty}>")).unwrap();
        let ty = ir.body().first_op().unwrap().results().types().next().unwrap();
        let layout = ty.get::<MemRefType>(&ctx).unwrap().strides(&ctx)?;
        Some(
            [layout.offset]
                .into_iter()
                .chain(layout.strides)
                .map(|Extent(number)| number)
                .collect::<Vec<_>>(),
        )
    };
    assert_eq!(strides("2x?x3x4xf32").unwrap(), [0, DYNAMIC, 12, 4, 1]);
    assert_eq!(strides("2x4611686018427387904x4xf32").unwrap(), [0, DYNAMIC, 4, 1]);
    assert_eq!(strides("2x2xf32, strided<[-5, ?], offset: 7>").unwrap(), [7, -5, DYNAMIC]);
    assert_eq!(strides("2x2xf32, affine_map<(i, j)[s] -> ((i + 2) * 3 + j * s)>").unwrap(), [6, 3, DYNAMIC]);
    assert_eq!(strides("2xf32, affine_map<(i) -> (i mod 2)>"), None);
    assert_eq!(strides("*xf32"), None);
}

#[test]
fn an_op_of_another_crate_writes_only_to_the_shared_tensors_of_a_forall() {
    let ctx = context();
    let check = |target: &str| {
        let text = format!(
            "%t = ub.poison : tensor<f32>
             %0 = scf.forall (%i) in (2) shared_outs(%out = %t) -> tensor<f32> {{
               scf.forall.in_parallel {{ share.put {target} : tensor<f32> }}
             }}"
        );
        Ir::parse(&ctx, &text).and_then(|ir| ir.verify()).map_err(|errors| errors.to_string())
    };
    assert_eq!(check("%out"), Ok(()));
    assert!(check("%t").unwrap_err().contains("may write only to the shared tensors"));
}
