//! An op with a region, and clauses that differ by device.

use opweave::prelude::*;

use crate::{AnyTile, Device};

/// Runs its body on a device.
///
/// ```mlir
/// %few = toy.count 4
/// %many = toy.count 1024
/// %r = toy.launch threads(%few : index, %many : index [#toy.device<gpu>]) {
///   %t = toy.fill 1 : !toy.tile<2, 2>
///   toy.yield %t : !toy.tile<2, 2>
/// } -> !toy.tile<2, 2>
/// ```
#[derive(Op)]
#[op(
    name = "toy.launch",
    traits(recursive_effects, no_region_arguments),
    verify,
    format = "oilist(`threads` `(` $threads `)` | `grid` `(` $grid `)`) $body (`->` type($results)^)? attr-dict"
)]
pub struct Launch {
    /// How many threads to use on each device.
    #[operand(Index, default, unique)]
    pub threads: Keyed<Device, Value>,
    /// Into how many parts each dimension is cut on each device.
    #[operand(Index, default, unique, max = 2)]
    pub grid: Keyed<Device, Vec<Value>>,
    /// What to run.
    #[region(blocks = 1, terminator = Yield)]
    pub body: Region,
    /// What the body yields.
    #[result(AnyTile)]
    pub results: Vec<Type>,
}

impl LaunchRef<'_> {
    /// The number of threads that holds for a device.
    pub fn threads_on(self, device: Device) -> Option<Value> {
        self.threads().get(device).or_else(|| self.threads().get(Device::Any))
    }
}

impl Verify for LaunchRef<'_> {
    fn verify_regions(self) -> VerifyResult {
        let Some(end) = self.body().entry().and_then(BlockRef::terminator) else { return Ok(()) };
        end.expect_types("operands", end.operands(), "the results of the launch", self.results().types())
    }
}

/// Ends the body of a [`Launch`].
///
/// ```mlir
/// %r = toy.launch {
///   %t = toy.fill 1 : !toy.tile<2, 2>
///   toy.yield %t : !toy.tile<2, 2>
/// } -> !toy.tile<2, 2>
/// ```
#[derive(Op, Default)]
#[op(
    name = "toy.yield",
    traits(pure, terminator, return_like),
    parent(Launch),
    format = "attr-dict ($values^ `:` type($values))?"
)]
pub struct Yield {
    /// The results of the launch.
    #[operand]
    pub values: Vec<Value>,
}
