//! Single elements, and tensors that are made of those.

use opweave::ir::Mapping;
use opweave::prelude::*;
use opweave_standard::regions::replace_by_region;

use super::{moved_splat, splat, splat_element};
use crate::folders;
use crate::tensor::access::element_number;
use crate::tensor::*;

rules! {
    Extract(Splat(x, ..), ..) => x;
    Extract(Insert(x, _, indices = indices), indices = indices) => x;
    Extract(list @ FromElements(elements = elements), indices = indices)
        => { elements.get(element_number(ir, list.result(), indices)? as usize)? };
    Concat([x: t]): t => x;
}

folders! {
    ExtractRef => |op| extracted(op);
    InsertRef => |op| {
        let is_same = splat_element(op.ir(), op.destination())? == op.constant_of(op.scalar())?;
        is_same.then(|| op.destination().into())
    };
    SplatRef => |op| splat(op.ctx(), op.type_of(op.result()), op.constant_of(op.input())?);
    FromElementsRef => |op| {
        let elements: Vec<_> = op.elements().iter().map(|element| op.constant_of(element)).collect::<Option<_>>()?;
        Some(op.ctx().attr(DenseElements::from_attrs(op.ctx(), op.type_of(op.result()), elements)?).into())
    };
    GatherRef => |op| moved_splat(*op);
}

fn extracted(op: ExtractRef<'_>) -> Option<Folded> {
    let dense = op.constant_of(op.tensor())?.get::<DenseElements>(op.ctx())?;
    let number = if dense.is_splat() { 0 } else { element_number(op.ir(), op.tensor(), op.indices())? };
    dense.element(op.ctx(), number).map(Folded::from)
}

canonical_forms!(extract_of_generate);

/// The element is computed where it is needed. A body that reads memory could see other contents there.
fn extract_of_generate(op: Id<Extract>, b: &mut Builder<'_, '_>) -> Rewrite {
    let (tensor, indices) = (b.get(op).tensor(), b.get(op).indices().to_vec());
    let maker = b.defined_by::<GenerateRef<'_>>(tensor)?;
    require(maker.effects().is_empty() && maker.body().walk().all(|inner| inner.regions().is_empty()))?;
    let body = maker.body().id();
    let copy = b.clone_region(body, &mut Mapping::default());
    replace_by_region(b, op, copy, &indices)
}
