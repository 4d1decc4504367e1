//! Which values may be the dimensions and symbols of an affine expression.

use foldhash::HashSet;
use opweave::prelude::*;
use opweave_standard::memref;
use smallvec::{SmallVec, smallvec};

use super::{Apply, DelinearizeIndex, ForRef, LinearizeIndex, Parallel};
use crate::tensor;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Role {
    Dim,
    Symbol,
}

/// Whether `value` stays the same while the loops around `user` run: it is an `index` that is defined directly in the
/// function, or that is computed safely from constants and such values, or a size that such a value decides.
pub fn is_symbol(user: OpRef<'_>, value: Value) -> bool {
    can_be(Role::Symbol, user, value)
}

/// Whether `value` is a [symbol](is_symbol), the variable of an `affine` loop, or an affine function of those.
pub fn is_dim(user: OpRef<'_>, value: Value) -> bool {
    can_be(Role::Dim, user, value)
}

/// Whether the values directly in its regions are symbols. An unregistered op may be a function.
pub(super) fn is_scope(op: OpRef<'_>) -> bool {
    op.may_have(Traits::ISOLATED) || op.has(Traits::AFFINE_SCOPE)
}

/// Whether no op but the scope around `user`, or one around that, holds the definition of `value`.
fn is_top_level(user: OpRef<'_>, value: Value) -> bool {
    let Some(owner) = user.ir().value(value).block().and_then(BlockRef::parent) else { return true };
    is_scope(owner) || user.ancestors().skip(1).take_while(|&outer| outer != owner).any(is_scope)
}

fn is_loop_variable(ir: &Ir<'_>, value: Value) -> bool {
    let owner = ir.value(value).block().and_then(BlockRef::parent);
    owner.is_some_and(|owner| {
        owner.is::<Parallel>() || owner.cast::<ForRef<'_>>().is_some_and(|op| op.variable() == value)
    })
}

/// If `op` asks for a size that is known before it runs, that size.
fn asked_size(user: OpRef<'_>, op: OpRef<'_>) -> Option<Mixed> {
    require(op.is::<memref::DimOp>() || op.is::<tensor::DimOp>())?;
    let [mut shaped, index] = [0, 1].map(|position| op.operands().at(position));
    if is_top_level(user, shaped) {
        return Some(Mixed::Static(0));
    }
    while let Some(cast) = op.defined_by::<memref::CastRef<'_>>(shaped) {
        shaped = cast.source();
    }
    memref::size_of(op.ir(), shaped, op.int_of(index)?.try_into().ok()?)
}

pub(super) fn can_be(role: Role, user: OpRef<'_>, value: Value) -> bool {
    let (ir, mut seen) = (user.ir(), HashSet::default());
    let mut pending: SmallVec<[(Role, Value); 8]> = smallvec![(role, value)];
    while let Some((role, value)) = pending.pop() {
        if ir.type_of(value) != Type::INDEX {
            return false;
        }
        let maker = ir.value(value).defining_op();
        if is_top_level(user, value) || maker.is_none() && role == Role::Dim && is_loop_variable(ir, value) {
            continue;
        }
        let Some(op) = maker else { return false };
        if op.has(Traits::CONSTANT) || !op.is_registered() || !seen.insert((role, value)) {
            continue;
        }
        if op.is::<Apply>() || op.is::<LinearizeIndex>() || op.is::<DelinearizeIndex>() {
            pending.extend(op.operands().iter().map(|operand| (role, operand)));
        } else if let Some(size) = asked_size(user, op) {
            pending.extend(size.as_value().map(|size| (Role::Symbol, size)));
        } else if op.has(Traits::PURE) && op.regions().is_empty() && op.is_speculatable() {
            pending.extend(op.operands().iter().map(|operand| (Role::Symbol, operand)));
        } else {
            return false;
        }
    }
    true
}

/// Checks that `operands` are `dims` dimensions and then `symbols` symbols.
pub(super) fn check_operands(op: OpRef<'_>, operands: Values<'_>, dims: u32, symbols: u32) -> VerifyResult {
    check_count(op, operands, dims, symbols)?;
    let role = |position| if position < dims { Role::Dim } else { Role::Symbol };
    operands.iter().zip(0..).try_for_each(|(value, position)| check_role(op, value, role(position)))
}

pub(super) fn check_count(op: OpRef<'_>, operands: Values<'_>, dims: u32, symbols: u32) -> VerifyResult {
    let (found, wanted) = (operands.len(), dims as usize + symbols as usize);
    ensure!(
        op,
        found == wanted,
        "needs an operand for each of {wanted} dimensions and symbols, but has {found}"
    );
    Ok(())
}

pub(super) fn check_role(op: OpRef<'_>, value: Value, role: Role) -> VerifyResult {
    if can_be(role, op, value) {
        return Ok(());
    }
    let error = op.error(match role {
        Role::Dim => {
            "has an index that is no affine function of symbols and of the variables of `affine` loops"
        }
        Role::Symbol => "has a symbol that may change while the loops around it run",
    });
    Err(error.note_at(op.ctx(), op.ir().value(value).location(), "it is defined here"))
}

/// Tells the general passes that these ops have rules on where their indices come from. `role` gives what the operand
/// at a position must be.
macro_rules! index_rules {
    ($($view:ident => |$op:pat_param, $index:pat_param| $role:expr;)*) => {$(
        #[op_interface]
        impl<'ir> opweave::rewrite::ValidityRule<'ir> for $view<'ir> {
            fn accepts_operand(self, index: usize, value: Value) -> bool {
                let ($op, $index) = (self, index);
                $role.is_none_or(|role| $crate::affine::scope::can_be(role, *self, value))
            }

            fn needs_definitions_in_place(self) -> bool {
                true
            }
        }

        /// Only directly in a function do the parameters and the values of the callee stay symbols.
        #[op_interface]
        impl<'ir> opweave::transforms::InlineRule<'ir> for $view<'ir> {
            fn allows_inlining(self, call: OpRef<'ir>) -> bool {
                let is_fixed = |value| self.type_of(value) != Type::INDEX || $crate::affine::scope::needs_no_scope(self.ir(), value);
                call.parent().is_some_and($crate::affine::scope::is_scope) || self.operands().iter().all(is_fixed)
            }
        }
    )*};
}
pub(super) use index_rules;

/// Whether a value keeps its role wherever the code that defines it goes.
pub(super) fn needs_no_scope(ir: &Ir<'_>, value: Value) -> bool {
    ir.int_of(value).is_some() || ir.value(value).defining_op().is_none() && is_loop_variable(ir, value)
}
