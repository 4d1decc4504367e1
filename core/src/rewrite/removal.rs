//! Which ops may be removed, and which must be left as they are.

use crate::effects::Effects;
use crate::ir::OpRef;
use crate::op_interface;
use crate::schema::Traits;

/// An op that gives a meaning to the ops in it, or has rules on which there are.
///
/// A pinned op is not folded, matched by a pattern, merged, moved, inlined or erased, and nothing is put beside it.
/// Its operands may be replaced by equal values, and the ops in its own regions are free. To change it, write a
/// pattern for the op that pins it.
#[op_interface]
pub trait Pinning<'ir> {
    /// Whether `op` is pinned. This is asked about each op directly inside, and about each deeper one that has
    /// regions or successors. A block with a pinned op stays even if it is unreachable, unless that op is a branch.
    fn pins(self, op: OpRef<'ir>) -> bool {
        op.parent() == Some(self.op())
    }
}

impl OpRef<'_> {
    /// Whether an op around it forbids changes to it: see [`Pinning`].
    #[inline(always)]
    pub fn is_pinned(self) -> bool {
        if self.has_extras() {
            self.is_pinned_with_extras()
        } else {
            self.parent().is_some_and(|parent| parent.is_pin_of(self))
        }
    }

    #[inline(never)]
    fn is_pinned_with_extras(self) -> bool {
        let reach = if self.regions().is_empty() && self.successors().is_empty() { 1 } else { usize::MAX };
        self.ancestors().skip(1).take(reach).any(|outer| outer.is_pin_of(self))
    }

    #[inline(always)]
    fn is_pin_of(self, op: Self) -> bool {
        self.cast::<PinningRef<'_>>().is_some_and(|outer| outer.pins(op))
    }

    /// Whether nothing but the users of its results could tell that it is gone. It may read and allocate.
    #[inline]
    pub fn is_removable(self) -> bool {
        if self.schema().traits().intersects(Traits::TERMINATOR | Traits::SYMBOL) {
            return false;
        }
        (self.has(Traits::PURE) && !self.has(Traits::RECURSIVE_EFFECTS) || self.has_only_private_effects())
            && !self.is_pinned()
    }

    fn has_only_private_effects(self) -> bool {
        let mut walk = self.walk();
        while let Some(op) = walk.next() {
            if !op.has_only_private_own_effects() {
                return false;
            }
            if !op.has(Traits::RECURSIVE_EFFECTS) {
                walk.skip_contents();
            }
        }
        true
    }

    /// Whether the op itself at most reads, and allocates its results.
    pub(crate) fn has_only_private_own_effects(self) -> bool {
        let mut is_private = true;
        self.own_effects(|effects, value| {
            let is_own = value.is_some_and(|value| self.ir().value(value).defining_op() == Some(self));
            is_private &=
                (Effects::READ | if is_own { Effects::ALLOCATE } else { Effects::READ }).contains(effects);
        });
        is_private
    }

    /// Whether it is removable and no result is used.
    #[inline]
    pub fn is_dead(self) -> bool {
        self.is_unused() && self.is_removable()
    }
}
