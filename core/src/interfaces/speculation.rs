//! Which ops may run where the program would not have run them.

use crate::ir::OpRef;
use crate::op_interface;
use crate::schema::Traits;

/// An op that is safe to run early only with some operands, such as a division. One that always is has the trait
/// `speculatable` instead. With neither, even a `pure` op runs only where the program says.
#[op_interface]
pub trait Speculation<'ir> {
    /// Whether it finishes, and has no undefined behaviour, wherever its operands are defined. It may give poison, and
    /// must expect it from any operand that is no constant. Its effects and its contents are looked at separately.
    fn is_safe_anywhere(self) -> bool;
}

impl OpRef<'_> {
    /// Whether the op itself is a constant, is `speculatable`, or says by [`Speculation`] that it is safe. To run it
    /// early, a pass must also ask about its [`effects`](Self::effects) and the ops in it.
    #[inline]
    pub fn is_speculatable(self) -> bool {
        self.schema().traits().intersects(Traits::SPECULATABLE | Traits::CONSTANT)
            || self.cast::<SpeculationRef<'_>>().is_some_and(SpeculationRef::is_safe_anywhere)
    }
}
