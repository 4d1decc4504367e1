//! Conversions that cancel, and buffers that need not be freed.

use opweave::effects::Effects;
use opweave::prelude::*;
use opweave_standard::arith::Constant;
use opweave_standard::memref;

use super::*;
use crate::tensor;

/// So many ops may lie between two conversions that cancel.
const LONGEST_GAP: usize = 32;

/// Whether `last` follows `first` in one block, with nothing between them that may change memory.
fn follows_closely(first: OpRef<'_>, last: OpRef<'_>) -> bool {
    let between = std::iter::successors(first.next(), |op| op.next()).take(LONGEST_GAP);
    let mut harmless =
        between.take_while(|op| *op == last || (Effects::READ | Effects::ALLOCATE).contains(op.effects()));
    harmless.any(|op| op == last)
}

rules! {
    /// The memref still holds the tensor.
    outer @ ToTensor(inner @ ToBuffer(x: t)): t if inner.read_only() || follows_closely(*inner, *outer) => x;
    tensor::DimOp(ToTensor(buffer), index) => try memref::DimOp(buffer, index);
}

canonical_forms!(buffer_of_tensor, unused_allocation, keep_what_may_be_freed);

fn buffer_of_tensor(op: Id<ToBuffer>, b: &mut Builder<'_, '_>) -> Rewrite {
    let (outer, inner) = (b.get(op), b.defined_by::<ToTensorRef<'_>>(b.get(op).tensor())?);
    let (source, result) = (inner.buffer(), b.type_of(outer.buffer()));
    // A tensor's buffer must not change under it, so the memref that it came from serves, if it may be used so.
    require(inner.writable() || outer.read_only() || follows_closely(*inner, *outer))?;
    if b.type_of(source) == result {
        b.replace_op(op, &[source]);
    } else {
        // A cast to a type that states more could fail.
        let is_loose =
            result.get::<MemRefType>(b.ctx())?.layout == b.type_of(source).get::<MemRefType>(b.ctx())?.layout;
        require(is_loose && memref::Cast::is_valid(b.ctx(), b.type_of(source), result))?;
        b.replace_with(op, memref::Cast { source, result });
    }
    Some(Changed)
}

fn unused_allocation(op: Id<AllocTensor>, b: &mut Builder<'_, '_>) -> Rewrite {
    require(b.op(op).is_unused())?;
    b.erase(op);
    Some(Changed)
}

fn keep_what_may_be_freed(op: Id<Dealloc>, b: &mut Builder<'_, '_>) -> Rewrite {
    let view = b.get(op);
    let pairs =
        view.memrefs().iter().zip(view.conditions()).filter(|&(_, condition)| b.int_of(condition) != Some(0));
    let (memrefs, conditions): (Vec<_>, Vec<_>) = pairs.unzip();
    let results = view.owned().len();
    require(memrefs.is_empty() || memrefs.len() < view.memrefs().len())?;
    if memrefs.is_empty() {
        let owned: Vec<_> = (0..results).map(|_| b.emit(Constant::new(Attr::FALSE))).collect();
        b.replace_op(op, &owned);
    } else {
        b.set(op, Dealloc::MEMREFS, memrefs);
        b.set(op, Dealloc::CONDITIONS, conditions);
    }
    Some(Changed)
}
