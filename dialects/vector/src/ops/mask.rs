//! The op that switches off lanes of the op inside it.

use opweave::prelude::*;
use opweave::text::{ArrowTypes, WrappedOp};

use crate::shapes::{LaneMask, expect_type, mask_type_of};
use crate::{MaskableRef, Masking};

/// Runs the operation in its region on the lanes where `mask` is true.
///
/// ```mlir
/// %m = vector.constant_mask [3] : vector<4xi1>
/// %v = vector.step : vector<4xindex>
/// %0 = vector.mask %m { vector.reduction <add>, %v : vector<4xindex> into index } : vector<4xi1> -> index
/// ```
#[derive(Op)]
#[op(
    name = "vector.mask",
    traits(recursive_effects, no_region_arguments),
    verify,
    format = "$mask (`,` $passthru^)? custom<WrappedOp>($body) attr-dict
              `:` type($mask) `` custom<ArrowTypes>(type($results))"
)]
pub struct Mask {
    /// Which lanes are on.
    #[operand(LaneMask)]
    pub mask: Value,
    /// What the lanes that are off hold in the result.
    #[operand(same_as = results)]
    pub passthru: Option<Value>,
    /// The results of the masked operation.
    #[result]
    pub results: Vec<Type>,
    /// The masked operation, and a yield of its results.
    #[region(blocks = 1, terminator = Yield)]
    pub body: Region,
}

impl<'ir> MaskRef<'ir> {
    /// The values that it yields, if it holds no other operation.
    pub fn yielded_if_empty(self) -> Option<Values<'ir>> {
        Some(self.body().entry()?.first_op()?.cast::<YieldRef<'_>>()?.values())
    }
}

#[op_interface]
impl<'ir> Masking<'ir> for MaskRef<'ir> {
    fn mask(self) -> Value {
        self.mask()
    }

    fn maskable_op(self) -> Option<MaskableRef<'ir>> {
        self.body().entry()?.first_op()?.cast()
    }

    fn passthru(self) -> Option<Value> {
        self.passthru()
    }
}

impl Verify for MaskRef<'_> {
    fn verify(self) -> VerifyResult {
        let mut ops = self.body().ops();
        let (masked, end) = match (ops.next(), ops.next(), ops.next()) {
            (Some(end), None, _) => (None, end),
            (masked, Some(end), None) => (masked, end),
            _ => return Err(self.error("masks one operation at most")),
        };
        ensure!(self, end.is::<Yield>(), "needs its region to end in `vector.yield`");
        if let Some(masked) = masked {
            let may_be_maskable = self.maskable_op().is_some() || !masked.is_registered();
            ensure!(self, may_be_maskable, "cannot mask `{}`", masked.name());
            ensure!(self, end.operands() == masked.results(), "must yield the results of what it masks");
        }
        self.expect_types("the results", self.results(), "the yielded values", end.operands().types())
    }

    fn verify_regions(self) -> VerifyResult {
        let expected = match (self.maskable_op(), self.passthru()) {
            (Some(masked), Some(_)) if !masked.supports_passthru() => {
                return Err(self.error(format_args!("cannot give a passthru to `{}`", masked.name())));
            }
            (Some(masked), _) => masked.expected_mask_type(),
            (None, Some(passthru)) if self.yielded_if_empty().is_some() => mask_type_of(*self, passthru),
            (None, _) => return Ok(()),
        };
        expect_type(*self, "a mask", self.mask(), expected)
    }
}

#[op_interface]
impl<'ir> Pinning<'ir> for MaskRef<'ir> {}

/// Ends the region of a `vector.mask`, with its results.
///
/// ```mlir
/// func.func @f(%m: vector<4xi1>, %v: vector<4xf32>) {
///   %0 = vector.mask %m { vector.yield %v : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
///   return
/// }
/// ```
#[derive(Op, Default)]
#[op(
    name = "vector.yield",
    traits(pure, terminator, return_like),
    format = "attr-dict ($values^ `:` type($values))?"
)]
pub struct Yield {
    /// The results.
    #[operand]
    pub values: Vec<Value>,
}
