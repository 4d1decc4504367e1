//! Keeps rewrites from making stack memory live longer than it can afford to.
//!
//! A loop is an allocation scope, but MLIR's lowering frees nothing at its end. So only functions and
//! `memref.alloca_scope` are relied on to free memory, and yet no allocation leaves a loop for one without a scope.

use opweave::effects::Effects;
use opweave::prelude::*;
use opweave::transforms::InlineRule;

use super::{Alloc, Alloca, AllocaRef, AllocaScope, AllocaScopeRef};
use crate::interfaces::LoopLikeRef;

fn frees_stack(op: OpRef<'_>) -> bool {
    op.is::<AllocaScope>() || op.has(Traits::ALLOCATION_SCOPE | Traits::ISOLATED)
}

/// Whether `op` lies in an op that `is_scope` accepts, and runs at most once each time that the nearest does.
fn runs_once_in(op: OpRef<'_>, is_scope: impl Fn(OpRef<'_>) -> bool) -> bool {
    let mut levels = op.ancestors().zip(op.ancestors().skip(1));
    let verdict = levels.find_map(|(inner, outer)| match inner.block().is_some_and(BlockRef::is_entry) {
        true if is_scope(outer) => Some(true),
        true if outer.is_registered() && outer.cast::<LoopLikeRef<'_>>().is_none() => None,
        _ => Some(false),
    });
    verdict == Some(true)
}

/// Whether `test` accepts an op inside `scope` whose stack memory no op in between frees.
fn holds(scope: OpRef<'_>, test: impl Fn(OpRef<'_>) -> bool) -> bool {
    let mut walk = scope.walk();
    walk.next();
    while let Some(inner) = walk.next() {
        if frees_stack(inner) {
            walk.skip_contents();
        } else if test(inner) {
            return true;
        }
    }
    false
}

/// Whether the contents of a loop that runs once may take its place.
pub(crate) fn can_drop_scope(op: OpRef<'_>) -> bool {
    runs_once_in(op, |outer| outer.has(Traits::ALLOCATION_SCOPE)) || !holds(op, |inner| inner.is::<Alloca>())
}

/// A scope is not needed if nothing is allocated in it, or if the one around it ends at once.
pub(super) fn is_needless(scope: AllocaScopeRef<'_>) -> bool {
    let may_allocate = |op: OpRef<'_>| {
        let mut allocates = false;
        op.own_effects(|effects, _| allocates |= effects.contains(Effects::ALLOCATE));
        allocates && !op.is::<Alloc>()
    };
    let is_last = scope.next().is_some_and(|next| next.has(Traits::RETURN_LIKE));
    is_last && scope.parent().is_some_and(frees_stack) || !holds(*scope, may_allocate)
}

/// Stack memory is freed when its function returns, so in a loop of the caller it would pile up.
#[op_interface]
impl<'ir> InlineRule<'ir> for AllocaRef<'ir> {
    fn allows_inlining(self, call: OpRef<'ir>) -> bool {
        let is_at_start =
            call.block().is_some_and(BlockRef::is_entry) && call.parent().is_some_and(frees_stack);
        is_at_start || is_scoped(self)
    }

    fn stack_bytes(self) -> u64 {
        match is_scoped(self) {
            true => 0,
            false => static_bytes(self).filter(|_| runs_once_in(*self, frees_stack)).unwrap_or(u64::MAX),
        }
    }
}

/// Whether its memory is freed before its function returns.
fn is_scoped(op: AllocaRef<'_>) -> bool {
    op.ancestors().find(|&outer| frees_stack(outer)).is_some_and(OpRef::is::<AllocaScope>)
}

/// A bound on the size, if the type gives one.
fn static_bytes(op: AllocaRef<'_>) -> Option<u64> {
    /// No float, complex number or index is larger.
    const LARGE_SCALAR: u64 = 32;
    let (ctx, ty) = (op.ctx(), op.type_of(op.memref()));
    require(op.type_as::<MemRefType>(op.memref()).has_identity_layout(ctx))?;
    let element = ty.element(ctx);
    let scalar = if element.is::<VectorType>(ctx) { element.element(ctx) } else { element };
    let bytes =
        scalar.int_width().map_or(LARGE_SCALAR, |bits| u64::from(bits.div_ceil(8)).next_power_of_two());
    let mut dims = ty.dims(ctx)?.iter().chain(element.dims(ctx).unwrap_or_default());
    dims.try_fold(bytes, |bytes, dim| bytes.checked_mul(dim.fixed()?.try_into().ok()?))
}
