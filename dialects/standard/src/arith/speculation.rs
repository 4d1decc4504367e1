//! When a division is safe to run early.

use opweave::interfaces::Speculation;
use opweave::prelude::*;
use opweave::semantics::Datum;

use super::*;

/// Whether the divisor is a constant in which `is_safe` accepts every element.
fn divides_by(op: OpRef<'_>, is_safe: fn(&ApInt) -> bool) -> bool {
    let Some(divisor) = op.constant_of(op.operands().at(1)) else { return false };
    let (ctx, divisor) = (op.ctx(), Datum::of(op.ctx(), divisor));
    (0..divisor.listed_len(ctx).unwrap_or(1))
        .all(|index| divisor.element(ctx, index).as_int().is_some_and(is_safe))
}

macro_rules! divisions {
    ($($($view:ident)* => $is_safe:expr;)*) => {$($(
        #[op_interface]
        impl<'ir> Speculation<'ir> for $view<'ir> {
            fn is_safe_anywhere(self) -> bool {
                divides_by(*self, $is_safe)
            }
        }
    )*)*};
}

divisions! {
    DivUIRef CeilDivUIRef RemUIRef => |divisor| !divisor.is_zero();
    // The least number has no quotient by -1, and machines trap on its remainder too.
    DivSIRef CeilDivSIRef FloorDivSIRef RemSIRef => |divisor| !divisor.is_zero() && !divisor.is_all_ones();
}
