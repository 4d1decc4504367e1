//! Canonical forms. Without flags, a rule holds for NaNs, infinities and both zeros too.

use opweave::prelude::*;
use opweave::schema::Flags;
use opweave::semantics::Complex;

use super::*;
use crate::arith::{self, FastMath};

rules! {
    Create(Re(z), Im(z)) => z;
    Re(Create(real, _)) => real;
    Im(Create(_, imaginary)) => imaginary;
    Re(Neg(Create(real, _))) => arith::NegF(real);
    Im(Neg(Create(_, imaginary))) => arith::NegF(imaginary);
    Neg(Neg(z)) => z;
    Conj(Conj(z)) => z;

    Add(z, const c as Complex, fastmath = flags) if is_neutral(c, -0.0, flags) => z;
    Add(const c as Complex, z, fastmath = flags) if is_neutral(c, -0.0, flags) => z;
    Sub(z, const c as Complex, fastmath = flags) if is_neutral(c, 0.0, flags) => z;
    for Op in [Mul, Div] {
        /// The zero in the constant meets both parts, so this needs finite numbers and any sign of zero.
        Op(z, const c as Complex, fastmath = flags)
            if c.0[0].is_exactly(1.0) && c.0[1].is_zero() && flags.contains(as_reals()) => z;
    }

    Add(Sub(z, w, fastmath = inner), w, fastmath = outer) if may_cancel(inner, outer) => z;
    Add(w, Sub(z, w, fastmath = inner), fastmath = outer) if may_cancel(inner, outer) => z;
    Sub(Add(z, w, fastmath = inner), w, fastmath = outer) if may_cancel(inner, outer) => z;
    /// The reverse does not hold, since a logarithm's imaginary part is at most `π`.
    Exp(Log(z, fastmath = inner), fastmath = outer) if may_cancel(inner, outer) => z;

    Bitcast(x: t): t => x;
    Bitcast(Bitcast(x: t)): t => x;
    Bitcast(Bitcast(x: from)): to if from.is_number() && to.is_number() => try arith::Bitcast(x);
    Bitcast(arith::Bitcast(x)) => try Bitcast(x);
    arith::Bitcast(Bitcast(z)) => try Bitcast(z);
}

/// Whether both parts are `zero`, or zeros whose sign does not matter.
fn is_neutral(Complex(parts): Complex, zero: f64, flags: Flags<FastMath>) -> bool {
    parts.iter().all(|part| part.is_exactly(zero) || part.is_zero() && flags.contains(FastMath::Nsz))
}

/// The flags under which the parts are plain real numbers.
fn as_reals() -> Flags<FastMath> {
    FastMath::Nnan | FastMath::Ninf | FastMath::Nsz
}

/// Whether two ops may be taken to undo each other exactly.
fn may_cancel(inner: Flags<FastMath>, outer: Flags<FastMath>) -> bool {
    (inner & outer).contains(as_reals() | FastMath::Reassoc)
}
