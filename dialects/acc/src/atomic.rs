//! The `atomic` construct. In each of its ops, a false `condition` leaves the access but makes it an ordinary one.

use opweave::prelude::*;
use opweave::rewrite::ValidityRule;

use crate::{Pointer, Terminator, Yield, pointee};

/// Checks that `address` can hold `value`, as far as its type says.
fn check_pointee(op: OpRef<'_>, address: Value, what: &str, value: Value) -> VerifyResult {
    let (pointer, found) = (op.type_of(address), op.type_of(value));
    let fits = pointee(op.ctx(), pointer).is_none_or(|element| element == found);
    ensure!(op, fits, "has {what} of type `{}`, which `{}` does not hold", op.show(found), op.show(pointer));
    Ok(())
}

/// Reads one variable atomically, and stores the value in another.
///
/// ```mlir
/// func.func @f(%shared: memref<i32>, %mine: memref<i32>) {
///   acc.atomic.read %mine = %shared : memref<i32>, memref<i32>, i32
///   return
/// }
/// ```
#[derive(Op)]
#[op(
    name = "acc.atomic.read",
    verify,
    format = "oilist(`if` `(` $condition `)`) $destination `=` $address
        `:` type($destination) `,` type($address) `,` $element_type attr-dict"
)]
pub struct AtomicRead {
    /// The shared variable.
    #[operand(Pointer, effects(read))]
    pub address: Value,
    /// Where its value goes.
    #[operand(Pointer, effects(write))]
    pub destination: Value,
    /// The type of that value.
    #[attr]
    pub element_type: Type,
    /// Whether the access is atomic.
    #[operand(I1, default)]
    pub condition: Option<Value>,
}

impl Verify for AtomicReadRef<'_> {
    fn verify(self) -> VerifyResult {
        ensure!(self, self.address() != self.destination(), "cannot read a variable into itself");
        Ok(())
    }
}

/// The two variables may turn out to be one in a read that is never reached.
#[op_interface]
impl<'ir> ValidityRule<'ir> for AtomicReadRef<'ir> {
    fn accepts_operand(self, index: usize, value: Value) -> bool {
        [self.destination(), self.address()].get(index) != Some(&value)
    }
}

/// Writes a variable atomically.
///
/// ```mlir
/// func.func @f(%shared: memref<i32>, %value: i32) {
///   acc.atomic.write %shared = %value : memref<i32>, i32
///   return
/// }
/// ```
#[derive(Op)]
#[op(
    name = "acc.atomic.write",
    verify,
    format = "oilist(`if` `(` $condition `)`) $address `=` $value `:` type($address) `,` type($value) attr-dict"
)]
pub struct AtomicWrite {
    /// The shared variable.
    #[operand(Pointer, effects(write))]
    pub address: Value,
    /// Its new value.
    #[operand]
    pub value: Value,
    /// Whether the access is atomic.
    #[operand(I1, default)]
    pub condition: Option<Value>,
}

impl Verify for AtomicWriteRef<'_> {
    fn verify(self) -> VerifyResult {
        check_pointee(*self, self.address(), "a value", self.value())
    }
}

/// Replaces the value of a variable atomically by what its region makes of it.
///
/// ```mlir
/// func.func @f(%shared: memref<i32>, %step: i32) {
///   acc.atomic.update %shared : memref<i32> {
///   ^bb0(%old: i32):
///     %new = arith.addi %old, %step : i32
///     acc.yield %new : i32
///   }
///   return
/// }
/// ```
#[derive(Op)]
#[op(
    name = "acc.atomic.update",
    traits(recursive_effects),
    verify,
    format = "oilist(`if` `(` $condition `)`) $address `:` type($address) $body attr-dict"
)]
pub struct AtomicUpdate {
    /// The shared variable.
    #[operand(Pointer, effects(read, write))]
    pub address: Value,
    /// Whether the access is atomic.
    #[operand(I1, default)]
    pub condition: Option<Value>,
    /// Takes the old value and yields the new.
    #[region(blocks = 1, terminator = Yield)]
    pub body: Region,
}

impl Verify for AtomicUpdateRef<'_> {
    fn verify(self) -> VerifyResult {
        let arguments = self.body().arguments();
        ensure!(self, arguments.len() == 1, "needs its region to take one argument, the old value");
        check_pointee(*self, self.address(), "an argument", arguments.at(0))
    }

    fn verify_regions(self) -> VerifyResult {
        let (ty, exit) =
            (self.type_of(self.body().arguments().at(0)), self.body().entry().and_then(BlockRef::last_op));
        let yields_one = exit.is_some_and(|exit| exit.operands().types().eq([ty]));
        ensure!(self, yields_one, "needs its region to yield one `{}`, the new value", self.show(ty));
        Ok(())
    }
}

/// Reads and changes a variable in one atomic step.
///
/// Its region holds a read and an update in either order, or a read and then a write.
///
/// ```mlir
/// func.func @exchange(%shared: memref<i32>, %old: memref<i32>, %new: i32) {
///   acc.atomic.capture {
///     acc.atomic.read %old = %shared : memref<i32>, memref<i32>, i32
///     acc.atomic.write %shared = %new : memref<i32>, i32
///   }
///   return
/// }
/// ```
#[derive(Op)]
#[op(
    name = "acc.atomic.capture",
    traits(recursive_effects),
    verify,
    format = "oilist(`if` `(` $condition `)`) $body attr-dict"
)]
pub struct AtomicCapture {
    /// Whether the step is atomic.
    #[operand(I1, default)]
    pub condition: Option<Value>,
    /// The two ops.
    #[region(blocks = 1, terminator = Terminator)]
    pub body: Region,
}

impl Verify for AtomicCaptureRef<'_> {
    fn verify_regions(self) -> VerifyResult {
        let mut ops = self.body().ops();
        let [Some(first), Some(second), Some(_), None] = std::array::from_fn(|_| ops.next()) else {
            return Err(self.error("needs exactly two operations before its terminator"));
        };
        let read = |op: OpRef<'_>| op.cast().map(AtomicReadRef::address);
        let update = |op: OpRef<'_>| op.cast().map(AtomicUpdateRef::address);
        let change = update(second).or(second.cast().map(AtomicWriteRef::address));
        match read(first).zip(change).or(update(first).zip(read(second))) {
            Some((a, b)) if a == b => Ok(()),
            Some(_) => Err(first
                .error("must access the same variable as the other half of the capture")
                .note_at(self.ctx(), second.location(), "the other half is here")),
            None => Err(first
                .error(format_args!("and `{}` do not form a capture", second.name()))
                .note("a capture is a read and an update in either order, or a read and then a write")),
        }
    }
}

/// A capture is valid only with both of its ops, and in their order.
#[op_interface]
impl<'ir> Pinning<'ir> for AtomicCaptureRef<'ir> {}
