//! Arithmetic on floats, and conversions.

use opweave::prelude::*;

use super::{F16, Instruction, V2F16, V2F32, instructions};
use crate::hardware::*;

/// The assembler takes a whole register for a 16-bit value in either mode, so only patterns ask for the mode.
const HALF: Control = Control::on(HAS_16_BIT);
const PACKED: Control = Control::on(HAS_VOP3P);

instructions! {
    requires Control::ANY => {
        /// `a + b`
        AddF32, AddF32Ref = "gcn.v_add_f32" (a: F32, b: F32) -> result: F32 = "v_add_f32 $, $, $";
        /// `a - b`
        SubF32, SubF32Ref = "gcn.v_sub_f32" (a: F32, b: F32) -> result: F32 = "v_sub_f32 $, $, $";
        /// `a * b`
        MulF32, MulF32Ref = "gcn.v_mul_f32" (a: F32, b: F32) -> result: F32 = "v_mul_f32 $, $, $";
        /// `a * b + c`, rounded once.
        FmaF32, FmaF32Ref = "gcn.v_fma_f32" (a: F32, b: F32, c: F32) -> result: F32 = "v_fma_f32 $, $, $, $";
        /// `-a`, by flipping the sign bit.
        NegF32, NegF32Ref = "gcn.v_neg_f32" (a: F32) -> result: F32 = "v_xor_b32 $, 0x80000000, $";
        /// The float nearest to a signed integer.
        F32FromI32, F32FromI32Ref = "gcn.v_cvt_f32_i32" (a: I32) -> result: F32 = "v_cvt_f32_i32 $, $";
        /// The float nearest to an unsigned integer.
        F32FromU32, F32FromU32Ref = "gcn.v_cvt_f32_u32" (a: I32) -> result: F32 = "v_cvt_f32_u32 $, $";
        /// The whole part of a float, signed.
        I32FromF32, I32FromF32Ref = "gcn.v_cvt_i32_f32" (a: F32) -> result: I32 = "v_cvt_i32_f32 $, $";
        /// The whole part of a float, unsigned.
        U32FromF32, U32FromF32Ref = "gcn.v_cvt_u32_f32" (a: F32) -> result: I32 = "v_cvt_u32_f32 $, $";
        /// The nearest `f16`.
        F16FromF32, F16FromF32Ref = "gcn.v_cvt_f16_f32" (a: F32) -> result: F16 = "v_cvt_f16_f32 $, $";
        /// The same value as an `f32`.
        F32FromF16, F32FromF16Ref = "gcn.v_cvt_f32_f16" (a: F16) -> result: F32 = "v_cvt_f32_f16 $, $";
    }
    requires Control::on(HAS_MAD_F32) => {
        /// `a * b + c`, rounded twice, with subnormal values flushed to zero.
        MadF32, MadF32Ref = "gcn.v_mad_f32" (a: F32, b: F32, c: F32) -> result: F32 = "v_mad_f32 $, $, $, $";
    }
    requires Control::on(IS_GFX12_PLUS) => {
        /// The lesser, or NaN if either is.
        Minimum, MinimumRef = "gcn.v_minimum_f32" (a: F32, b: F32) -> result: F32 = "v_minimum_f32 $, $, $";
        /// The greater, or NaN if either is.
        Maximum, MaximumRef = "gcn.v_maximum_f32" (a: F32, b: F32) -> result: F32 = "v_maximum_f32 $, $, $";
        /// The lesser, or the other if one is NaN.
        MinNum, MinNumRef = "gcn.v_min_num_f32" (a: F32, b: F32) -> result: F32 = "v_min_num_f32 $, $, $";
        /// The greater, or the other if one is NaN.
        MaxNum, MaxNumRef = "gcn.v_max_num_f32" (a: F32, b: F32) -> result: F32 = "v_max_num_f32 $, $, $";
    }
    requires HALF => {
        /// `a + b`
        AddF16, AddF16Ref = "gcn.v_add_f16" (a: F16, b: F16) -> result: F16 = "v_add_f16 $, $, $";
        /// `a - b`
        SubF16, SubF16Ref = "gcn.v_sub_f16" (a: F16, b: F16) -> result: F16 = "v_sub_f16 $, $, $";
        /// `a * b`
        MulF16, MulF16Ref = "gcn.v_mul_f16" (a: F16, b: F16) -> result: F16 = "v_mul_f16 $, $, $";
    }
    requires Control { assembler: HAS_TRUE16, true16: USE_REAL_TRUE16, ..HALF } => {
        /// `a + b`, in halves of registers.
        AddT16, AddT16Ref = "gcn.v_add_f16_t16" (a: F16, b: F16) -> result: F16 = "v_add_f16 $.l, $.l, $.l";
        /// `a - b`, in halves of registers.
        SubT16, SubT16Ref = "gcn.v_sub_f16_t16" (a: F16, b: F16) -> result: F16 = "v_sub_f16 $.l, $.l, $.l";
        /// `a * b`, in halves of registers.
        MulT16, MulT16Ref = "gcn.v_mul_f16_t16" (a: F16, b: F16) -> result: F16 = "v_mul_f16 $.l, $.l, $.l";
        /// The nearest `f16`, in half a register.
        T16FromF32, T16FromF32Ref = "gcn.v_cvt_f16_f32_t16" (a: F32) -> result: F16 = "v_cvt_f16_f32 $.l, $";
        /// The value in half a register, as an `f32`.
        F32FromT16, F32FromT16Ref = "gcn.v_cvt_f32_f16_t16" (a: F16) -> result: F32 = "v_cvt_f32_f16 $, $.l";
    }
    requires Control::on(HAS_SDWA) => {
        /// The second of two values, as an `f32`.
        F32FromHigh, F32FromHighRef = "gcn.v_cvt_f32_f16_sdwa" (a: V2F16) -> result: F32 = "v_cvt_f32_f16_sdwa $, $ src0_sel:WORD_1";
    }
    requires PACKED => {
        /// `a + b`, half by half.
        PackedAddF16, PackedAddF16Ref = "gcn.v_pk_add_f16" (a: V2F16, b: V2F16) -> result: V2F16 = "v_pk_add_f16 $, $, $";
        /// `a * b`, half by half.
        PackedMulF16, PackedMulF16Ref = "gcn.v_pk_mul_f16" (a: V2F16, b: V2F16) -> result: V2F16 = "v_pk_mul_f16 $, $, $";
    }
    requires Control { others: &[HAS_PACKED_F32], ..PACKED } => {
        /// `a + b`, register by register.
        PackedAddF32, PackedAddF32Ref = "gcn.v_pk_add_f32" (a: V2F32, b: V2F32) -> result: V2F32 = "v_pk_add_f32 $, $, $";
        /// `a * b`, register by register.
        PackedMulF32, PackedMulF32Ref = "gcn.v_pk_mul_f32" (a: V2F32, b: V2F32) -> result: V2F32 = "v_pk_mul_f32 $, $, $";
    }
    requires Control { others: &[HAS_DOT10], ..PACKED } => {
        /// The dot product of `a` and `b`, plus `c`.
        Dot2F16, Dot2F16Ref = "gcn.v_dot2_f32_f16" (a: V2F16, b: V2F16, c: F32) -> result: F32 = "v_dot2_f32_f16 $, $, $, $";
    }
    requires Control { others: &[HAS_MAD_MIX], ..PACKED } => {
        /// `a * b + c` at the precision of `c`, rounded twice.
        MadMix, MadMixRef = "gcn.v_mad_mix_f32" (a: F16, b: F16, c: F32) -> result: F32 = "v_mad_mix_f32 $, $, $, $ op_sel_hi:[1,1,0]";
    }
    requires Control { others: &[HAS_FMA_MIX], ..PACKED } => {
        /// `a * b + c` at the precision of `c`, rounded once.
        FmaMix, FmaMixRef = "gcn.v_fma_mix_f32" (a: F16, b: F16, c: F32) -> result: F32 = "v_fma_mix_f32 $, $, $, $ op_sel_hi:[1,1,0]";
    }
}
