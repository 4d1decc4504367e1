//! Memory that a pass may turn into values, or split into parts.
//!
//! A *variable* is what one op allocates. If all that is done with its pointer is known, `mem2reg` replaces it by the
//! values that it holds, and `sroa` by one variable for each of its parts.

use crate::ir::{Builder, Id, Value};
use crate::op_interface;
use crate::types::Type;

/// An op whose only result points to a new variable, which needs no op to free it.
#[op_interface]
pub trait Variable<'ir> {
    /// The type of what it holds, unless that is not known. It means nothing to a pass, which only shows it to each
    /// [`VariableAccess`], unless the variable [is promotable](Self::is_promotable).
    fn content_type(self) -> Option<Type>;

    /// Whether values of that type may take the place of the variable.
    fn is_promotable(self) -> bool {
        true
    }

    /// Builds what it holds before the first store. The builder stands before the op.
    fn build_initial(op: Id<Self::Def>, b: &mut Builder<'_, '_>) -> Value;

    /// Builds a variable for one [`Part`], and gives its pointer. The builder stands before the op. If it cannot be
    /// split, this gives `None` for every part and builds nothing.
    fn build_part(op: Id<Self::Def>, b: &mut Builder<'_, '_>, part: Part) -> Option<Value> {
        let _ = (op, b, part);
        None
    }
}

/// A field or an element of a variable. Parts with different indices do not overlap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part {
    /// Which one it is.
    pub index: u64,
    /// What it holds.
    pub ty: Type,
}

/// What an op does with the pointer to a variable. It keeps the pointer nowhere, and touches nothing beyond the
/// variable through it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Access {
    /// Its only result is the content, and it does nothing else.
    Load,
    /// This operand becomes the content, and it does nothing else.
    Store(Value),
    /// It reads the content in another way, such as a piece of it: see [`VariableAccess::promote`].
    Read,
    /// It changes the content in another way: see [`VariableAccess::promote`].
    Update,
    /// Its only result points to the same variable, and it does nothing else.
    Alias,
    /// It has no result and only says something about the variable, such as when it is alive. It goes with it.
    Marker,
    /// It touches only one part: see [`VariableAccess::use_part`].
    Part(Part),
    /// Its only result points to a value of the given type, which is one part or lies inside it: see
    /// [`VariableAccess::use_part`].
    PartPointer(Part, Type),
    /// It needs the variable to stay in memory and in one piece.
    Whole,
}

/// An op that may use the pointer to a [`Variable`].
#[op_interface]
pub trait VariableAccess<'ir> {
    /// What it does if the operand at a position points to a variable that holds `content_type`. With `None` it may do
    /// anything, and the variable stays.
    fn access(self, operand: usize, content_type: Type) -> Option<Access>;

    /// For [`Access::Read`] and [`Access::Update`]: does to `content` what the op does to the variable, replaces the
    /// uses of the op's results, and gives the content afterwards. The builder stands before the op, which the pass
    /// erases.
    fn promote(op: Id<Self::Def>, b: &mut Builder<'_, '_>, operand: usize, content: Value) -> Value {
        let _ = (op, b, operand);
        content
    }

    /// For [`Access::Part`] and [`Access::PartPointer`]: changes or replaces the op so that it uses `part`, the pointer
    /// to a variable for that part alone. The builder stands before the op. By default the operand is replaced.
    fn use_part(op: Id<Self::Def>, b: &mut Builder<'_, '_>, operand: usize, part: Value) {
        b.set_operand(op, operand, part);
    }
}
