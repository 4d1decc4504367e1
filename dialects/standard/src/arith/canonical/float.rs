//! Float arithmetic. Without flags, a rule holds for NaNs and both zeros too.

use opweave::prelude::*;

use crate::arith::*;

rules! {
    AddF(x, const -0.0) => x;
    SubF(x, const 0.0) => x;
    MulF(_, zero @ const c as ApFloat, fastmath = flags)
        if c.is_zero() && flags.contains(FastMath::Nnan | FastMath::Nsz) => zero;
    NegF(NegF(x)) => x;

    for Op in [MulF, DivF] {
        Op(x, const 1.0) => x;
        Op(NegF(x), NegF(y), fastmath = flags) => Op(x, y, fastmath = flags);
    }

    for Op in [MaximumF, MinimumF, MaxNumF, MinNumF] {
        Op(x, x) => x;
    }
    MaximumF(x, const c as ApFloat) if c.is_exactly(f64::NEG_INFINITY) => x;
    MinimumF(x, const c as ApFloat) if c.is_exactly(f64::INFINITY) => x;
    MaxNumF(x, const c as ApFloat) if c.is_nan() => x;
    MinNumF(x, const c as ApFloat) if c.is_nan() => x;
}
