//! When a division is safe to run early.

use opweave::interfaces::Speculation;
use opweave::prelude::*;

use super::meaning::divides_by;
use super::*;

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
