//! Functions and calls that can lose parameters and results.

use crate::ir::{Id, Ir};
use crate::op_interface;

/// A [`Callable`](crate::effects::Callable) or [`CallLike`](crate::effects::CallLike) op that can do without some
/// parameters and results. The arguments of such a call are its last operands.
#[op_interface]
pub trait PrunableSignature<'ir> {
    /// Keeps in its attributes, such as a function's type, only the parameters and results that are marked as staying.
    /// The pass changes the values.
    fn prune_signature(op: Id<Self::Def>, ir: &mut Ir<'_>, parameters: &[bool], results: &[bool]);
}
