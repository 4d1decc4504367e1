//! `--lower-vector-mask`, and what the lowerings of several ops share.

use opweave::prelude::*;
use opweave_standard::arith::{AndI, Select};

use crate::shapes::{dims_of, element_type, vector_of};
use crate::{Broadcast, Extract, Mask, MaskRef, MaskState, Transpose};

/// Replaces each `vector.mask` by ops that take the mask as an operand.
#[derive(Pass, Default)]
#[pass(name = "lower-vector-mask", dialect = "vector")]
pub struct LowerVectorMask {}

impl LocalPass for LowerVectorMask {
    fn run_on_unit(&self, ir: &mut Ir<'_>, root: Op) -> PassResult {
        let masks: Vec<_> =
            ir.op(root).walk().filter_map(|op| Some(op.cast::<MaskRef<'_>>()?.id())).collect();
        // Inner masks go first, since lowering an op may erase its regions.
        for mask in masks.into_iter().rev() {
            lower_mask(mask, &mut Builder::before(ir, mask));
        }
        Ok(())
    }
}

/// The pattern of [`LowerVectorMask`]. It leaves a mask whose op [declines](crate::Maskable::lower_mask).
pub fn lower_mask(id: Id<Mask>, b: &mut Builder<'_, '_>) -> Rewrite {
    let op = b.get(id);
    let (mask, passthru) = (op.mask(), op.passthru());
    let results = match (op.yielded_if_empty(), passthru) {
        // In a graph region a mask may yield its own result, which nothing could replace.
        (Some(values), None) if values.iter().any(|value| b.value(value).defining_op() == Some(*op)) => {
            return None;
        }
        (Some(values), None) => values.to_vec(),
        (Some(values), Some(passthru)) => {
            let value = values.at(0);
            vec![b.emit(Select::new(mask, value, passthru))]
        }
        (None, _) => {
            let masked = crate::Masking::maskable_op(op)?.id();
            match MaskState::of(b.value(mask)) {
                MaskState::AllTrue => move_out(b, masked),
                _ => masked.lower_mask(b, mask, passthru)?,
            }
        }
    };
    b.replace_op(id, &results);
    Some(Changed)
}

/// Moves a masked op to the builder, and gives its results.
pub(super) fn move_out(b: &mut Builder<'_, '_>, op: impl Into<Op>) -> Vec<Value> {
    let op = op.into();
    b.move_here(op);
    b.op(op).results().to_vec()
}

/// The mask whose lanes are on in both.
pub(super) fn intersect(b: &mut Builder<'_, '_>, outer: Value, own: Option<Value>) -> Value {
    match own.filter(|&own| own != outer && MaskState::of(b.value(own)) != MaskState::AllTrue) {
        Some(own) => b.emit(AndI::new(outer, own)),
        None => outer,
    }
}

/// Gives `value` the dimensions `dims`. Its own go to `places`, and it repeats along the others.
pub(super) fn spread(b: &mut Builder<'_, '_>, mut value: Value, places: &[usize], dims: &[Dim]) -> Value {
    if places.len() < dims_of(b, value).len() {
        // The one lane that stands for a mask of rank 0.
        let lane = Extract::at(b, value, &[0]);
        value = b.emit(lane);
    }
    let order: Vec<_> =
        (0..dims.len()).filter(|dim| !places.contains(dim)).chain(places.iter().copied()).collect();
    let widened = vector_of(b.ctx(), order.iter().map(|&dim| dims[dim]), element_type(b, value));
    if b.type_of(value) != widened {
        value = b.emit(Broadcast::new(value, widened));
    }
    if order.is_sorted() {
        return value;
    }
    let mut permutation = vec![0; order.len()];
    order.iter().zip(0..).for_each(|(&dim, from)| permutation[dim] = from);
    b.emit(Transpose::new(value, permutation))
}
