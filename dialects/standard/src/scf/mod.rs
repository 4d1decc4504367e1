//! `scf`: loops and conditions as ops with regions.

mod branch;
mod canonical;
mod control;
mod for_loop;
mod forall;
mod parallel;
mod while_loop;

pub use branch::*;
pub use for_loop::*;
pub use forall::*;
use opweave::prelude::*;
pub use parallel::*;
pub use while_loop::*;

/// The `scf` dialect.
pub static DIALECT: Dialect = Dialect::new("scf").depends_on(&[&crate::arith::DIALECT, &crate::cf::DIALECT]);

/// Ends a region, and hands values to the op around it.
///
/// ```mlir
/// %0 = scf.execute_region -> i32 {
///   %a = arith.constant 6 : i32
///   scf.yield %a : i32
/// }
/// ```
#[derive(Op)]
#[op(
    name = "scf.yield",
    traits(pure, terminator, return_like),
    parent(ExecuteRegion, For, If, IndexSwitch, While),
    format = "attr-dict ($values^ `:` type($values))?"
)]
pub struct Yield {
    /// The values.
    #[operand]
    pub values: Vec<Value>,
}
