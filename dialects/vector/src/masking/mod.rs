//! The two interfaces of masking. `vector.mask` knows the op inside it only through them.

mod elements;
mod lower;
mod memory;
mod reductions;
mod state;

pub use lower::*;
use opweave::prelude::*;
pub use state::MaskState;

use crate::{Mask, Yield};

/// An operation that applies a mask to another operation.
#[op_interface]
pub trait Masking<'ir> {
    /// Which lanes are on.
    fn mask(self) -> Value;

    /// The operation under the mask. An empty mask has none.
    fn maskable_op(self) -> Option<MaskableRef<'ir>>;

    /// What the lanes that are off hold in the result.
    fn passthru(self) -> Option<Value> {
        None
    }

    /// Whether there is a passthru.
    fn has_passthru(self) -> bool {
        self.passthru().is_some()
    }
}

/// An operation that can stand under a mask.
#[op_interface]
pub trait Maskable<'ir> {
    /// The type that its mask must have.
    fn expected_mask_type(self) -> Type;

    /// Whether a passthru can fill the lanes of its result that are off.
    fn supports_passthru(self) -> bool {
        false
    }

    /// The operation that masks it.
    fn masking_op(self) -> Option<MaskingRef<'ir>> {
        self.op().parent()?.cast()
    }

    /// Whether an operation masks it.
    fn is_masked(self) -> bool {
        self.masking_op().is_some()
    }

    /// Builds what the op does under `mask` from ops that need no masking op, and gives its results.
    ///
    /// The builder stands before the masking op, which is erased afterwards with all that is still in it. To keep
    /// the op itself, [move](Builder::move_here) it out. With `None` nothing may have changed, and the mask stays.
    fn lower_mask(
        _op: Id<Self::Def>,
        _builder: &mut Builder<'_, '_>,
        _mask: Value,
        _passthru: Option<Value>,
    ) -> Option<Vec<Value>> {
        None
    }
}

/// Puts a `vector.mask` around an op, in its place. The users of the op then use the results of the mask.
///
/// # Panics
/// If the op is in no block.
pub fn mask_op(ir: &mut Ir<'_>, op: MaskableId, mask: Value, passthru: Option<Value>) -> Id<Mask> {
    let op = Op::from(op);
    let (values, results) = (ir.op(op).results().to_vec(), ir.op(op).results().types().collect());
    let mut builder = Builder::before(ir, op);
    let body = builder.create_region();
    let block = builder.append_block(body, &[]);
    let masking = builder.insert(Mask { mask, passthru, results, body });
    for (position, &value) in values.iter().enumerate() {
        let result = builder.get(masking).results().at(position);
        builder.replace_all_uses(value, result);
    }
    builder.go_to_end(block);
    builder.move_here(op);
    builder.insert(Yield { values });
    masking
}
