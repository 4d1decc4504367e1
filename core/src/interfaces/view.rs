//! Which memory a value refers to.

use crate::attrs::Name;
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

/// An op whose only result refers to memory that has a name. Memory of different names does not overlap.
#[op_interface]
pub trait GlobalAddress<'ir> {
    /// The symbol of that memory, in the nearest table.
    fn global_name(self) -> Name;
}
