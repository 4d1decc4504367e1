//! The integers that an op may give.

use crate::number::IntRange;
use crate::op_interface;

/// An op that can bound its integer results. The range of a vector or a tensor holds for each element.
///
/// Both methods get the range of each operand, or `None` for one that is no integer of at most 64 bits. They may take
/// it that the op gives no poison and has no undefined behaviour. Wider operands must not give a narrower answer.
#[op_interface]
pub trait InferRange<'ir> {
    /// The range of the result at a position, if anything is known. It is asked only about integers that have one.
    fn result_range(self, result: usize, operands: &[Option<IntRange>]) -> Option<IntRange>;

    /// The position of an operand that its only result then equals, as `x % 8` does for an `x` from 0 to 7.
    fn equal_operand(self, operands: &[Option<IntRange>]) -> Option<usize> {
        let _ = operands;
        None
    }
}
