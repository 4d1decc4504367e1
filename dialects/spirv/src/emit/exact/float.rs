//! Takes IEEE 754 floats apart into integers, and rounds integers to floats.

use opweave::prelude::*;
use spirv::{Op, Word};

use super::integer::{Code, Int, write};
use crate::shader::Lanes;

#[derive(Clone, Copy)]
pub(super) struct Format {
    ty: Type,
    exponent_bits: i64,
    /// The bits of the significand that are stored.
    pub(super) fraction_bits: i64,
}

impl Format {
    /// The format of `f16`, `f32` or `f64`.
    pub(super) fn of(ty: Type) -> Self {
        let (exponent_bits, fraction_bits) = match ty {
            Type::F16 => (5, 10),
            Type::F32 => (8, 23),
            _ => (11, 52),
        };
        Self { ty, exponent_bits, fraction_bits }
    }

    /// The type that holds its bits. An `f16` takes the low half of a word, so that it needs no `i16`.
    pub(super) fn integer(self) -> Type {
        if self.ty == Type::F64 { Type::I64 } else { Type::I32 }
    }

    pub(super) fn precision(self) -> i64 {
        self.fraction_bits + 1
    }

    fn sign_position(self) -> i64 {
        self.exponent_bits + self.fraction_bits
    }

    fn bias(self) -> i64 {
        (1 << (self.exponent_bits - 1)) - 1
    }

    pub(super) fn one(self) -> i64 {
        self.bias() << self.fraction_bits
    }

    pub(super) fn infinity(self) -> i64 {
        (2 * self.bias() + 1) << self.fraction_bits
    }

    pub(super) fn nan(self) -> i64 {
        self.infinity() | 1 << (self.fraction_bits - 1)
    }

    /// The magnitude nearest to `significand * 2^exponent`, with ties to even. A significand that is not exact has
    /// two bits more than the format, and a sticky lowest bit.
    pub(super) fn round<'c>(self, significand: Int<'c>, exponent: Int<'c>) -> Int<'c> {
        let (width, zeros) = (significand.width(), significand.leading_zeros());
        let field = exponent - zeros + (width - 1 + self.bias());
        let subnormal_by = (field.like(1) - field).signed_max(0);
        let guarded =
            significand.shl_or_zero(zeros).shr_sticky(subnormal_by + (width - self.precision() - 2));
        let rounded = (guarded + 1 + ((guarded >> 2) & 1)) >> 2;
        // The leading bit of `rounded` adds one to the field, and so does a carry out of it.
        let field_below = (field - 1).signed_max(0).signed_min(2 * self.bias());
        ((field_below << self.fraction_bits) + rounded).min(self.infinity()).unless(significand.equals(0), 0)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Float<'c> {
    pub(super) format: Format,
    pub(super) is_negative: Int<'c>,
    /// All bits but the sign. They are ordered as the numbers are.
    pub(super) magnitude: Int<'c>,
}

impl<'c> Float<'c> {
    pub(super) fn unpack(code: &'c dyn Code, format: Format, float: Word) -> Self {
        let id = write(code, |w| {
            let word = match format.ty {
                Type::F16 => {
                    let halves = [float, w.zero(Type::F16)?];
                    w.vector(Lanes::ty(w.ctx(), 2, Type::F16), &halves)?
                }
                _ => float,
            };
            w.compute(Op::Bitcast, format.integer(), &[word])
        });
        let bits = Int { code, ty: format.integer(), id };
        let magnitude = bits & (i64::MAX >> (63 - format.sign_position()));
        Self { format, is_negative: bits.differs(magnitude), magnitude }
    }

    pub(super) fn pack(self) -> Word {
        let bits = self.magnitude.unless(self.is_negative, self.magnitude | 1 << self.format.sign_position());
        write(bits.code, |w| match self.format.ty {
            Type::F16 => {
                let halves = w.compute(Op::Bitcast, Lanes::ty(w.ctx(), 2, Type::F16), &[bits.id])?;
                w.compute(Op::CompositeExtract, Type::F16, &[halves, 0])
            }
            ty => w.compute(Op::Bitcast, ty, &[bits.id]),
        })
    }

    pub(super) fn is_zero(self) -> Int<'c> {
        self.magnitude.equals(0)
    }

    pub(super) fn is_infinite(self) -> Int<'c> {
        self.magnitude.equals(self.format.infinity())
    }

    pub(super) fn is_nan(self) -> Int<'c> {
        self.magnitude.above(self.format.infinity())
    }

    /// The magnitude as `significand * 2^exponent`. Even a subnormal has a significand of the full precision, and
    /// infinity counts as the first power of two that is too large.
    pub(super) fn parts(self) -> (Int<'c>, Int<'c>) {
        let Self { format, magnitude, .. } = self;
        let field = (magnitude >> format.fraction_bits).max(1);
        let significand = magnitude - ((field - 1) << format.fraction_bits);
        let lacking = significand.leading_zeros() - (magnitude.width() - format.precision());
        (significand << lacking, field - lacking - (format.bias() + format.fraction_bits))
    }
}
