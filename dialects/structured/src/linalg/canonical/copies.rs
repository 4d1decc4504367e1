//! Copies that change nothing or that cancel, and copies of a tensor that holds one value.

use opweave::prelude::*;

use crate::linalg::layout::only_copies;
use crate::linalg::*;
use crate::shapes::dims_of;
use crate::{folders, tensor};

/// The value of each element of a tensor that `linalg.fill` has made.
fn filling(ir: &Ir<'_>, tensor: Value) -> Option<Value> {
    ir.defined_by::<FillRef<'_>>(tensor).filter(|fill| only_copies(fill.body()))?.inputs().first()
}

/// The input, if the op only copies it to a tensor of its type.
fn unchanged(op: OpRef<'_>) -> Option<Folded> {
    let input = op.operands().at(0);
    (only_copies(op.region(0)) && op.results().types().eq([op.type_of(input)])).then(|| input.into())
}

fn same_tiling(ir: &Ir<'_>, a: TilingRef<'_>, b: TilingRef<'_>, rank: usize) -> bool {
    a.inner_dims_pos() == b.inner_dims_pos()
        && a.outer_order(rank).eq(b.outer_order(rank))
        && a.inner_tiles()
            .iter()
            .map(|tile| tile.folded(ir))
            .eq(b.inner_tiles().iter().map(|tile| tile.folded(ir)))
}

folders! {
    TransposeRef => |op| unchanged(*op).filter(|_| op.permutation().is_sorted());
    BroadcastRef => |op| unchanged(*op).filter(|_| op.dimensions().is_empty());
    // With padding, or into a destination of unknown size, it may give more or fewer elements than were packed.
    UnpackRef => |op| {
        let (pack, dims) = (op.defined_by::<PackRef<'_>>(op.source())?, dims_of(op.ir(), op.result()));
        let is_whole = !dims.contains(&Dim::Dynamic) && op.type_of(pack.source()) == op.type_of(op.result());
        (is_whole && same_tiling(op.ir(), op.tiling(), pack.tiling(), dims.len())).then(|| pack.source().into())
    };
    PackRef => |op| {
        let (unpack, dims) = (op.defined_by::<UnpackRef<'_>>(op.source())?, dims_of(op.ir(), op.source()));
        let is_whole = op.padding_value().is_none() && op.type_of(unpack.source()) == op.type_of(op.result());
        (is_whole && same_tiling(op.ir(), op.tiling(), unpack.tiling(), dims.len())).then(|| unpack.source().into())
    };
}

canonical_forms!(
    join_transposes,
    copy_to_itself,
    extract_of_fill,
    fill_instead::<Transpose>,
    fill_instead::<Broadcast>,
    fill_instead::<CopyOp>,
    fill_over_fill,
);

fn join_transposes(op: Id<Transpose>, b: &mut Builder<'_, '_>) -> Rewrite {
    let inner =
        b.defined_by::<TransposeRef<'_>>(b.get(op).input()).filter(|inner| only_copies(inner.body()))?;
    let (input, order) = (
        inner.input(),
        b.get(op).permutation().iter().map(|&dim| inner.permutation()[dim as usize]).collect(),
    );
    b.set(op, Transpose::INPUT, input);
    b.set(op, Transpose::PERMUTATION, order);
    Some(Changed)
}

fn copy_to_itself(op: Id<CopyOp>, b: &mut Builder<'_, '_>) -> Rewrite {
    let view = b.get(op);
    require(view.inputs() == view.outputs() && only_copies(view.body()))?;
    let values = view.inputs().slice(..view.results().len()).to_vec();
    b.replace_op(op, &values);
    Some(Changed)
}

fn extract_of_fill(op: Id<tensor::Extract>, b: &mut Builder<'_, '_>) -> Rewrite {
    let value = filling(b, b.get(op).tensor())?;
    b.replace_op(op, &[value]);
    Some(Changed)
}

fn fill_instead<O: OpDef>(op: Id<O>, b: &mut Builder<'_, '_>) -> Rewrite {
    let view = b.op(op);
    let value = filling(b, view.operands().at(0)).filter(|_| only_copies(view.region(0)))?;
    let fill = Fill::new(vec![value], vec![view.operands().at(1)], view.results().types().collect())
        .insert(b)
        .ok()?;
    let values = b.op(fill).results().to_vec();
    b.replace_op(op, &values);
    Some(Changed)
}

fn fill_over_fill(op: Id<Fill>, b: &mut Builder<'_, '_>) -> Rewrite {
    let view = b.get(op);
    let earlier = b.defined_by::<FillRef<'_>>(view.outputs().at(0)).filter(|_| only_copies(view.body()))?;
    let outputs = earlier.outputs().to_vec();
    b.set(op, Fill::OUTPUTS, outputs);
    Some(Changed)
}
