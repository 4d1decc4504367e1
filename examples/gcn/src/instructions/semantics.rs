//! What the instructions compute in one lane, so that the rules which select them can be checked.
//!
//! Floats are taken to keep their subnormal values, and to be rounded to the nearest.

use std::cmp::{max_by, min_by};

use opweave::prelude::*;

use super::*;

macro_rules! lanes {
    ($elements:ty: $($($view:ident),+ => |$operands:tt| $body:expr;)*) => {
        semantics! { $($($view => |_, $operands: $elements| $body;)+)* }
    };
}

lanes! { [ApInt; 2]:
    AddRef, AddNcRef, AddVccRef, PackedAddRef => |[a, b]| a + b;
    SubRef, SubNcRef, SubVccRef => |[a, b]| a - b;
    AddCarry32Ref, AddCarry64Ref, AddCarryGfx8Ref => |[a, b]| (&a + &b, (&a + &b).cmp_unsigned(&a).is_lt());
    MulLoRef => |[a, b]| a * b;
    AndRef, MaskAnd32Ref, MaskAnd64Ref => |[a, b]| a & b;
    OrRef, MaskOr32Ref, MaskOr64Ref => |[a, b]| a | b;
    XorRef => |[a, b]| a ^ b;
    XnorRef => |[a, b]| !(a ^ b);
    ShiftLeftRef => |[amount, a]| a.shift_left(&low_bits(amount));
    ShiftRightURef => |[amount, a]| a.shift_right_unsigned(&low_bits(amount));
    ShiftRightSRef => |[amount, a]| a.shift_right_signed(&low_bits(amount));
    MinSRef => |[a, b]| min_by(a, b, ApInt::cmp_signed);
    MaxSRef => |[a, b]| max_by(a, b, ApInt::cmp_signed);
    MinURef => |[a, b]| min_by(a, b, ApInt::cmp_unsigned);
    MaxURef => |[a, b]| max_by(a, b, ApInt::cmp_unsigned);
}

lanes! { [ApInt; 3]:
    Add3Ref => |[a, b, c]| a + b + c;
    Xor3Ref => |[a, b, c]| a ^ b ^ c;
    AndOrRef => |[a, b, c]| a & b | c;
    ShiftAddRef => |[a, amount, c]| a.shift_left(&low_bits(amount)).map(|shifted| shifted + c);
    MaxMinRef => |[a, b, c]| min_by(max_by(a, b, ApInt::cmp_signed), c, ApInt::cmp_signed);
}

lanes! { [ApFloat; 2]:
    AddF32Ref, AddF16Ref, AddT16Ref, PackedAddF16Ref, PackedAddF32Ref => |[a, b]| a + b;
    SubF32Ref, SubF16Ref, SubT16Ref => |[a, b]| a - b;
    MulF32Ref, MulF16Ref, MulT16Ref, PackedMulF16Ref, PackedMulF32Ref => |[a, b]| a * b;
    MinimumRef => |[a, b]| a.minimum(b);
    MaximumRef => |[a, b]| a.maximum(b);
    MinNumRef => |[a, b]| a.min_num(b);
    MaxNumRef => |[a, b]| a.max_num(b);
}

lanes! { [ApFloat; 1]:
    NegF32Ref => |[a]| -a;
    F16FromF32Ref, T16FromF32Ref => |[a]| a.to_format(FloatFormat::F16);
    F32FromF16Ref, F32FromT16Ref => |[a]| a.to_format(FloatFormat::F32);
    // The hardware saturates, which no rule relies on.
    I32FromF32Ref => |[a]| a.to_signed(32);
    U32FromF32Ref => |[a]| a.to_unsigned(32);
}

semantics! {
    FmaF32Ref => |_, [a, b, c]: [ApFloat; 3]| a.mul_add(b, c);
    F32FromI32Ref => |_, [a]: [ApInt; 1]| ApFloat::from_signed(FloatFormat::F32, &a);
    F32FromU32Ref => |_, [a]: [ApInt; 1]| ApFloat::from_unsigned(FloatFormat::F32, &a);
    CmpInt32Ref => |op, [a, b]: [ApInt; 2]| op.predicate().holds(&a, &b);
    CmpInt64Ref => |op, [a, b]: [ApInt; 2]| op.predicate().holds(&a, &b);
    CmpFloat32Ref => |op, [a, b]: [ApFloat; 2]| op.predicate().accepts(a.compare(b));
    CmpFloat64Ref => |op, [a, b]: [ApFloat; 2]| op.predicate().accepts(a.compare(b));
    Choose32Ref => |_, operands| operands[2].as_int().map(|bit| operands[usize::from(!bit.is_zero())].clone());
    Choose64Ref => |_, operands| operands[2].as_int().map(|bit| operands[usize::from(!bit.is_zero())].clone());
}

/// A shift looks at only five bits of its amount.
fn low_bits(amount: ApInt) -> ApInt {
    amount & ApInt::new(32, 31)
}
