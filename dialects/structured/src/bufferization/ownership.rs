//! Ops that say when a buffer is allocated and freed.

use opweave::prelude::*;
use opweave_standard::shapes::check_sizes;

use crate::shapes::keeps_elements;

/// A tensor that gets a buffer of its own.
///
/// ```mlir
/// %n = arith.constant 3 : index
/// %0 = bufferization.alloc_tensor(%n) : tensor<?xf32>
/// %1 = bufferization.alloc_tensor() copy(%0) : tensor<?xf32>
/// ```
#[derive(Op)]
#[op(
    name = "bufferization.alloc_tensor",
    verify,
    format = "`(` $sizes `)` (`copy` `(` $copy^ `)`)? (`size_hint` `` `=` `` $size_hint^)? attr-dict `:` type($result)"
)]
pub struct AllocTensor {
    /// The size of each dynamic dimension, unless it is a copy.
    #[operand(Index)]
    pub sizes: Vec<Value>,
    /// Its first contents. Without them, its elements are not specified.
    #[operand(same_as = result)]
    pub copy: Option<Value>,
    /// How many elements a sparse tensor is expected to store.
    #[operand(Index)]
    pub size_hint: Option<Value>,
    /// Where the buffer lies.
    #[attr]
    pub memory_space: Option<Attr>,
    /// The tensor.
    #[result(AnyTensor)]
    pub result: Type,
}

impl Verify for AllocTensorRef<'_> {
    fn verify(self) -> VerifyResult {
        ensure!(
            self,
            self.copy().is_none() || self.sizes().is_empty(),
            "takes its sizes from what it copies"
        );
        self.copy().map_or_else(|| check_sizes(*self, self.sizes().len()), |_| Ok(()))
    }
}

/// Frees the buffer of a tensor. Nothing may use the tensor afterwards.
///
/// ```mlir
/// %0 = bufferization.alloc_tensor() : tensor<4xf32>
/// bufferization.dealloc_tensor %0 : tensor<4xf32>
/// ```
#[derive(Op)]
#[op(name = "bufferization.dealloc_tensor", format = "$tensor attr-dict `:` type($tensor)")]
pub struct DeallocTensor {
    /// The tensor.
    #[operand(AnyTensor)]
    pub tensor: Value,
}

/// A new buffer with the elements of another. Neither may be written afterwards, so the two may be one.
///
/// ```mlir
/// %alloc = memref.alloc() : memref<4xf32>
/// %0 = bufferization.clone %alloc : memref<4xf32> to memref<4xf32>
/// ```
#[derive(Op)]
#[op(
    name = "bufferization.clone",
    checks(keeps_elements),
    format = "$input attr-dict `:` type($input) `to` type($output)"
)]
pub struct CloneOp {
    /// The buffer.
    #[operand(AnyMemRef, effects(read))]
    pub input: Value,
    /// The copy.
    #[result(AnyMemRef, effects(write, allocate))]
    pub output: Type,
}

/// Frees buffers whose conditions hold, each once, unless a retained memref lies in them.
///
/// ```mlir
/// func.func @f(%a: memref<4xf32>, %owns: i1, %b: memref<4xf32>) {
///   %0 = bufferization.dealloc (%a : memref<4xf32>) if (%owns) retain (%b : memref<4xf32>)
///   return
/// }
/// ```
#[derive(Op)]
#[op(
    name = "bufferization.dealloc",
    verify,
    format = "(` ` `(` $memrefs^ `:` type($memrefs) `)` `if` ` ` `(` $conditions `)`)?
              (`retain` ` ` `(` $retained^ `:` type($retained) `)`)? `` custom<Ownerships>(ref($retained), type($owned)) attr-dict"
)]
pub struct Dealloc {
    /// The buffers.
    #[operand(AnyMemRef)]
    pub memrefs: Vec<Value>,
    /// For each, whether it is to be freed.
    #[operand(I1)]
    pub conditions: Vec<Value>,
    /// The memrefs that are still needed.
    #[operand(AnyMemRef)]
    pub retained: Vec<Value>,
    /// For each of those, whether it has kept a buffer from being freed.
    #[result(I1)]
    pub owned: Vec<Type>,
}

impl Verify for DeallocRef<'_> {
    fn verify(self) -> VerifyResult {
        ensure!(self, self.conditions().len() == self.memrefs().len(), "needs a condition for each memref");
        ensure!(self, self.owned().len() == self.retained().len(), "needs a result for each retained memref");
        Ok(())
    }
}

/// No text: there is an `i1` for each retained memref.
#[derive(Directive)]
struct Ownerships {
    retained: Field,
    owned: Field,
}

impl DirectiveSyntax for Ownerships {
    fn parse(&self, p: &mut OpParser<'_, '_>) -> ParseResult {
        p.push_types(self.owned, std::iter::repeat_n(Type::I1, p.operand_count(self.retained)));
        Ok(())
    }

    fn print(&self, _: &mut Printer<'_>, _: OpRef<'_>) {}
}
