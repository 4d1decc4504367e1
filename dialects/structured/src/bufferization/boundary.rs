//! Ops that turn a tensor into a memref, or the reverse.

use opweave::effects::{Effects, MemoryEffects};
use opweave::prelude::*;
use opweave_standard::rules::same_shape;

use crate::destination::destinations;
use crate::shapes::{Shaped, expect_same_elements, keeps_elements};

/// A memref that holds the elements of a tensor.
///
/// ```mlir
/// %0 = tensor.empty() : tensor<4xf32>
/// %1 = bufferization.to_buffer %0 read_only : tensor<4xf32> to memref<4xf32>
/// ```
#[derive(Op)]
#[op(
    name = "bufferization.to_buffer",
    traits(pure),
    checks(same_shape, keeps_elements),
    format = "$tensor (`read_only` $read_only^)? attr-dict `:` type($tensor) `to` type($buffer)"
)]
pub struct ToBuffer {
    /// The tensor.
    #[operand(AnyTensor)]
    pub tensor: Value,
    /// Whether nothing writes to the memref.
    #[attr(unit)]
    pub read_only: bool,
    /// The memref.
    #[result(AnyMemRef)]
    pub buffer: Type,
}

/// A tensor of what a memref holds now.
///
/// ```mlir
/// %alloc = memref.alloc() : memref<4xf32>
/// %0 = bufferization.to_tensor %alloc restrict writable : memref<4xf32> to tensor<4xf32>
/// ```
#[derive(Op)]
#[op(
    name = "bufferization.to_tensor",
    checks(same_shape, keeps_elements),
    format = "$buffer (`restrict` $restrict^)? (`writable` $writable^)? attr-dict `:` type($buffer) `to` type($result)"
)]
pub struct ToTensor {
    /// The memref.
    #[operand(AnyMemRef, effects(read))]
    pub buffer: Value,
    /// Whether no other tensor is made from the same memory.
    #[attr(unit)]
    pub restrict: bool,
    /// Whether ops on the tensor may be given the memref to write to.
    #[attr(unit)]
    pub writable: bool,
    /// The tensor.
    #[result(AnyTensor)]
    pub result: Type,
}

/// Says where the elements of a tensor must end up: in a memref, or in the future buffer of another tensor.
///
/// ```mlir
/// func.func @f(%t: tensor<4xf32>, %m: memref<4xf32>) {
///   bufferization.materialize_in_destination %t in writable %m : (tensor<4xf32>, memref<4xf32>) -> ()
///   return
/// }
/// ```
#[derive(Op)]
#[op(
    name = "bufferization.materialize_in_destination",
    verify,
    format = "$source `in` (`restrict` $restrict^)? (`writable` $writable^)? $destination attr-dict
              `:` functional-type(operands, results)"
)]
pub struct MaterializeInDestination {
    /// The elements.
    #[operand(AnyTensor)]
    pub source: Value,
    /// A tensor or memref of the same shape.
    #[operand(Shaped)]
    pub destination: Value,
    /// Whether no tensor is made from the memref.
    #[attr(unit)]
    pub restrict: bool,
    /// That the memref may be written. It is set exactly for a memref.
    #[attr(unit)]
    pub writable: bool,
    /// The elements again, if the destination is a tensor.
    #[result(AnyTensor)]
    pub result: Option<Type>,
}

impl Verify for MaterializeInDestinationRef<'_> {
    fn verify(self) -> VerifyResult {
        let [source, destination] = [self.source(), self.destination()].map(|value| self.type_of(value));
        let is_memref = destination.is::<MemRefType>(self.ctx());
        ensure!(self, is_memref || !self.restrict(), "takes `restrict` only for a memref");
        ensure!(self, is_memref == self.writable(), "needs `writable` for a memref, and only for that");
        let is_ranked = |ty: Type| ty.dims(self.ctx()).is_some();
        let fits = is_ranked(source) == is_ranked(destination)
            && source.has_compatible_shape(self.ctx(), destination);
        ensure!(
            self,
            fits,
            "needs `{}` and `{}` to agree in shape",
            self.show(source),
            self.show(destination)
        );
        expect_same_elements(*self, self.source(), self.destination())
    }
}

destinations!(MaterializeInDestinationRef => MaterializeInDestination::DESTINATION;);

#[op_interface]
impl<'ir> MemoryEffects<'ir> for MaterializeInDestinationRef<'ir> {
    fn report_effects(self, report: &mut dyn FnMut(Effects, Option<Value>)) {
        if self.writable() {
            report(Effects::WRITE, Some(self.destination()));
        }
    }
}
