//! Values that refer to the memory of another.

use crate::ir::Value;
use crate::op_interface;

/// An op whose first result refers to the memory of an operand.
#[op_interface]
pub trait ViewLike<'ir> {
    /// That operand. By default it is the first.
    fn viewed(self) -> Value {
        self.op().operands().at(0)
    }
}
