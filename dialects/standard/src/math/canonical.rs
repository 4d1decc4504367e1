//! Canonical forms. Constants are folded by the [semantics](super::semantics) of the ops.

use opweave::prelude::*;

use super::*;
use crate::arith::NegF;
use crate::func::{FloatClass, nofpclass};

rules! {
    for Outer in [Ceil, Floor, Round, RoundEven, Trunc] {
        for Inner in [Ceil, Floor, Round, RoundEven, Trunc] {
            Outer(whole @ Inner(_)) => whole;
        }
    }

    AbsI(magnitude @ AbsI(_)) => magnitude;
    AbsF(magnitude @ AbsF(_)) => magnitude;
    AbsF(NegF(x), fastmath = flags) => AbsF(x, fastmath = flags);

    for Power in [IPowI, FPowI] {
        /// The exponent is signed, so one of one bit is never 1.
        Power(x, const n as i64) if n == 1 => x;
    }

    IsNan(x) if nofpclass(ir.value(x)).contains(FloatClass::Nan) => const false;
}
