//! Which way a branch goes, which blocks must stay, and when a division is safe to run early.

use opweave::interfaces::{Branch, Known, Speculation};
use opweave::prelude::*;
use opweave_standard::arith::meaning::divides_by;

use crate::llvm::*;

#[op_interface]
impl<'ir> Branch<'ir> for CondBrRef<'ir> {
    fn successor_taken(self, known: Known<'_>) -> Option<usize> {
        known.bit(self.condition()).map(|is_true| usize::from(!is_true))
    }
}

#[op_interface]
impl<'ir> Branch<'ir> for SwitchRef<'ir> {
    fn successor_taken(self, known: Known<'_>) -> Option<usize> {
        let flag = known.int(self.flag())?;
        let mut values = self.case_values().and_then(DenseElements::ints).into_iter().flatten();
        Some(values.position(|value| value == flag).map_or(0, |case| case + 1))
    }
}

/// The address of a tagged block may be taken anywhere, so the block stays even if nothing leads to it.
#[op_interface]
impl<'ir> Pinning<'ir> for FuncRef<'ir> {
    fn pins(self, op: OpRef<'ir>) -> bool {
        op.is::<BlockTag>()
    }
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
    UDivRef URemRef => |divisor| !divisor.is_zero();
    SDivRef SRemRef => |divisor| !divisor.is_zero() && !divisor.is_all_ones();
}
